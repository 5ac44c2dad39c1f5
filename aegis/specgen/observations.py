"""What a program does on inputs that satisfy a precondition: the evidence behind proposals and filters."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from typing import NamedTuple

from aegis.core.base import AegisError
from aegis.core.drops import Drop
from aegis.core.inputs import edges, shrink, within
from aegis.core.outcomes import Failed, Returned
from aegis.core.records import Claim, Program
from aegis.core.spec.evaluate import evaluator
from aegis.core.spec.syntax import RESULT, Expr
from aegis.core.values import Input, Value, from_wire
from aegis.rust.executable import compile_program

_STEPS = 20_000
"""A claim that only longer runs break is of little use: the kernel could not replay them."""


class Observation(NamedTuple):
    arguments: Input
    result: Value
    """None if the call failed."""


@dataclass
class Observer:
    program: Program
    rng: Random
    seeds: Sequence[Input]
    _seen: dict[tuple[Expr, ...], list[Observation]] = field(default_factory=dict)

    def under(self, pre: tuple[Expr, ...]) -> list[Observation]:
        """The calls that ended, the one on the simplest input first."""
        if pre not in self._seen:
            signature = self.program.signature
            count = 200 if pre == self.program.precondition else 60
            inputs = list(islice(within(signature, pre, self.rng, self.seeds), count))
            inputs += islice(edges(signature, pre, self.rng, longest=16), 24)
            if inputs:
                shortest = min(inputs, key=lambda arguments: len(repr(arguments)))
                inputs.insert(0, shrink(shortest, signature, pre, lambda batch: [True] * len(batch)))
            self._seen[pre] = self._run(list(dict.fromkeys(inputs)))
        return self._seen[pre]

    def truths(self, claim: Claim, observations: Sequence[Observation] | None = None) -> list[bool | None]:
        """Whether each observation bears the claim out; None where that is not known."""
        post = evaluator(claim.post, self.variables)
        seen = self.under(claim.pre) if observations is None else observations
        return [result is not None and post(*arguments, result) for arguments, result in seen]

    @property
    def variables(self) -> list[str]:
        return [*(parameter.name for parameter in self.program.signature.parameters), RESULT]

    def _run(self, inputs: list[Input]) -> list[Observation]:
        signature = self.program.signature
        executable = compile_program(self.program.rust, signature)
        if isinstance(executable, Drop):
            raise AegisError(f"a validated program no longer compiles: {executable.detail}")
        observations = []
        for arguments, outcome in zip(inputs, executable.run(inputs, _STEPS), strict=True):
            if isinstance(outcome, Returned):
                observations.append(Observation(arguments, from_wire(outcome.wire, signature.output, signature)))
            elif isinstance(outcome, Failed):
                observations.append(Observation(arguments, None))
        return observations
