"""Tests a Lean translation against the Rust that it came from."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, pairwise
from random import Random

from aegis.core.base import digest
from aegis.core.drops import Drop, Reason
from aegis.core.inputs import EACH, Bounds, edges, outside, whole_domain, within
from aegis.core.outcomes import Failed, Inconclusive, Outcome, Returned
from aegis.core.records import Pair, Problem, Program, Translation
from aegis.core.spec.parse import parse
from aegis.core.spec.syntax import Each, Expr, Var
from aegis.core.types import IntType, SeqType
from aegis.core.values import Input
from aegis.lean.pool import ALLOWED_AXIOMS, Lean
from aegis.rust.executable import STEPS, Executable, compile_program
from aegis.validate.examples import show_call, show_outcome, typed_cases

MIN_GENERATED = 200
"""How many generated inputs both sides must agree on, unless fewer exist."""
MIN_RETURNED = 100
"""How many distinct inputs must return normally on both sides, unless the domain is smaller."""

_MORE_STEPS = 15 * STEPS
"""The budget for inputs that needed more than the usual one, if a minimum is still unmet."""
_WITHIN, _EDGES, _OUTSIDE = 180, 30, 40
_SMALL = 250
"""If a minimum is unmet, more inputs are drawn with no integer further than this from the least that it may be."""
_BATCH = 32

# Lean is far slower than Rust, so what it is given is budgeted, in units of `Returned.work`.
_QUICK_WORK = 1000
"""A call this short that does not finish in Lean is a wrong translation, not a slow one."""
_WORK_PER_INPUT = 200_000
_WORK_PER_REQUEST = 30_000
_AMPLE_WORK = 100_000
"""Past this, only what the minimums need is compared."""
_WORK_FOR_TESTS, _WORK_IN_ALL = 400_000, 2_500_000
_MAX_UNFINISHED = 3

_Run = tuple[Input, Returned | Failed]


def validate(problem: Problem, program: Program, translation: Translation, lean: Lean, seed: int) -> Pair | Drop:
    if drop := _check_axioms(translation, lean):
        return drop
    signature, pre = program.signature, program.precondition
    executable, cases = compile_program(program.rust, signature), typed_cases(problem, signature)
    if isinstance(executable, Drop):
        return executable
    if isinstance(cases, Drop):
        return cases
    rng, tests = Random(digest(seed, program.rust)), [case.arguments for case in cases]
    comparison = _Comparison(executable, translation, lean, tests, whole_domain(signature, pre))
    valid = within(signature, pre, rng, tests, mutated=0.3 if program.constraints_complete else 0.6)
    unusual = [*islice(edges(signature, pre, rng), _EDGES), *islice(outside(signature, pre, rng, tests), _OUTSIDE)]
    drop = comparison.compare([*tests, *unusual, *islice(valid, _WITHIN)], STEPS, _AMPLE_WORK)
    if drop is None and comparison.shortfall():
        small = within(signature, (*pre, *_small_integers(program)), rng, tests)
        drop = comparison.compare([*islice(small, 2 * _WITHIN), *islice(valid, _WITHIN)], STEPS, _WORK_IN_ALL)
    if drop := drop or comparison.compare_longer_runs():
        return drop
    if shortfall := comparison.shortfall():
        return Drop(Reason.TOO_FEW_INPUTS, shortfall)
    return Pair(program=program, translation=translation, inputs_compared=len(comparison.agreed))


def _small_integers(program: Program) -> Iterator[Expr]:
    """Conjuncts for cheap runs: an integer is often the length of a loop or the size of a table."""
    bounds = Bounds(program.signature, program.precondition)
    for parameter in program.signature.parameters:
        type_, names = parameter.type, [parameter.name]
        while isinstance(type_, SeqType):
            type_, names = type_.element, [*names, f"{names[-1]}_item"]
        if isinstance(type_, IntType):
            low, high = bounds.value(parameter.name, *[EACH] * (len(names) - 1))
            least = min(max(low, 0), high)
            conjunct = parse(f"{least - _SMALL} <= {names[-1]} <= {least + _SMALL}")
            for whole, item in reversed(list(pairwise(names))):
                conjunct = Each("all", item, Var(whole), conjunct)
            yield conjunct


def _check_axioms(translation: Translation, lean: Lean) -> Drop | None:
    """A `sorry` in a translation is only a warning, so the entry function's axioms decide."""
    done = lean.elaborate(context=[translation.lean], axioms_of=translation.entry)
    if done.errors:
        return Drop(Reason.DOES_NOT_ELABORATE, f"line {done.errors[0].line} of the Lean: {done.errors[0].text[:2000]}")
    if done.axioms is None:
        return Drop(Reason.DOES_NOT_ELABORATE, f"the Lean does not define `{translation.entry}`")
    if extra := sorted(set(done.axioms) - ALLOWED_AXIOMS):
        return Drop(Reason.NOT_TRANSLATED, f"`{translation.entry}` rests on the axioms {', '.join(extra)}")
    return None


