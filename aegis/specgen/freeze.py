"""Proposes claims about a validated program and a mutant of it, and freezes twins that pass the filters."""

from collections.abc import Sequence
from random import Random

from aegis.core.base import Record, digest
from aegis.core.drops import Drop
from aegis.core.records import Category, Pair, Problem, Task
from aegis.core.values import Input
from aegis.lean.pool import Lean
from aegis.specgen.filters import Draft, InLean, OnRuns
from aegis.specgen.functional import functional
from aegis.specgen.mining import mine
from aegis.specgen.mutants import Mutant, mutants
from aegis.specgen.observations import Observer, truths
from aegis.specgen.proposal import Proposal
from aegis.specgen.relational import relational
from aegis.specgen.selection import Selection
from aegis.specgen.strength import Wrong
from aegis.specgen.structure import structure
from aegis.specgen.totality import totality

_RELATIONAL_SHARE = 0.4
"""Under a limit, the share of programs that get relational claims, which cost the most to test."""
_FAILING_SHARE = 0.25
"""Of programs, the share that get a mutant which panics, if there is one of each kind."""


class Frozen(Record, frozen=True):
    tasks: tuple[Task, ...]
    """In the order of their ids, which says nothing about them."""
    drops: tuple[Drop, ...]


class Specified(Record, frozen=True):
    frozen: Frozen
    mutant: str | None
    """The Rust of a mutant, if `drafts` has claims about it. They can be frozen once it is validated."""
    drafts: tuple[Draft, ...]


def specify(
    problem: Problem, pair: Pair, tests: Sequence[Input], lean: Lean, seed: int, limit: int | None = None
) -> Specified:
    """Up to `limit` twins, and the problem's specification even if it has no twin."""
    rng = Random(digest(seed, pair.id))
    original = Observer.of(pair.program, rng, tests)
    proposals, copies = list(totality(original, tried=2 if limit else 8)), []
    # Where a program fails on allowed inputs, every other claim is false for that same reason.
    if original.returns:
        proposals += [*mine(original), *structure(pair.program), *functional(problem, original, 3 if limit else 8)]
        proposals += relational(pair.program, rng, links=2 * (rng.random() < _RELATIONAL_SHARE) if limit else 12)
        copies = mutants(original)
    wrong = Wrong(original, [copy.wrong for copy in copies])
    filters = {False: OnRuns(original, wrong, pair, lean)}
    if mutant := _most_useful(copies, proposals, filters[False], rng):
        filters[True] = OnRuns(mutant.observer, wrong, pair, lean)
        proposals += mine(mutant.observer) if mutant.observer.returns else []
    selection = Selection(filters, InLean(pair, lean), rng)
    selection.select(proposals, limit)
    drafts = tuple(result for result in selection.results if isinstance(result, Draft))
    frozen = gathered([result for result in selection.results if not isinstance(result, Draft)])
    return Specified(frozen, mutant.rust if mutant and drafts else None, drafts)


def freeze(pair: Pair, drafts: Sequence[Draft], lean: Lean) -> Frozen:
    in_lean = InLean(pair, lean)
    return gathered([in_lean.freeze(draft) for draft in drafts])


def gathered(results: Sequence[Task | Drop]) -> Frozen:
    tasks = sorted((task for task in results if isinstance(task, Task)), key=lambda task: task.id)
    return Frozen(tuple(tasks), tuple(drop for drop in results if isinstance(drop, Drop)))


def _most_useful(copies: Sequence[Mutant], proposals: Sequence[Proposal], own: OnRuns, rng: Random) -> Mutant | None:
    """One that breaks true claims on few inputs but not on the simplest, and that passes the problem's tests."""
    signature, runs = own.pair.program.signature, own.observer.own
    claims = [p.claim for p in proposals if p.claim.category in (Category.BOUNDS, Category.SHAPE, Category.STRUCTURE)]
    true = [claim for claim in claims if False not in own.on_runs(claim)]
    may_fail = rng.random() < _FAILING_SHARE

    def use(mutant: Mutant) -> float:
        gain = 3 if may_fail else 0.7
        if all(case.result is not None for case in mutant.wrong):
            gain = min(sum(False in truths(claim, mutant.wrong, signature) for claim in true), 2)
        return gain + mutant.passes_tests / 2 - len(mutant.wrong) / len(runs)

    return max((copy for copy in copies if copy.wrong[0].arguments != runs[0][0]), key=use, default=None)
