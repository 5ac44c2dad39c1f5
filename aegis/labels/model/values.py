"""A program's values, known or symbolic. A `Bool` is a `Formula`, and a function is a Python one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from aegis.core.types import IntType
from aegis.labels.dialect.syntax import Unsupported
from aegis.labels.model.terms import Formula, Term, choose, eq, every, implies, lt, negate

Value: TypeAlias = Any

MAX_LISTED = 5000


class Scalar(NamedTuple):
    term: Term
    type: IntType


@dataclass(frozen=True, slots=True)
class Struct:
    """A structure, or a pair, whose fields are `1` and `2`."""

    fields: dict[str, Value]


@dataclass(frozen=True, slots=True)
class Data:
    """A value of an enum, whose constructor is known."""

    constructor: str
    fields: tuple[Value, ...] = ()


@dataclass(frozen=True, slots=True)
class Opaque:
    """A value of an enum, of which nothing is known. A linked list or tree has the sequence of its `values`."""

    enum: str
    cases: Callable[[str, str], tuple[Value, ...]]
    """Unknown fields for a constructor, under a new name."""
    values: Seq | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Seq:
    """A slice, vector or array, or an `Option` as a sequence of at most one. Out of range, `at` may give None."""

    length: Term
    at: Callable[[Term], Value]
    listed: tuple[Value, ...] | None = None
    """The elements, if the length is known."""
    offset: Term = 0
    """Where a subtree's integers start among those of the whole tree."""

    def set(self, index: Term, value: Value) -> Seq:
        if self.listed is not None and isinstance(index, int):
            return listed((*self.listed[:index], value, *self.listed[index + 1 :]))
        return Seq(self.length, lambda k: merge(eq(k, index), value, self.at(k)))

    def part(self, start: Term, end: Term) -> Seq:
        return tabulate(end - start, lambda k: self.at(start + k))

    def __add__(self, other: Seq) -> Seq:
        if self.listed is not None and other.listed is not None:
            return listed(self.listed + other.listed)
        first = self.length
        return Seq(first + other.length, lambda k: merge(lt(k, first), self.at(k), other.at(k - first)))


UNIT = Struct({})


def pair(first: Value, second: Value) -> Struct:
    return Struct({"1": first, "2": second})


def listed(elements: Sequence[Value]) -> Seq:
    def at(index: Term) -> Value:
        if isinstance(index, int):
            return elements[index] if 0 <= index < len(elements) else None
        found = None
        for position, element in enumerate(elements):
            found = merge(eq(index, position), element, found)
        return found

    return Seq(len(elements), at, tuple(elements))


def tabulate(length: Term, at: Callable[[Term], Value]) -> Seq:
    if isinstance(length, int) and length <= MAX_LISTED:
        return listed([at(index) for index in range(length)])
    return Seq(length, at)


EMPTY = listed(())


def optional(present: Formula, value: Value) -> Seq:
    return tabulate(choose(present, 1, 0), lambda _: value)


def merge(condition: Formula, a: Value, b: Value) -> Value:
    """`a` if `condition`, else `b`."""
    if isinstance(condition, bool):
        return a if condition else b
    if a is None or b is None or a is b:
        return b if a is None else a
    match a:
        case Scalar(term, type_):
            return Scalar(choose(condition, term, b.term), type_)
        case Struct(fields):
            return Struct({name: merge(condition, value, b.fields[name]) for name, value in fields.items()})
        case Seq():
            return Seq(choose(condition, a.length, b.length), lambda k: merge(condition, a.at(k), b.at(k)))
        case Data() | Opaque():
            raise Unsupported("enums inside a vector")
    return every(implies(condition, a), implies(negate(condition), b))


def elements(value: Value) -> Seq:
    """A sequence itself, or the integers of a linked list or tree, in preorder."""
    if isinstance(value, Data):
        found = listed([field for field in value.fields if isinstance(field, Scalar)])
        for field in value.fields:
            if not isinstance(field, Scalar):
                found += elements(field)
        return found
    sequence = value.values if isinstance(value, Opaque) else value
    assert isinstance(sequence, Seq)
    return sequence
