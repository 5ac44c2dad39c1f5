"""Makes iterators from values, and loops from iterators."""

from collections.abc import Callable

from aegis.translate.builtin.ir import Term
from aegis.translate.builtin.lowering import places
from aegis.translate.builtin.lowering.builder import Builder, Jump
from aegis.translate.builtin.lowering.steps import Element, Member, length
from aegis.translate.builtin.lowering.values import Group, Iter, Maybe, Place, Reference, Value, Visit, payload
from aegis.translate.builtin.refusal import Unsupported
from aegis.translate.builtin.source.types import SEQUENCES
from aegis.translate.builtin.std import ranges


def iterate(b: Builder, value: Value) -> Iter:
    """`into_iter`. A sequence is walked by position."""
    place = None
    while isinstance(value, Reference):
        place, value = value.place, places.read(b, value.place)
    if isinstance(value, Iter):
        return value
    if isinstance(value, Group) and place is None:
        return _listed(b, [lambda _, item=item: item for item in value.items])  # type: ignore[misc]
    if isinstance(value, Maybe) and place is None:
        return _listed(b, [lambda skip: payload(b, value, skip)])
    if isinstance(value, Term) and value.type.name == "Option":
        return _listed(b, [lambda skip: _inside(payload(b, value, skip), place)])
    if not isinstance(value, Term) or value.type.name not in SEQUENCES - {"BinaryHeap"}:
        raise Unsupported("iterating over this", "use a Vec; for a BinaryHeap, `pop` or `into_sorted_vec`")

    def item(position: Term) -> Value:
        if place is None:
            return Element(position).get(b, value)
        element = places.extend(place, Element(position))
        if value.type.name != "BTreeMap":
            return Reference(element)
        key = places.read(b, places.extend(element, Member(0, 0)))
        return Group((key, Reference(places.extend(element, Member(0, 1)))))

    return ranges.upto(b, length(b, value), item)


def _inside(found: Value, place: Place | None) -> Value:
    return Reference(places.extend(place, Member(1, 0))) if place else found


def _listed(b: Builder, items: list[Callable[[Jump], Value]]) -> Iter:
    def run(visit: Visit, _: Jump) -> None:
        for item in items:
            b.block(lambda skip: visit(item(skip), skip))  # noqa: B023 (it runs at once)

    return Iter(None, run)


def step(iterator: Iter) -> Callable[[Jump, Jump], Value]:
    if iterator.next is None:
        raise Unsupported("stepping through this iterator one item at a time", "collect it into a Vec first")
    return iterator.next


def pull(b: Builder, iterator: Iter, end: Jump) -> Value:
    """The next item."""
    if not iterator.retries:
        return step(iterator)(end, b.fail)
    return places.join(b, lambda give: b.loop(lambda again: give(step(iterator)(end, again))))


def drive(b: Builder, iterator: Iter, visit: Visit, end: Jump) -> None:
    """Visits the items. At their end, it jumps or goes on."""
    if iterator.drive:
        iterator.drive(visit, end)
    else:
        b.loop(lambda again: visit(step(iterator)(end, again), again))


def each(b: Builder, iterator: Iter, visit: Visit) -> None:
    b.block(lambda end: drive(b, iterator, visit, end))
