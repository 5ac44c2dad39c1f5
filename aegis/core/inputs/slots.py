"""Gathers, for each part of an input, the facts that bear on it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property, lru_cache

from aegis.core.inputs.bounds import Bounds, Interval
from aegis.core.inputs.facts import Computed, Inequality
from aegis.core.inputs.places import EACH, Place, Quantity, covering, element_type, is_inside
from aegis.core.linked import as_linked
from aegis.core.spec.evaluate import evaluator
from aegis.core.spec.parse import conjunction
from aegis.core.spec.syntax import TRUE, Expr, free_variables
from aegis.core.types import IntType, Signature, TupleType, Type
from aegis.core.values import Input


class Plan:
    """The order in which to draw the parameters, and what to test after each."""

    def __init__(self, signature: Signature, precondition: Sequence[Expr]) -> None:
        self.signature = signature
        self.bounds = Bounds(signature, precondition)
        self.facts = facts = self.bounds.facts
        self.dynamic = [each for each in facts.inequalities if each.computed or len(each.terms) > 1]
        self.order = self._order()
        self.slots = [Slot(self, (parameter.name,), parameter.type) for parameter in signature.parameters]
        due: dict[str, list[Expr]] = {name: [] for name in self.order}
        for conjunct in facts.conjuncts if self.order else ():
            due[max(free_variables(conjunct), key=self.order.index, default=self.order[0])].append(conjunct)
        self.steps = [
            (facts.names.index(name), evaluator(conjunction(tests or [TRUE]), facts.names))
            for name, tests in due.items()
        ]
        self._capped: dict[int, Bounds] = {}
        self._whole = evaluator(conjunction(facts.conjuncts or [TRUE]), facts.names)

    def holds(self, arguments: Input) -> bool | None:
        """None where `evaluate` cannot tell."""
        verdict = self._whole(*arguments)
        return None if verdict is None else bool(verdict)

    def capped(self, longest: int) -> Bounds:
        if longest not in self._capped:
            self._capped[longest] = self.bounds.capped(longest)
        return self._capped[longest]

    def _order(self) -> list[str]:
        """Integers first, as they often size the rest, but each parameter after those that it is computed from."""
        needs: dict[str | int, set[str]] = {name: set() for name in self.facts.names}
        for inequality in self.dynamic:
            for quantity in inequality.terms if inequality.computed else ():
                needs[quantity.place[0]] |= inequality.computed.needs if inequality.computed else set()
        for place, derivations in self.facts.derivations.items():
            needs[place[0]].update(*(source.needs for _, source in derivations))
        waiting = [p.name for p in sorted(self.signature.parameters, key=lambda p: not isinstance(p.type, IntType))]
        order: list[str] = []
        while waiting:
            order.append(next((name for name in waiting if needs[name] <= {*order, name}), waiting[0]))
            waiting.remove(order[-1])
        return order


@lru_cache(maxsize=16)
def plan(signature: Signature, precondition: tuple[Expr, ...]) -> Plan:
    return Plan(signature, precondition)


class Slot:
    """One part of an input. Inside an option, a struct or an enum, `place` is empty and no fact applies."""

    def __init__(self, plan: Plan, place: Place, type_: Type) -> None:
        self.plan, self.place, self.type = plan, place, type_
        self.linked = as_linked(type_, plan.signature)
        self.element_type = element_type(type_, plan.signature)
        self.depth = max(len(place) - 1, 0)
        facts, places = plan.facts, list(covering(place)) if place else []
        self._earlier = set(plan.order[: plan.order.index(str(place[0]))] if place else ())
        self.quantities = [Quantity(wider, self.element_type is not None) for wider in places]
        self.alphabet = plan.bounds.alphabet(*place) if place and isinstance(type_, IntType) else None
        self.shapes = {shape for wider in places for shape in facts.shapes.get(wider, ())}
        self.tests = [test for wider in places for test in facts.tests.get(wider, ()) if self._ready(test)]
        self.derivations = [d for wider in places for d in facts.derivations.get(wider, ()) if self._ready(d[1])]
        self.limits = [limit for inequality in plan.dynamic if (limit := self._limit(inequality))]
        """Inequalities with other parts: this part's coefficient in each, and the rest of it."""
        mentioned = dict.fromkeys(quantity for inequality in plan.dynamic for quantity in inequality.terms)
        self.remembered = [quantity for quantity in self.quantities if quantity in mentioned]
        self.forgotten = [q for q in mentioned if any(is_inside(q.place, wider) for wider in places)]
        self._indices = {p[-1] for p in facts.fixed if p[:-1] in places and isinstance(p[-1], int)}
        self._intervals: dict[Bounds, Interval] = {}

    def _ready(self, computed: Computed | None) -> bool:
        return computed is None or computed.needs <= self._earlier

    def _limit(self, inequality: Inequality) -> tuple[int, Inequality] | None:
        factor = sum(inequality.terms.get(quantity, 0) for quantity in self.quantities)
        if not factor or not self._ready(inequality.computed):
            return None
        others = {q: scale for q, scale in inequality.terms.items() if q not in self.quantities}
        return factor, inequality._replace(terms=others)

    def interval(self, bounds: Bounds) -> Interval:
        """The constant bounds of this integer, or of this sequence's length."""
        if bounds not in self._intervals:
            if self.place:
                self._intervals[bounds] = bounds.interval(self.quantities[0])
            elif isinstance(self.type, IntType):
                self._intervals[bounds] = Interval(self.type.min, self.type.max)
            else:
                fixed = getattr(self.type, "length", None)
                self._intervals[bounds] = Interval(0, 1 << 64) if fixed is None else Interval(fixed, fixed)
        return self._intervals[bounds]

    @cached_property
    def bounded(self) -> bool:
        """Whether the precondition bounds this integer above, so that a program must cope with its whole range."""
        return isinstance(self.type, IntType) and self.interval(self.plan.bounds).high < self.type.max

    @cached_property
    def element(self) -> Slot:
        assert self.element_type is not None
        return self._child(EACH, self.element_type)

    @cached_property
    def indexed(self) -> dict[int, Slot]:
        """The items of a tuple, or the elements that the precondition names by index."""
        if isinstance(self.type, TupleType):
            return {index: self._child(index, item) for index, item in enumerate(self.type.items)}
        return {index: self._child(index, self.element.type) for index in sorted(self._indices)}

    @cached_property
    def constructors(self) -> list[Slot]:
        """The fields of each constructor of an option, a struct or an enum, as a tuple."""
        constructors = self.plan.signature.constructors(self.type)  # type: ignore[arg-type]
        slots = [Slot(self.plan, (), TupleType(constructor.fields)) for constructor in constructors]
        for slot in slots:
            slot.depth = self.depth
        return slots

    @cached_property
    def uniform(self) -> bool:
        """Whether this is a sequence of integers that can all be drawn from one range."""
        element = self.element
        by_index = any(limit.computed and limit.computed.indexed for _, limit in element.limits)
        special = self.indexed or element.tests or element.derivations or by_index
        return isinstance(element.type, IntType) and not special

    def _child(self, step: str | int, type_: Type) -> Slot:
        child = Slot(self.plan, (*self.place, step) if self.place else (), type_)
        child.depth = self.depth + 1
        return child
