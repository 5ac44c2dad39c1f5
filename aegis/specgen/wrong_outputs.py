"""Outputs that a slightly wrong program might give, and outputs that are far off."""

from collections.abc import Iterator
from random import Random

from aegis.core.linked import as_linked, preorder
from aegis.core.types import BoolType, IntType, SeqType, Signature, TupleType, Type
from aegis.core.values import NONE, Value, Variant

_MAX_NODES = 50


def near(value: Value, type_: Type, signature: Signature, rng: Random) -> Iterator[Value]:
    """Small edits of `value`, within its type."""
    match type_:
        case BoolType():
            yield not value
        case IntType():
            yield from (n for n in (value + 1, value - 1, 2 * value, -value, 0) if type_.min <= n <= type_.max)
        case SeqType(element, _, length) if value:
            at = rng.randrange(len(value))
            yield from ((*value[:at], item, *value[at + 1 :]) for item in near(value[at], element, signature, rng))
            yield value[::-1]
            if length is None:
                yield value[:at] + value[at + 1 :]
                yield value[: at + 1] + value[at:]
        case TupleType(items):
            for at, item_type in enumerate(items):
                yield from (
                    (*value[:at], item, *value[at + 1 :]) for item in near(value[at], item_type, signature, rng)
                )
        case _ if not isinstance(type_, SeqType):
            types = TupleType(signature.constructors(type_)[value.tag].fields)
            if as_linked(type_, signature) and len(preorder(value)) > _MAX_NODES:
                return
            yield from (Variant(value.tag, fields) for fields in near(value.fields, types, signature, rng))
            yield from (field for field, of in zip(value.fields, types.items, strict=True) if of == type_)
            if not signature.constructors(type_)[0].fields:
                yield NONE


def far(value: Value, type_: Type, signature: Signature) -> Iterator[Value]:
    """`value` with its numbers or its lengths at extremes."""
    match type_:
        case IntType():
            yield from (type_.min, type_.max)
        case SeqType(element, _, length) if value:
            yield from ((item,) * len(value) for item in far(value[0], element, signature))
            if length is None:
                yield from ((), value * 64)
        case TupleType(items):
            for at, item_type in enumerate(items):
                yield from ((*value[:at], item, *value[at + 1 :]) for item in far(value[at], item_type, signature))
        case _ if linked := as_linked(type_, signature):
            yield linked.empty
            for payload in (linked.payload.min, linked.payload.max):
                grown = value
                for _ in range(64):
                    grown = linked.node(payload, [grown, *[linked.empty] * (linked.links - 1)])
                yield grown
        case _ if not isinstance(type_, BoolType | SeqType):
            types = TupleType(signature.constructors(type_)[value.tag].fields)
            yield from (Variant(value.tag, fields) for fields in far(value.fields, types, signature))
