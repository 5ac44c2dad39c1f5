"""Builds one input, part by part, each part within the room that the earlier ones leave."""

from collections.abc import Sequence

from aegis.core.inputs.arrange import refilled, reordered, restructured
from aegis.core.inputs.bounds import narrow
from aegis.core.inputs.facts import DISTINCT_CELLS, Computed
from aegis.core.inputs.places import LAST, Quantity
from aegis.core.inputs.slots import Plan, Slot
from aegis.core.inputs.style import Style
from aegis.core.linked import Linked
from aegis.core.types import U8, BoolType, IntType, SeqType, TupleType
from aegis.core.values import Input, Value, Variant

MAX_LENGTH = 20_000
"""A precondition that forces a longer sequence gets no inputs."""

_TRIES = 8
_MAX_DEPTH = 40


class _Stuck(Exception):
    """The parts drawn so far leave no room for the next."""


class Draw:
    def __init__(self, plan: Plan, style: Style) -> None:
        self.plan, self.style = plan, style
        self.bounds = plan.capped(style.size)
        self.arguments: list[Value] = [None] * len(plan.slots)
        self.known: dict[Quantity, int] = {}
        self.index = 0

    def input(self) -> Input | None:
        """An input that satisfies the precondition, or None if this attempt failed."""
        for position, holds in self.plan.steps:
            for attempt in range(_TRIES):
                try:
                    self.arguments[position] = self._arranged(self.plan.slots[position], 0.7 if attempt else 0.2)
                except _Stuck:
                    continue
                if holds(*self.arguments):
                    break
            else:
                return None
        return tuple(self.arguments) if self.plan.steps or self.plan.holds(()) else None

    def _arranged(self, slot: Slot, chance: float) -> Value:
        value = self._value(slot)
        is_free = isinstance(slot.type, SeqType) and slot.shapes <= {"distinct", DISTINCT_CELLS}
        if not is_free or self.style.random() > chance or len(value) < 2:
            return value
        row = slot.element
        is_table = isinstance(row.type, SeqType) and isinstance(row.element_type, IntType) and row.element_type != U8
        return restructured(value, self.style) if is_table else reordered(value, self.style)

    def _value(self, slot: Slot) -> Value:
        if not slot.tests:
            return self._untested(slot)
        for _ in range(3 * _TRIES):
            value = self._untested(slot)
            if all(self._compute(test, value) for test in slot.tests):
                return value
        raise _Stuck

    def _compute(self, computed: Computed, element: Value = None) -> Value:
        return computed.evaluate(*self.arguments, self.index, element)

    def _untested(self, slot: Slot) -> Value:
        for quantity in slot.forgotten:
            self.known.pop(quantity, None)
        if isinstance(slot.type, IntType):
            value = self._derived(slot) if slot.derivations else self._integers(slot, 1)[0]
            for quantity in slot.remembered:
                self.known[quantity] = value
            return value
        if slot.element_type is not None:
            items = self._derived(slot) if slot.derivations else self._sequence(slot)
            return link(items, slot.linked, self.style) if slot.linked else tuple(items)
        if isinstance(slot.type, BoolType):
            return self.style.random() < 0.5
        if isinstance(slot.type, TupleType):
            return tuple([self._value(item) for item in slot.indexed.values()])
        return self._variant(slot)

    def _room(self, slot: Slot) -> tuple[int, int]:
        low, high = slot.interval(self.bounds)
        for factor, limit in slot.limits:
            rest = self._compute(limit.computed) if limit.computed else 0
            if rest is None:
                continue
            for quantity, scale in limit.terms.items():
                if (known := self.known.get(quantity)) is None:
                    break
                rest += scale * known
            else:
                low, high = narrow(low, high, factor, rest + limit.constant)
        if low > high:
            raise _Stuck
        return low, high

    def _alphabet(self, slot: Slot, low: int, high: int) -> Sequence[int] | None:
        if slot.alphabet is None:
            is_text = slot.type == U8 and low <= 32 and high >= 126 and (slot.depth or not self.style.ragged)
            return self.style.text if is_text else None
        alphabet = [x for x in slot.alphabet if low <= x <= high] if slot.limits else slot.alphabet
        if not alphabet:
            raise _Stuck
        return alphabet

    def _integers(self, slot: Slot, count: int) -> list[int]:
        low, high = self._room(slot)
        if alphabet := self._alphabet(slot, low, high):
            return self.style.letters(alphabet, count)
        return self.style.integers(low, high, slot.bounded, count)

    def _distinct_integers(self, slot: Slot, count: int) -> list[int]:
        low, high = self._room(slot)
        pool = self._alphabet(slot, low, high)
        if not pool:
            low, high = self.style.window(low, high, slot.bounded, count + self.style.below(2) * (count // 2))
            pool = range(low, min(high, low + (1 << 62)) + 1)
        return self.style.rng.sample(pool, min(count, len(pool)))

    def _sequence(self, slot: Slot) -> list[Value]:
        low, high = self._room(slot)
        if low > MAX_LENGTH:
            raise _Stuck
        count = self.style.length(low, high, slot.depth) if low < high else low
        for quantity in slot.remembered:
            self.known[quantity] = count
        distinct = bool(slot.shapes) and ("distinct" in slot.shapes or "is_increasing" in slot.shapes)
        items: list[Value] = []
        if count and slot.uniform:
            items = (self._distinct_integers if distinct else self._integers)(slot.element, count)
        else:
            for index in range(count):
                if not slot.depth:
                    self.index = index
                part = slot.indexed.get(index) or (index == count - 1 and slot.indexed.get(LAST)) or slot.element
                for _ in range(3 * _TRIES):
                    item = self._value(part)
                    if not distinct or item not in items:
                        items.append(item)
                        break
                else:
                    break
        if len(items) < low:
            raise _Stuck
        if DISTINCT_CELLS in slot.shapes and isinstance(slot.element.element_type, IntType):
            cells = self._distinct_integers(slot.element.element, total := sum(map(len, items)))
            if len(cells) < total:
                raise _Stuck
            items = list(refilled(items, cells))
        if "is_sorted" in slot.shapes or "is_increasing" in slot.shapes:
            items.sort(reverse="reversed" in slot.shapes)
        return items

    def _derived(self, slot: Slot) -> Value:
        kind, source = slot.derivations[0]
        whole = self._compute(source)
        if whole is None or (kind == "in" and not whole):
            raise _Stuck
        if kind == "is_subsequence":
            return [item for item in whole if self.style.random() < 0.5]
        if kind == "is_permutation":
            return self.style.rng.sample(whole, len(whole))
        return self.style.pick(whole) if kind == "in" else whole

    def _variant(self, slot: Slot) -> Variant:
        if slot.depth > _MAX_DEPTH:
            raise _Stuck
        tags = list(range(len(slot.constructors)))
        if slot.depth > self.style.size // 2 + 1 or slot.depth > 6:
            # A recursive type must end, so deep down only the constructors with the fewest compound fields are used.
            weights = [
                sum(not isinstance(f.type, IntType | BoolType) for f in c.indexed.values()) for c in slot.constructors
            ]
            tags = [tag for tag in tags if weights[tag] == min(weights)]
        if not tags:
            raise _Stuck
        tag = self.style.pick(tags)
        return Variant(tag, self._value(slot.constructors[tag]))


def link(items: Sequence[int], linked: Linked, style: Style) -> Value:
    """A list of `items`, or a tree of a random shape whose inorder they are."""
    if linked.links == 1:
        value = linked.empty
        for item in reversed(items):
            value = linked.node(item, [value])
        return value
    if not items:
        return linked.empty
    root = style.below(len(items)) if style.ragged or style.negative else len(items) // 2
    return linked.node(items[root], [link(items[:root], linked, style), link(items[root + 1 :], linked, style)])
