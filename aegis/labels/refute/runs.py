"""Runs of a program at native speed, shared by all of its statements."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from aegis.core.base import AegisError
from aegis.core.drops import Drop
from aegis.core.inputs import edges, whole_domain, within
from aegis.core.inputs.parts import size
from aegis.core.outcomes import Failed, Returned
from aegis.core.records import Program
from aegis.core.spec.syntax import Expr
from aegis.core.values import Input, Value, from_wire
from aegis.labels.refute.constants import constants, with_constants
from aegis.rust.executable import compile_program

Pre = tuple[Expr, ...]

_STEPS = 20_000
"""The kernel could not replay a longer run."""

ROUNDS = ((60, 16), (240, 40), (500, 80))
"""What each round of search adds: ordinary inputs, then as many on the edges as with the text's constants."""


class Run(NamedTuple):
    arguments: Input
    result: Value
    """None if the call failed."""
    steps: int


class Runs:
    def __init__(self, program: Program, statements: Sequence[str], rng: Random) -> None:
        executable = compile_program(program.rust, program.signature)
        if isinstance(executable, Drop):
            raise AegisError(f"a validated program no longer compiles: {executable.detail}")
        self.signature, self._executable, self._rng = program.signature, executable, rng
        self._constants = constants("\n".join([program.rust, *statements]))
        self._done: dict[Input, Run | None] = {}
        self._rounds: dict[Pre, list[list[Run]]] = {}
        self._streams: dict[Pre, tuple[Iterator[Input], Iterator[Input]]] = {}

    def run(self, inputs: Iterable[Input]) -> list[Run]:
        """Those that end within the budget."""
        inputs = list(dict.fromkeys(inputs))
        new = [arguments for arguments in inputs if arguments not in self._done]
        for arguments, outcome in zip(new, self._executable.run(new, _STEPS) if new else (), strict=True):
            self._done[arguments] = None
            if isinstance(outcome, Returned):
                result = from_wire(outcome.wire, self.signature.output, self.signature)
                self._done[arguments] = Run(arguments, result, outcome.steps)
            elif isinstance(outcome, Failed):
                self._done[arguments] = Run(arguments, None, outcome.steps)
        return [run for arguments in inputs if (run := self._done[arguments])]

    def round(self, pre: Pre, number: int) -> list[Run]:
        """The runs of one round of search, on inputs that satisfy `pre`."""
        if pre not in self._streams:
            self._streams[pre] = within(self.signature, pre, self._rng), edges(self.signature, pre, self._rng, 24)
        rounds, streams = self._rounds.setdefault(pre, []), self._streams[pre]
        while len(rounds) <= number:
            inputs = list(chain(*map(islice, streams, ROUNDS[len(rounds)])))
            seeds = sorted(inputs, key=size)[:40]
            changed = with_constants(seeds, self._constants, self.signature, pre, self._rng)
            inputs += islice(changed, ROUNDS[len(rounds)][1])
            if len(rounds) == len(ROUNDS) - 1:
                inputs += whole_domain(self.signature, pre) or []
            rounds.append(self.run(inputs))
        return rounds[number]

    def so_far(self, pre: Pre) -> list[Run]:
        return list(chain.from_iterable(self._rounds[pre]))

    def short(self, pre: Pre) -> Sequence[Input]:
        """Inputs to trace: the short runs first, and of those the ones on the edges early."""
        runs = self.round(pre, 0)
        mixed = [run for pair in zip(runs, runs[::-1], strict=True) for run in pair][: len(runs)]
        return [run.arguments for run in sorted(mixed, key=lambda run: (run.steps + size(run.arguments)[0]) // 100)]
