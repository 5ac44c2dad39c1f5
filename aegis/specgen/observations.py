"""What a program does on inputs that satisfy a precondition: the evidence behind proposals and filters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from random import Random
from typing import NamedTuple, Self

from aegis.core.base import AegisError
from aegis.core.drops import Drop
from aegis.core.inputs import edges, shrink, within
from aegis.core.outcomes import Failed, Outcome, Returned
from aegis.core.records import Claim, Program
from aegis.core.spec.evaluate import evaluator
from aegis.core.spec.second_call import second_calls, variables
from aegis.core.spec.syntax import Expr
from aegis.core.types import Signature
from aegis.core.values import Input, Value, from_wire
from aegis.rust.executable import compile_program

Pre = tuple[Expr, ...]

STEPS = 20_000
"""A claim that only longer runs break is of little use: the kernel could not replay them."""
_BUDGET = 800
"""How many elements a postcondition may loop over in one case. Many claims are tried, so each must be cheap."""
_FIRST_CALLS = 60


class Case(NamedTuple):
    arguments: Input
    result: Value
    """None if a call failed."""
    second: tuple[Value, ...] = ()
    """For a claim about two calls, the second's changed argument and its result."""


@dataclass
class Inputs:
    """The inputs that a program and its mutants share."""

    program: Program
    rng: Random
    tests: Sequence[Input]
    _drawn: dict[Pre, list[Input]] = field(default_factory=dict)

    def under(self, pre: Pre) -> list[Input]:
        """The simplest comes first."""
        if pre not in self._drawn:
            signature = self.program.signature
            count = 100 if pre == self.program.precondition else 24
            found = list(islice(within(signature, pre, self.rng, self.tests), count))
            found += islice(edges(signature, pre, self.rng, longest=16), 24)
            if found:
                shortest = min(found, key=lambda arguments: len(repr(arguments)))
                found.insert(0, shrink(shortest, signature, pre, lambda batch: [True] * len(batch)))
            self._drawn[pre] = list(dict.fromkeys(found))
        return self._drawn[pre]


@dataclass(eq=False)
class Observer:
    program: Program
    inputs: Inputs
    run: Callable[[Sequence[Input], int], list[Outcome]]
    _results: dict[Input, Value] = field(default_factory=dict)
    _tried: set[Input] = field(default_factory=set)
    _cases: dict[object, list[Case]] = field(default_factory=dict)

    @classmethod
    def of(cls, program: Program, rng: Random, tests: Sequence[Input]) -> Self:
        executable = compile_program(program.rust, program.signature)
        if isinstance(executable, Drop):
            raise AegisError(f"a validated program no longer compiles: {executable.detail}")
        return cls(program, Inputs(program, rng, tests), executable.run)

    @cached_property
    def own(self) -> list[tuple[Input, Value]]:
        """The runs under the problem's own precondition."""
        return [(case.arguments, case.result) for case in self.under(self.program.precondition)]

    @cached_property
    def returns(self) -> bool:
        return all(result is not None for _, result in self.own)

    def call(self, inputs: Sequence[Input]) -> dict[Input, Value]:
        """The result of each call that ended, or None if it failed."""
        new = [x for x in dict.fromkeys(inputs) if x not in self._tried]
        self.note(new, self.run(new, STEPS))
        return {x: self._results[x] for x in inputs if x in self._results}

    def note(self, inputs: Sequence[Input], outcomes: Sequence[Outcome]) -> None:
        signature = self.program.signature
        self._tried.update(inputs)
        for arguments, outcome in zip(inputs, outcomes, strict=True):
            if isinstance(outcome, Returned):
                self._results[arguments] = from_wire(outcome.wire, signature.output, signature)
            elif isinstance(outcome, Failed):
                self._results[arguments] = None

    def under(self, pre: Pre) -> list[Case]:
        if pre not in self._cases:
            self._cases[pre] = [Case(*run) for run in self.call(self.inputs.under(pre)).items()]
        return self._cases[pre]

    def cases(self, claim: Claim) -> list[Case]:
        """Those that meet the claim's hypotheses, the simplest first."""
        if claim.second is None:
            return self.under(claim.pre)
        if (key := (claim.pre, claim.second)) not in self._cases:
            find = second_calls(claim, self.program.signature)
            firsts = [case for case in self.under(claim.pre)[:_FIRST_CALLS] if case.result is not None]
            calls = [(first, second) for first in firsts for second in find(first.arguments, first.result)]
            results = self.call([second.arguments for _, second in calls])
            self._cases[key] = [
                Case(first.arguments, None if result is None else first.result, (second.other, result))
                for first, second in calls
                for result in ([results[second.arguments]] if second.arguments in results else [])
            ]
        return self._cases[key]


def truths(claim: Claim, cases: Sequence[Case], signature: Signature) -> list[bool | None]:
    """Whether each case bears the claim out; None where that is not known."""
    post = evaluator(claim.post, variables(claim, signature), _BUDGET)
    return [result is not None and post(*arguments, result, *second) for arguments, result, second in cases]