class _Comparison:
    def __init__(
        self,
        executable: Executable,
        translation: Translation,
        lean: Lean,
        tests: list[Input],
        domain: list[Input] | None,
    ) -> None:
        self._executable, self._translation, self._lean = executable, translation, lean
        self._tests, self._domain = set(tests), domain
        self._offered: dict[Input, int] = {}
        """Each input so far, with the most steps that Rust was allowed for it."""
        self._ended: set[Input] = set()
        self._waiting: list[_Run] = []
        """Calls that ended in Rust and have not been given to Lean."""
        self._work = self._unfinished = 0
        self.agreed: dict[Input, Outcome] = {}

    def compare(self, inputs: Sequence[Input], steps: int, work: int) -> Drop | None:
        """The tests, then the cheapest of all inputs so far, until `work` is spent or enough have agreed."""
        fresh = [x for x in dict.fromkeys(inputs) if self._offered.get(x, 0) < steps]
        self._offered.update(dict.fromkeys(fresh, steps))
        tests: list[_Run] = []
        for x, outcome in zip(fresh, self._executable.run(fresh, steps), strict=True):
            if not isinstance(outcome, Inconclusive):
                self._ended.add(x)
                if outcome.work <= _WORK_PER_INPUT:
                    (tests if x in self._tests else self._waiting).append((x, outcome))
        for runs in (tests, self._waiting):
            runs.sort(key=lambda run: run[1].work)
        tests = _costing(tests, _WORK_FOR_TESTS)
        while self._can_go_on() and (runs := tests or (self._waiting if self._wants_more(work) else [])):
            # Only two at first, so that a translation that never ends does not wait out its limit on every input.
            batch = _costing(runs if self.agreed else runs[:2], _WORK_PER_REQUEST) or runs[:1]
            del runs[: len(batch)]
            if drop := self._run_in_lean(batch):
                return drop
        return None

    def _wants_more(self, work: int) -> bool:
        return self._work < _AMPLE_WORK or (self._work < work and bool(self.shortfall()))

    def _can_go_on(self) -> bool:
        return self._work < _WORK_IN_ALL and self._unfinished < _MAX_UNFINISHED

    def compare_longer_runs(self) -> Drop | None:
        """Gives up at the first batch that adds little, since each input that does not end spends a whole budget."""
        left = [x for x in self._offered if x not in self._ended]
        left.sort(key=lambda x: len(repr(x)))
        while left and self._can_go_on() and self.shortfall():
            before = len(self.agreed)
            if drop := self.compare(left[:_BATCH], _MORE_STEPS, _WORK_IN_ALL):
                return drop
            left = left[_BATCH:] if len(self.agreed) - before >= _BATCH // 4 else []
        return None

    def _run_in_lean(self, runs: Sequence[_Run]) -> Drop | None:
        signature = self._executable.signature
        self._work += sum(outcome.work for _, outcome in runs)
        outcomes = self._lean.run(self._translation, signature, [x for x, _ in runs])
        if isinstance(outcomes, Drop):
            return outcomes
        for (x, rust), lean in zip(runs, outcomes, strict=True):
            if _agree(rust, lean):
                self.agreed[x] = rust
            elif isinstance(lean, Inconclusive) and rust.work > _QUICK_WORK:
                self._unfinished += 1
            else:
                reason = Reason.DOES_NOT_FINISH if isinstance(lean, Inconclusive) else Reason.DISAGREES
                sides = f"{show_outcome(rust, signature)} in Rust, and {show_outcome(lean, signature)} in Lean"
                return Drop(reason, f"{show_call(x, signature)} {sides}")
        return None

    def shortfall(self) -> str:
        """Which minimum is unmet, if any."""
        generated, offered = (len(inputs.keys() - self._tests) for inputs in (self.agreed, self._offered))
        if generated < min(MIN_GENERATED, offered) and not self._covers_domain():
            return f"only {generated} of {offered} generated inputs ran to an end on both sides; {MIN_GENERATED} must"
        returned = sum(isinstance(outcome, Returned) for outcome in self.agreed.values())
        if returned < MIN_RETURNED and not self._covers_domain():
            return f"only {returned} inputs returned normally on both sides; {MIN_RETURNED}, or the whole domain, must"
        return ""

    def _covers_domain(self) -> bool:
        return bool(self._domain) and all(isinstance(self.agreed.get(x), Returned) for x in self._domain or ())


def _costing(runs: list[_Run], work: int) -> list[_Run]:
    """The longest prefix within that much work."""
    return runs[: bisect_right(list(accumulate(outcome.work for _, outcome in runs)), work)]


def _agree(rust: Returned | Failed, lean: Outcome) -> bool:
    if isinstance(rust, Failed):
        return isinstance(lean, Failed)
    return isinstance(lean, Returned) and lean.wire == rust.wire
