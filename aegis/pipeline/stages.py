"""The steps that run in a lane. Each result depends on the arguments alone, so that it can be stored."""

from functools import cache

from aegis.core.drops import Drop
from aegis.core.records import Claim, Label, Open, Pair, Problem, Program, Task, Translation
from aegis.core.values import Input
from aegis.lean.pool import Lean
from aegis.pipeline import translators
from aegis.problems.reference.check import check_reference
from aegis.problems.reference.compiler import compile_reference
from aegis.problems.solve import program_of
from aegis.specgen import freeze, offers
from aegis.specgen.filters import Draft
from aegis.specgen.freeze import Frozen, Specified
from aegis.specgen.offers import Offer
from aegis.validate import differential
from aegis.validate.examples import check_examples, typed_cases


@cache
def _lean() -> Lean:
    """The lane's one worker, which ends with the lane's process."""
    return Lean()


def compile_python(problem: Problem) -> str | Drop:
    return compile_reference(problem)


def solve(problem: Problem, rust: str, solved_by: str) -> Program | Drop:
    return program_of(problem, rust, solved_by)


def translate(rust: str, entry: str, translator: str) -> Translation | Drop:
    return translators.translate(rust, entry, translator, _lean())


def validate(problem: Problem, program: Program, translation: Translation, seed: int) -> Pair | Drop:
    if drop := check_examples(problem, program):
        return drop
    if problem.reference is not None and (drop := check_reference(problem, program, seed)):
        return drop
    return differential.validate(problem, program, translation, _lean(), seed)


def validate_mutant(problem: Problem, program: Program, translation: Translation, seed: int) -> Pair | Drop:
    """A mutant need not solve the problem. It need only agree with its own translation."""
    return differential.validate(problem, program, translation, _lean(), seed)


def specify(problem: Problem, pair: Pair, seed: int, limit: int | None) -> Specified:
    return freeze.specify(problem, pair, _tests(problem, pair), _lean(), seed, limit)


def freeze_drafts(pair: Pair, drafts: tuple[Draft, ...]) -> Frozen:
    return freeze.freeze(pair, drafts, _lean())


def vet(problem: Problem, pair: Pair, seed: int, new: tuple[Offer, ...], kept: tuple[Claim, ...]) -> list[Task | Drop]:
    return offers.vet(new, kept, pair, _tests(problem, pair), _lean(), seed)


def _tests(problem: Problem, pair: Pair) -> list[Input]:
    cases = typed_cases(problem, pair.program.signature)
    return [] if isinstance(cases, Drop) else [case.arguments for case in cases]


def label(pair: Pair, tasks: tuple[Task, ...], seed: int) -> list[Label | Open]:
    from aegis.labels.label import label_tasks  # z3 is slow to import.

    return label_tasks(pair, tasks, _lean(), seed)
