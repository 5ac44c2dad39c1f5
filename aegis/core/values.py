"""Values of the types in `core.types`, and the wire form in which Rust and Lean read and write them.

The wire form is a line of integers: a `bool` is 0 or 1; a sequence is its length, then its elements; a tuple is
its items; an option, enum or struct is its constructor's index, then its fields.
"""

from __future__ import annotations

from collections.abc import Iterator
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
    return _read(map(int, line.split()), type_, signature)


def _read(words: Iterator[int], type_: Type, signature: Signature) -> Value:
    if isinstance(type_, IntType):
        return next(words)
    if isinstance(type_, BoolType):
        return bool(next(words))
    if isinstance(type_, SeqType):
        return tuple([_read(words, type_.element, signature) for _ in range(next(words))])
    if isinstance(type_, TupleType):
        return tuple([_read(words, item, signature) for item in type_.items])
    tag = next(words)
    fields = signature.constructors(type_)[tag].fields
    return Variant(tag, tuple([_read(words, field, signature) for field in fields]))
