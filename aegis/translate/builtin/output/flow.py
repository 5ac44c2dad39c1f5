"""Decides where the code after each statement goes: into its one branch that needs it, or after a join.

Only a few straight lines are ever copied, so the result is linear in the program.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from aegis.translate.builtin.ir import Block, Exit, Fail, Label, Let, Literal, Statement, Switch, Term, Var

_COPIED_OPERATIONS, _COPIED_LINES = 2, 16


@dataclass(eq=False)
class Bind:
    let: Let
    rest: Code


@dataclass(eq=False)
class Branch:
    term: Term
    arms: list[tuple[int | None, tuple[Var, ...], Code]]


@dataclass(eq=False)
class Region:
    """A join or, with a `head`, a loop. Its body jumps only to its own labels. The usual exit comes first."""

    body: Code
    exits: dict[Label, Code]
    head: Label | None


Code: TypeAlias = Bind | Branch | Region | Exit | Fail


def straight(code: Code) -> tuple[list[Let], Branch | Region | Exit | Fail]:
    lets = []
    while isinstance(code, Bind):
        lets.append(code.let)
        code = code.rest
    return lets, code


def _small(code: Code, operations: int) -> Exit | Fail | None:
    """How the code ends, if it is small enough to copy."""
    for _ in range(_COPIED_LINES):
        if not isinstance(code, Bind):
            return code if operations >= 0 and isinstance(code, Exit | Fail) else None
        operations -= not isinstance(code.let.term, Var | Literal)
        code = code.rest
    return None


def structure(statements: Sequence[Statement], end: Label) -> Code:
    return _Flow().sequence(statements, Exit(end), {})


class _Flow:
    def __init__(self) -> None:
        self._exits: dict[Statement, Counter[Label | None]] = {}

    def exits(self, statement: Statement) -> Counter[Label | None]:
        """At how many points the statement jumps to each outer label. None stands for its own end."""
        if statement not in self._exits:
            found: Counter[Label | None] = Counter()
            match statement:
                case Let():
                    found[None] = 1
                case Exit(label):
                    found[label] = 1
                case Switch(_, arms):
                    for arm in arms:
                        found += self._sequence_exits(arm.body)
                case Block(_, body, repeats=True):
                    found.update(label for label in self._sequence_exits(body) if label)
                case Block(own, body):
                    found = self._sequence_exits(body)
                    if own in found and own:
                        found[None] += found.pop(own)
            self._exits[statement] = found
        return self._exits[statement]

    def _sequence_exits(self, statements: Sequence[Statement]) -> Counter[Label | None]:
        found: Counter[Label | None] = Counter()
        for statement in statements:
            if not isinstance(statement, Let):
                found.update(self.exits(statement))
                if not found.pop(None, 0):
                    return found
        found[None] = 1
        return found

    def sequence(self, statements: Sequence[Statement], after: Code, targets: dict[Label, Code]) -> Code:
        for statement in reversed(statements):
            match statement:
                case Let():
                    after = Bind(statement, after)
                case Exit(label):
                    after = targets.get(label, Fail())  # Missing only where nothing reaches this jump.
                case Fail():
                    after = statement
                case _:
                    exits = self.exits(statement)
                    copies = exits[None] < 2 or _small(after, _COPIED_OPERATIONS if len(exits) > 1 else 0)
                    is_loop = isinstance(statement, Block) and statement.repeats
                    after = (self._region if is_loop or not copies else self._inline)(statement, after, targets)
        return after

    def _inline(self, statement: Switch | Block, after: Code, targets: dict[Label, Code]) -> Code:
        if isinstance(statement, Block):
            return self.sequence(statement.body, after, targets | ({statement.label: after} if statement.label else {}))
        arms = [(arm.variant, arm.fields, self.sequence(arm.body, after, targets)) for arm in statement.arms]
        return Branch(statement.term, arms)

    def _region(self, statement: Switch | Block, after: Code, targets: dict[Label, Code]) -> Code:
        labels = sorted(self.exits(statement), key=lambda label: (label is not None, -label.age if label else 0))
        codes = {label: targets[label] if label else after for label in labels}
        ends = {label: _small(code, _COPIED_OPERATIONS) for label, code in codes.items()}
        sharing = Counter(end.label for end in ends.values() if isinstance(end, Exit))
        exits: dict[Label, Code] = {}
        shared: dict[Label, Label] = {}
        inside: dict[Label | None, Code] = {}
        for label, code in codes.items():
            end = ends[label]
            if isinstance(end, Fail):
                inside[label] = code
            elif end and sharing[end.label] > 1:
                # Exits that soon meet, as `return` does with the end of the function, become one.
                local = shared.setdefault(end.label, Label())
                exits[local] = end
                inside[label] = Exit(local)
                for let in reversed(straight(code)[0]):
                    inside[label] = Bind(let, inside[label])
            else:
                exits[local := Label()] = code
                inside[label] = Exit(local)
        inner = {label: code for label, code in inside.items() if label}
        if isinstance(statement, Block) and statement.repeats:
            head = Label()
            return Region(self.sequence(statement.body, Exit(head), inner), exits, head)
        return Region(self._inline(statement, inside[None], inner), exits, None)
