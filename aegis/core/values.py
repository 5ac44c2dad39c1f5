"""Values of the types in `core.types`, and the wire form in which Rust and Lean read and write them.

The wire form is a line of integers: a `bool` is 0 or 1; a sequence is its length, then its elements; a tuple is
its items; an option, enum or struct is its constructor's index, then its fields.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import Any, NamedTuple, TypeAlias

from aegis.core.types import BoolType, IntType, SeqType, Signature, TupleType, Type

Value: TypeAlias = Any
"""An `int`, a `bool`, a `tuple` (a sequence or a Rust tuple) or a `Variant`; its `Type` says which."""

Input: TypeAlias = tuple[Value, ...]
"""One argument for each parameter."""


class Variant(NamedTuple):
    """A value of an option, enum or struct."""

    tag: int
    fields: tuple[Value, ...] = ()


NONE = Variant(0)


def to_wire(value: Value, type_: Type, signature: Signature) -> str:
    words: list[int] = []
    pending = [(value, type_)]
    while pending:
        value, type_ = pending.pop()
        if isinstance(type_, IntType | BoolType):
            words.append(int(value))
        elif isinstance(type_, SeqType):
            words.append(len(value))
            if isinstance(type_.element, IntType):
                words.extend(value)
            else:
                pending.extend((item, type_.element) for item in reversed(value))
        elif isinstance(type_, TupleType):
            pending.extend(zip(reversed(value), reversed(type_.items), strict=True))
        else:
            words.append(value.tag)
            fields = signature.constructors(type_)[value.tag].fields
            pending.extend(zip(reversed(value.fields), reversed(fields), strict=True))
    return " ".join(map(str, words))


def from_wire(line: str, type_: Type, signature: Signature) -> Value:
    """Reads with a stack of its own, since a linked list nests as deeply as it is long."""
    words = map(int, line.split())
    unfinished: list[tuple[int | None, Sequence[Type], list[Value]]] = [(None, [type_], [])]
    while True:
        tag, types, items = unfinished[-1]
        if len(items) == len(types):
            unfinished.pop()
            if not unfinished:
                return items[0]
            unfinished[-1][2].append(tuple(items) if tag is None else Variant(tag, tuple(items)))
        elif isinstance(type_ := types[len(items)], IntType | BoolType):
            items.append(next(words) if isinstance(type_, IntType) else bool(next(words)))
        elif isinstance(type_, SeqType) and isinstance(type_.element, IntType):
            items.append(tuple(islice(words, next(words))))
        elif isinstance(type_, SeqType):
            unfinished.append((None, [type_.element] * next(words), []))
        elif isinstance(type_, TupleType):
            unfinished.append((None, type_.items, []))
        else:
            tag = next(words)
            unfinished.append((tag, signature.constructors(type_)[tag].fields, []))
