"""Converts between typed values and the JSON that problems write their tests in."""

import json
from collections import deque
from typing import Any

from aegis.core.linked import Linked, as_linked, preorder, split
from aegis.core.types import U8, AdtType, BoolType, IntType, OptionType, SeqType, Signature, TupleType, Type
from aegis.core.values import NONE, Value, Variant


class Mismatch(ValueError):
    """A JSON value is not of the type that the program has for it."""


def from_json(data: Any, type_: Type, signature: Signature) -> Value:
    if (linked := as_linked(type_, signature)) and (data is None or isinstance(data, list)):
        return _link(data or [], linked, signature)
    match type_, data:
        case BoolType(), bool():
            return data
        case IntType(), int() if not isinstance(data, bool):
            if not type_.min <= data <= type_.max:
                raise Mismatch(f"{data} does not fit in {type_.name}")
            return data
        case IntType(name="u8" | "u32"), str() if len(data) == 1:
            return _ascii(data)[0]
        case SeqType(element), str() if element == U8:
            return from_json(_ascii(data), type_, signature)
        case SeqType(element, _, length), list() if length in (None, len(data)):
            return tuple(from_json(item, element, signature) for item in data)
        case TupleType(()), None:
            return ()
        case TupleType(items), list() if len(items) == len(data):
            return tuple(from_json(item, of, signature) for item, of in zip(data, items, strict=True))
        case OptionType(inner), _:
            return NONE if data is None else Variant(1, (from_json(data, inner, signature),))
        case AdtType(), _ if variant := _variant(data, type_, signature):
            return variant
    raise Mismatch(f"{json.dumps(data)[:60]} is not {_describe(type_)}")


def to_json(value: Value, type_: Type, signature: Signature) -> Any:
    """The inverse of `from_json`. A sequence of printable bytes becomes a string."""
    if linked := as_linked(type_, signature):
        return list(preorder(value)) if linked.links == 1 else _levels(value)
    match type_:
        case SeqType(element) if element == U8 and all(32 <= byte < 127 for byte in value):
            return bytes(value).decode()
        case SeqType(element):
            return [to_json(item, element, signature) for item in value]
        case TupleType(items):
            return [to_json(item, of, signature) for item, of in zip(value, items, strict=True)]
        case OptionType(inner):
            return to_json(value.fields[0], inner, signature) if value.tag else None
        case AdtType():
            constructor = signature.constructors(type_)[value.tag]
            fields = to_json(value.fields, TupleType(constructor.fields), signature)
            if constructor.field_names is not None:
                fields = dict(zip(constructor.field_names, fields, strict=True))
            if not signature.adt(type_).is_enum:
                return fields
            return {constructor.name: fields} if fields else constructor.name
    return value


def _ascii(text: str) -> list[int]:
    if not text.isascii():
        raise Mismatch(f"{text[:60]!r} has characters outside ASCII")
    return list(text.encode())


def _variant(data: Any, type_: AdtType, signature: Signature) -> Variant | None:
    """A struct is an object or an array of its fields. An enum is `"Variant"` or `{"Variant": fields}`."""
    if not signature.adt(type_).is_enum:
        data = {type_.name: data}
    elif isinstance(data, str):
        data = {data: []}
    for tag, constructor in enumerate(signature.constructors(type_)):
        if isinstance(data, dict) and list(data) == [constructor.name]:
            fields, names = data[constructor.name], constructor.field_names
            if isinstance(fields, dict) and names is not None and set(fields) == set(names):
                fields = [fields[name] for name in names]
            return Variant(tag, from_json(fields, TupleType(constructor.fields), signature))
    return None


def _link(data: list[Any], linked: Linked, signature: Signature) -> Value:
    """Reads the array form: level order, with `null` for a missing child. A list is its one-link case."""
    first_child, taken = [], 1
    for position, item in enumerate(data):
        if position >= taken and item is not None:
            raise Mismatch(f"node {position} of {json.dumps(data)[:60]} has no parent")
        first_child.append(taken)
        taken += 0 if item is None else linked.links
    nodes = [linked.empty] * max(taken, len(data))
    for position, item in reversed(list(enumerate(data))):
        if item is not None:
            children = nodes[first_child[position] : first_child[position] + linked.links]
            nodes[position] = linked.node(from_json(item, linked.payload, signature), children)
    return nodes[0]


def _levels(tree: Variant) -> list[int | None]:
    found: list[int | None] = []
    queue = deque([tree])
    while queue:
        node = split(queue.popleft())
        found.append(node[0] if node else None)
        queue.extend(node[1] if node else ())
    while found and found[-1] is None:
        found.pop()
    return found


def _describe(type_: Type) -> str:
    match type_:
        case IntType(name) | AdtType(name):
            return f"a value of {name}"
        case SeqType(_, _, None):
            return "an array"
        case SeqType(_, _, length):
            return f"an array of {length} elements"
        case TupleType(items):
            return f"an array of {len(items)} values"
    return "true or false"
