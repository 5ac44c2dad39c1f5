"""Lists every input that satisfies a precondition, where there are few."""

from collections.abc import Sequence
from itertools import product
from math import prod

from aegis.core.inputs.places import LAST
from aegis.core.inputs.slots import Slot, plan
from aegis.core.linked import Linked
from aegis.core.spec.syntax import Expr
from aegis.core.types import BoolType, IntType, Signature, TupleType
from aegis.core.values import Input, Value, Variant

MAX_CANDIDATES = 10_000
_MAX_DEPTH = 8


class _TooMany(Exception):
    pass


def whole_domain(signature: Signature, precondition: Sequence[Expr]) -> list[Input] | None:
    """All the inputs that satisfy the precondition, or None if its bounds leave over `MAX_CANDIDATES` to try."""
    planned = plan(signature, tuple(precondition))
    try:
        candidates = _product([_values(slot) for slot in planned.slots])
    except _TooMany:
        return None
    return [candidate for candidate in candidates if planned.holds(candidate)]


def _require(count: int) -> None:
    if count > MAX_CANDIDATES:
        raise _TooMany


def _product(choices: Sequence[Sequence[Value]]) -> list[Value]:
    _require(prod(map(len, choices)))
    return list(product(*choices))


def _values(slot: Slot) -> Sequence[Value]:
    if slot.depth > _MAX_DEPTH:
        raise _TooMany
    if isinstance(slot.type, BoolType):
        return (False, True)
    if isinstance(slot.type, TupleType):
        return _product([_values(item) for item in slot.indexed.values()])
    if isinstance(slot.type, IntType):
        if slot.alphabet is not None:
            return slot.alphabet
        low, high = slot.interval(slot.plan.bounds)
        _require(high - low)
        return range(low, high + 1)
    if slot.element_type is not None:
        return _sequences(slot)
    return [Variant(tag, fields) for tag, each in enumerate(slot.constructors) for fields in _values(each)]


def _sequences(slot: Slot) -> list[Value]:
    low, high = slot.interval(slot.plan.bounds)
    # A tree's facts count its nodes in preorder or in inorder, so those about one index are not used.
    indexed = {} if slot.linked else slot.indexed
    if high > 100:
        raise _TooMany
    found: list[Value] = []
    for length in range(low, high + 1):
        parts = [indexed.get(i) or (i == length - 1 and indexed.get(LAST)) or slot.element for i in range(length)]
        choices = {part: _values(part) for part in dict.fromkeys(parts)}
        for items in _product([choices[part] for part in parts]):
            found.extend(_linked(items, slot.linked) if slot.linked else [items])
            _require(len(found))
    return found


def _linked(items: tuple[int, ...], linked: Linked) -> list[Value]:
    """Every list or tree whose inorder is `items`."""
    if not items:
        return [linked.empty]
    if linked.links == 1:
        return [linked.node(items[0], _linked(items[1:], linked))]
    found: list[Value] = []
    for root, item in enumerate(items):
        sides = _product([_linked(items[:root], linked), _linked(items[root + 1 :], linked)])
        found.extend(linked.node(item, children) for children in sides)
        _require(len(found))
    return found
