"""The constant bounds that a precondition puts on each integer and each length of an input."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple, Self

from aegis.core.inputs.facts import Facts, Inequality
from aegis.core.inputs.places import EACH, Place, Quantity, covering, is_inside, type_at
from aegis.core.spec.syntax import Expr
from aegis.core.types import USIZE, IntType, SeqType, Signature

_ROUNDS = 8
"""How long a chain of inequalities is followed."""


class Interval(NamedTuple):
    """Both ends are included. Where the precondition sets no bound, the end is that of the type."""

    low: int
    high: int


class Bounds:
    """Bounds that hold in every input on which the precondition evaluates to true. They need not be tight."""

    def __init__(self, signature: Signature, precondition: Sequence[Expr]) -> None:
        self.signature = signature
        self.facts = Facts(signature, precondition)
        self._narrowed: dict[Quantity, Interval] = {}
        self._propagate()

    def value(self, *place: str | int) -> Interval:
        """`value("k")`, `value("grid", EACH, EACH)`, `value("edges", EACH, 0)`, `value("root", EACH)`."""
        return self.interval(Quantity(place, False))

    def length(self, *place: str | int) -> Interval:
        """`length("nums")`, `length("grid", EACH)`. For a list or a tree, its number of nodes."""
        return self.interval(Quantity(place, True))

    def alphabet(self, *place: str | int) -> tuple[int, ...] | None:
        """The values allowed at a place, in order, where the precondition lists them."""
        listed = [self.facts.alphabets[wider] for wider in covering(place) if wider in self.facts.alphabets]
        if not listed:
            return None
        low, high = self.value(*place)
        return tuple(x for x in sorted(frozenset.intersection(*listed)) if low <= x <= high)

    def interval(self, quantity: Quantity) -> Interval:
        type_ = type_at(quantity.place, self.signature)
        if not quantity.is_length:
            if not isinstance(type_, IntType):
                raise KeyError(f"there is no integer at {quantity.place}")
            low, high = type_.min, type_.max
        elif isinstance(type_, SeqType) and type_.length is not None:
            low = high = type_.length
        else:
            low, high = 0, USIZE.max
        for place in covering(quantity.place):
            if known := self._narrowed.get(Quantity(place, quantity.is_length)):
                low, high = max(low, known.low), min(high, known.high)
        return Interval(low, high)

    def capped(self, longest: int) -> Self:
        """The bounds of the inputs whose lengths are at most `longest`, or as near to that as they may be."""
        if all(len(inequality.terms) == 1 for inequality in self.facts.inequalities):
            return self
        result = copy(self)
        result._narrowed = dict(self._narrowed)
        for quantity in dict.fromkeys(q for each in self.facts.inequalities for q in each.terms if q.is_length):
            low, high = self.interval(quantity)
            result._narrowed[quantity] = Interval(low, min(high, max(longest, low + longest // 2)))
        result._propagate()
        return result if all(low <= high for low, high in result._narrowed.values()) else self

    def _propagate(self) -> None:
        pending = [inequality for inequality in self.facts.inequalities if not inequality.computed]
        for _ in range(_ROUNDS):
            before = dict(self._narrowed)
            for inequality in pending:
                self._narrow(inequality)
            if before == self._narrowed:
                break
            pending = [each for each in pending if len(each.terms) > 1 or each.scopes]

    def _narrow(self, inequality: Inequality) -> None:
        intervals = {quantity: self.interval(quantity) for quantity in inequality.terms}
        least = {q: factor * intervals[q][factor < 0] for q, factor in inequality.terms.items()}
        for quantity, factor in inequality.terms.items():
            if all(self._speaks_of(quantity.place, scope) for scope in inequality.scopes):
                rest = inequality.constant + sum(least.values()) - least[quantity]
                self._narrowed[quantity] = Interval(*narrow(*intervals[quantity], factor, rest))

    def _speaks_of(self, place: Place, scope: Place) -> bool:
        """A claim about each element of a sequence says nothing of other places while the sequence may be empty."""
        return is_inside(place, (*scope, EACH)) or self.length(*scope).low > 0


def narrow(low: int, high: int, factor: int, rest: int) -> tuple[int, int]:
    """The part of `low..high` in which `factor * x + rest <= 0`."""
    return (low, min(high, -rest // factor)) if factor > 0 else (max(low, -(rest // factor)), high)
