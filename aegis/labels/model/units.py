"""A program as a tree of units. Each gets a lemma: a loop, a recursive function, or a helper too branchy to unfold."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from aegis.labels.dialect.syntax import Definition
from aegis.labels.model.machine import Scope
from aegis.labels.model.shapes import Fields, Shape
from aegis.labels.model.slots import Linear, Place, Slot
from aegis.labels.model.terms import Formula

RESULT = "result'"
"""The root that holds a unit's result. No Rust variable has this name."""


def initial(root: str) -> str:
    """The root that holds the value with which a loop's variable began."""
    return f"{root}₀"


class Assume(NamedTuple):
    condition: Formula


class Check(NamedTuple):
    condition: Formula
    what: str


class Call(NamedTuple):
    unit: Unit
    scope: Scope
    """The callee's roots, with `RESULT`."""
    name: str
    """The name of the result's cells."""


class Continue(NamedTuple):
    scope: Scope


class Return(NamedTuple):
    scope: Scope


Event: TypeAlias = Assume | Check | Call | Continue | Return


@dataclass(eq=False)
class Step:
    """A node in the tree of a unit's paths."""

    number: int
    event: Event
    following: dict[int, Step] = field(default_factory=dict)
    """By the number of the branch."""


@dataclass(eq=False)
class Unit:
    definition: Definition
    parent: Unit | None
    shapes: dict[str, Shape] = field(default_factory=dict)
    """Of each root: the parameters, the initial state, the ghosts and `RESULT`."""
    scope: Scope = field(default_factory=dict)
    state: tuple[str, ...] = ()
    """The parameters that change from one iteration, or one recursive call, to the next."""
    frozen: list[tuple[str, tuple[str, ...]]] = field(default_factory=list)
    """The parts of a loop's state that keep their initial value, such as a range's end."""
    ghosts: dict[str, Slot | Place] = field(default_factory=dict)
    """Numbers of the parent, and inputs, that the unit is not given but that its lemma may speak of."""
    inputs: dict[str, Place] = field(default_factory=dict)
    """Where each of the entry function's arguments is, by its name in statements."""
    inherited: dict[Slot, Linear] = field(default_factory=dict)
    """The parent's slots, in this unit's terms."""
    starts: dict[Slot, Linear] = field(default_factory=dict)
    """A loop's slots, in terms of those that they begin as."""
    before: list[Slot] = field(default_factory=list)
    """What the invariant, or the precondition, ranges over."""
    after: list[Slot] = field(default_factory=list)
    """What the postcondition ranges over."""
    steps: list[Step] = field(default_factory=list)
    callees: dict[str, Unit] = field(default_factory=dict)
    unfolded: dict[str, None] = field(default_factory=dict)
    """The definitions that its paths go through, in order."""

    @property
    def is_loop(self) -> bool:
        return self.parent is not None and self.definition.loop is not None

    @property
    def literals(self) -> list[Slot]:
        """The initial values that every call gives as the same numeral."""
        return [slot._replace(root=initial(slot.root)) for slot, start in self.starts.items() if not start.terms]

    def changes(self, slot: Slot) -> bool:
        return slot.root in self.state

    def shape_at(self, place: Place) -> Shape:
        of = self.shapes[place.root]
        for name in place.path:
            assert isinstance(of, Fields)
            of = of.fields[str(name)]
        return of

    def ancestors(self) -> Iterator[Unit]:
        yield self
        yield from self.parent.ancestors() if self.parent else ()

    def tree(self) -> Iterator[Unit]:
        """Callers come before their callees."""
        yield self
        for callee in self.callees.values():
            yield from callee.tree()

    def calls(self, callee: Unit) -> list[Call]:
        return [step.event for step in self.steps if isinstance(step.event, Call) and step.event.unit is callee]

    def repeats(self) -> Iterator[tuple[Step, Scope]]:
        """Where the unit runs again, and on what: there its measure must fall."""
        for step in self.steps:
            if isinstance(step.event, Continue) or (isinstance(step.event, Call) and step.event.unit is self):
                yield step, step.event.scope
