"""Tests a Lean translation against the Rust that it came from."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, islice
from random import Random

from aegis.core.base import digest
from aegis.core.drops import Drop, Reason
from aegis.core.inputs import edges, outside, whole_domain, within
from aegis.core.outcomes import Failed, Inconclusive, Outcome, Returned
from aegis.core.records import Pair, Problem, Program, Translation
from aegis.core.values import Input
from aegis.lean.pool import ALLOWED_AXIOMS, Lean
from aegis.rust.executable import STEPS, Executable, compile_program
from aegis.validate.examples import show_call, show_outcome, typed_cases

MIN_GENERATED = 200
"""How many generated inputs both sides must agree on, unless fewer exist."""
MIN_RETURNED = 100
"""How many distinct inputs must return normally on both sides, unless the domain is smaller."""

_ROUNDS = (180, 400)
"""Inputs within the constraints. The second round runs only if a minimum is unmet."""
_MORE_STEPS = 15 * STEPS
"""The budget for inputs that needed more than the usual one, if a minimum is still unmet."""
_EDGES, _OUTSIDE = 30, 40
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
    for count in _ROUNDS:
        if drop := comparison.compare([*tests, *unusual, *islice(valid, count)], STEPS):
            return drop
        if not comparison.shortfall():
            break
    if drop := comparison.compare_longer_runs():
        return drop
    if shortfall := comparison.shortfall():
        return Drop(Reason.TOO_FEW_INPUTS, shortfall)
    return Pair(program=program, translation=translation, inputs_compared=len(comparison.agreed))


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
        self._unfinished: set[Input] = set()
        self._work = 0
        self.agreed: dict[Input, Outcome] = {}

    def compare(self, inputs: Sequence[Input], steps: int) -> Drop | None:
        fresh = [x for x in dict.fromkeys(inputs) if self._offered.get(x, 0) < steps]
        self._offered.update(dict.fromkeys(fresh, steps))
        ran = zip(fresh, self._executable.run(fresh, steps), strict=True)
        ended = [(x, outcome) for x, outcome in ran if not isinstance(outcome, Inconclusive)]
        ended = sorted((run for run in ended if run[1].work <= _WORK_PER_INPUT), key=lambda run: run[1].work)
        tests = _costing([run for run in ended if run[0] in self._tests], _WORK_FOR_TESTS)
        left = tests + [run for run in ended if run[0] not in self._tests]
        while (
            left and self._can_go_on() and (left[0][0] in self._tests or self._work < _AMPLE_WORK or self.shortfall())
        ):
            # Only two at first, so that a translation that never ends does not wait out its limit on every input.
            batch = _costing(left if self.agreed else left[:2], _WORK_PER_REQUEST) or left[:1]
            if drop := self._run_in_lean(batch):
                return drop
            left = left[len(batch) :]
        return None

    def _can_go_on(self) -> bool:
        return self._work < _WORK_IN_ALL and len(self._unfinished) < _MAX_UNFINISHED

    def compare_longer_runs(self) -> Drop | None:
        """Gives up at the first batch that adds little, since each input that does not end spends a whole budget."""
        left = [x for x in self._offered if x not in self.agreed and x not in self._unfinished]
        left.sort(key=lambda x: len(repr(x)))
        while left and self._can_go_on() and self.shortfall():
            before = len(self.agreed)
            if drop := self.compare(left[:_BATCH], _MORE_STEPS):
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
                self._unfinished.add(x)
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
