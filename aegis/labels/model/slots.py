"""The numbers inside a unit's variables that invariants speak of: integers, flags, lengths and elements."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import gcd
from typing import NamedTuple

from aegis.core.spec.syntax import Expr, free_variables
from aegis.core.types import USIZE, BoolType, IntType
from aegis.labels.model.claims import translate
from aegis.labels.model.operations import greatest
from aegis.labels.model.shapes import Enum, Fields, Many, Shape
from aegis.labels.model.terms import Term, choose
from aegis.labels.model.values import Scalar, Value, elements

EACH, LENGTH = "*", "#"

Path = tuple[str | int, ...]


class Place(NamedTuple):
    root: str
    path: Path


class Slot(NamedTuple):
    root: str
    path: Path
    """Field names, `EACH`, fixed indices, and last perhaps `LENGTH`."""
    low: int
    high: int
    derived: Spec | None = None
    """A term of a statement. Its root is then only one of those that it reads."""

    @property
    def roots(self) -> list[str]:
        return self.derived.roots if self.derived else [self.root]

    @property
    def binder(self) -> Path:
        """The way to the innermost elements that the slot ranges over; empty for a single number."""
        depth = max((n + 1 for n, step in enumerate(self.path) if step == EACH), default=0)
        return (self.root, *self.path[:depth]) if depth else ()

    @property
    def is_flag(self) -> bool:
        return (self.low, self.high) == (0, 1)

    @property
    def key(self) -> str:
        """The name of its cell in `shapes.fresh`, and any fixed index."""
        name = ".".join([self.root, *(EACH if isinstance(step, int) else step for step in self.path)])
        return name + "".join(f"@{step}" for step in self.path if isinstance(step, int))


def slots(root: str, of: Shape, fixed: int = 0, path: Path = ()) -> Iterator[Slot]:
    """With the first `fixed` elements of each row, and the length of a grid's first row."""
    match of:
        case IntType():
            yield Slot(root, path, of.min, of.max)
        case BoolType():
            yield Slot(root, path, 0, 1)
        case Fields(fields):
            for name, inner in fields.items():
                yield from slots(root, inner, fixed, (*path, name))
        case Enum(_, IntType() as payload):
            yield from slots(root, Many(payload), 0, path)
        case Many(element, length, is_option):
            if length is None:
                yield Slot(root, (*path, LENGTH), 0, 1 if is_option else USIZE.max)
            yield from slots(root, element, fixed, (*path, EACH))
            if isinstance(element, IntType) and EACH in path and not is_option:
                yield from (Slot(root, (*path, index), element.min, element.max) for index in range(fixed))


def follow(value: Value, path: Path, indices: Sequence[Term]) -> Value:
    """What is at `path`, where each `EACH` takes the next of `indices`; None past the end of a known sequence."""
    remaining = iter(indices)
    for step in path:
        if value is None:
            break
        if step == LENGTH:
            return Scalar(elements(value).length, USIZE)
        if isinstance(step, int) or step == EACH:
            value = elements(value).at(step if isinstance(step, int) else next(remaining))
        else:
            value = value.fields[step]
    return value


def read(slot: Slot, scope: Mapping[str, Value], indices: Sequence[Term] = ()) -> Term | None:
    value = slot.derived.value(scope) if slot.derived else follow(scope[slot.root], slot.path, indices)
    return value if value is None else value.term if isinstance(value, Scalar) else choose(value, 1, 0)


class Linear(NamedTuple):
    """A linear combination of slots."""

    terms: tuple[tuple[Slot, int], ...] = ()
    constant: int = 0

    def plus(self, other: Linear | Slot | int, weight: int = 1) -> Linear:
        if isinstance(other, int):
            return Linear(self.terms, self.constant + weight * other)
        other = Linear(((other, 1),)) if isinstance(other, Slot) else other
        weights = dict(self.terms)
        for slot, factor in other.terms:
            weights[slot] = weights.get(slot, 0) + weight * factor
        terms = sorted(((slot, factor) for slot, factor in weights.items() if factor), key=lambda term: term[0].key)
        return Linear(tuple(terms), self.constant + weight * other.constant)

    @property
    def is_never_positive(self) -> bool:
        """By the slots' types alone; a constant counts too, as it bounds nothing."""
        return not self.terms or self.constant + sum(max(w * slot.low, w * slot.high) for slot, w in self.terms) <= 0

    def reduced(self) -> Linear:
        """With the least weights that are at most zero for the same integers."""
        common = gcd(*(weight for _, weight in self.terms))
        return Linear(tuple((slot, weight // common) for slot, weight in self.terms), -(-self.constant // common))

    def renamed(self, names: Mapping[Slot, Linear], partial: bool = False) -> Linear | None:
        """With each slot replaced. One that `names` lacks stays if `partial`, and otherwise gives None."""
        total = Linear((), self.constant)
        for slot, weight in self.terms:
            if slot not in names and not partial:
                return None
            total = total.plus(names.get(slot, slot), weight)
        return total

    def value(self, scope: Mapping[str, Value], indices: Sequence[Term] = ()) -> Term | None:
        total: Term = self.constant
        for slot, weight in self.terms:
            if (term := read(slot, scope, indices)) is None:
                return None
            total = total + term * weight
        return total


ZERO = Linear()


@dataclass(frozen=True, eq=False)
class Spec:
    """An expression of the spec language, with its variables tied to a unit's."""

    expr: Expr
    places: Mapping[str, Place]
    counts: Mapping[str, Linear] = field(default_factory=dict)
    """Natural numbers: a negative value counts as 0."""

    @cached_property
    def variables(self) -> dict[str, Place]:
        used = free_variables(self.expr)
        return {name: place for name, place in self.places.items() if name in used}

    @property
    def slots(self) -> list[Slot]:
        return [slot for count in self.counts.values() for slot, _ in count.terms]

    @property
    def roots(self) -> list[str]:
        return [place.root for place in self.variables.values()] + [slot.root for slot in self.slots]

    def root(self, changing: Sequence[str]) -> str:
        return max(self.roots, key=lambda root: root in changing)

    def value(self, scope: Mapping[str, Value]) -> Value:
        counts = {name: Scalar(greatest(count.value(scope) or 0, 0), USIZE) for name, count in self.counts.items()}
        places = {name: follow(scope[root], path, ()) for name, (root, path) in self.variables.items()}
        return translate(self.expr, places | counts)
