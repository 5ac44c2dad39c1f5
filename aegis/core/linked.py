"""Recognises linked lists and binary trees among a program's types, and builds and takes apart their values.

Two forms are known: an enum of an empty variant and a node, and `Option<Box<Node>>` over a struct. A node has
one integer and one or two links, in any order.
"""

from collections.abc import Sequence
from typing import NamedTuple

from aegis.core.types import AdtType, IntType, OptionType, Signature, Type
from aegis.core.values import NONE, Value, Variant


class Linked(NamedTuple):
    payload: IntType
    payload_at: int
    """The integer's position among a node's fields."""
    links: int
    """1 for a list, 2 for a tree."""
    node_tag: int | None
    """The node's variant in the enum form; None in the `Option` form."""

    @property
    def empty(self) -> Variant:
        return NONE if self.node_tag is None else Variant(1 - self.node_tag)

    def node(self, payload: int, children: Sequence[Value]) -> Variant:
        fields = (*children[: self.payload_at], payload, *children[self.payload_at :])
        return Variant(1, (Variant(0, fields),)) if self.node_tag is None else Variant(self.node_tag, fields)


def as_linked(type_: Type, signature: Signature) -> Linked | None:
    tag: int | None
    match type_:
        case OptionType(AdtType() as inner) if not signature.adt(inner).is_enum:
            tag, fields = None, signature.constructors(inner)[0].fields
        case AdtType() if sorted(bool(c.fields) for c in signature.constructors(type_)) == [False, True]:
            tag = 0 if signature.constructors(type_)[0].fields else 1
            fields = signature.constructors(type_)[tag].fields
        case _:
            return None
    others = [field for field in fields if field != type_]
    if len(others) == 1 and isinstance(others[0], IntType) and len(fields) in (2, 3):
        return Linked(others[0], fields.index(others[0]), len(fields) - 1, tag)
    return None


def split(value: Variant) -> tuple[int, list[Variant]] | None:
    """The integer and the children at the root of a list or tree, or None if it is empty."""
    fields = value.fields[0].fields if len(value.fields) == 1 else value.fields
    if not fields:
        return None
    payload = next(field for field in fields if isinstance(field, int))
    return payload, [field for field in fields if isinstance(field, Variant)]


def preorder(value: Variant) -> tuple[int, ...]:
    found: list[int] = []
    pending = [value]
    while pending:
        if node := split(pending.pop()):
            found.append(node[0])
            pending.extend(reversed(node[1]))
    return tuple(found)
