"""Names the parts of an input. A linked list or tree counts as the sequence of its integers."""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple, TypeAlias

from aegis.core.linked import as_linked
from aegis.core.types import SeqType, Signature, TupleType, Type

EACH = "*"
LAST = -1

Place: TypeAlias = tuple[str | int, ...]
"""A parameter's name, then an index, `LAST` or `EACH` for each level: `("edges", EACH, 0)`."""


class Quantity(NamedTuple):
    """The integer at a place, or the length of the sequence there."""

    place: Place
    is_length: bool


def element_type(type_: Type | None, signature: Signature) -> Type | None:
    """The type of the elements of a sequence, a list or a tree."""
    if isinstance(type_, SeqType):
        return type_.element
    linked = as_linked(type_, signature) if type_ else None
    return linked.payload if linked else None


def type_at(place: Place, signature: Signature) -> Type | None:
    type_ = next((p.type for p in signature.parameters if p.name == place[0]), None)
    for step in place[1:]:
        if isinstance(type_, TupleType):
            type_ = type_.items[step] if isinstance(step, int) else None
        else:
            type_ = element_type(type_, signature)
    return type_


def covering(place: Place) -> Iterator[Place]:
    """The places that include this one: itself, with any of its indices widened to `EACH`."""
    choices: list[Place] = [(step, EACH) if isinstance(step, int) else (step,) for step in place]
    return product(*choices)


def is_inside(place: Place, outer: Place) -> bool:
    return place[: len(outer)] == outer
