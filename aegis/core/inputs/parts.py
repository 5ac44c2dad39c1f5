"""Takes a value apart, and puts it together again with one part replaced."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from aegis.core.inputs.slots import Plan, Slot
from aegis.core.linked import split
from aegis.core.types import AdtType, OptionType, SeqType, TupleType
from aegis.core.values import Input, Value, Variant


class Part(NamedTuple):
    value: Value
    slot: Slot
    put: Callable[[Value], Input]
    """Gives the whole input, with this part replaced."""


def _replacing(items: tuple[Value, ...], index: int, put: Callable[[Value], Input]) -> Callable[[Value], Input]:
    return lambda item: put((*items[:index], item, *items[index + 1 :]))


def arguments(whole: Input, plan: Plan) -> list[Part]:
    return [Part(whole[index], slot, _replacing(whole, index, tuple)) for index, slot in enumerate(plan.slots)]


def count(part: Part) -> int:
    """How many children a part has."""
    if linked := part.slot.linked:
        return linked.links + 1 if part.value.fields else 0
    if isinstance(part.slot.type, AdtType | OptionType):
        return len(part.value.fields)
    return len(part.value) if isinstance(part.slot.type, SeqType | TupleType) else 0


def child(part: Part, index: int) -> Part:
    """An element or a field. A node's children are its integer, then its links."""
    value, slot, put = part
    if (linked := slot.linked) and (node := split(value)):
        fields = (node[0], *node[1])
        rebuild = _replacing(fields, index, lambda new: put(linked.node(new[0], new[1:])))
        return Part(fields[index], slot if index else slot.element, rebuild)
    if isinstance(slot.type, AdtType | OptionType):
        fields_slot = slot.constructors[value.tag]
        return child(Part(value.fields, fields_slot, lambda new: put(Variant(value.tag, new))), index)
    return Part(value[index], slot.indexed.get(index) or slot.element, _replacing(value, index, put))


def walk(whole: Input, plan: Plan) -> Iterator[Part]:
    """Every part, the outer ones first."""
    level = arguments(whole, plan)
    while level:
        yield from level
        level = [child(part, index) for part in level for index in range(count(part))]


def size(value: Value) -> tuple[int, int]:
    """The number of parts and the total magnitude of the integers, by which inputs are compared."""
    parts = magnitude = 0
    pending = [value]
    while pending:
        value = pending.pop()
        parts += 1
        if isinstance(value, tuple):
            pending.extend(value)
        else:
            magnitude += 2 * abs(value) + (value < 0)
    return parts, magnitude
