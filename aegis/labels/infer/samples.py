"""A table of traced states, against which candidate bounds are tried."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from math import gcd

from aegis.labels.dialect.syntax import Unsupported
from aegis.labels.infer.facts import Bound, Holds
from aegis.labels.model.slots import ZERO, Linear, Slot, read
from aegis.labels.model.terms import Formula, Junction, Quantifier
from aegis.labels.model.traces import Sample

_MAX_ROWS = 160


class Samples:
    def __init__(self, slots: Sequence[Slot], samples: Sequence[Sample]) -> None:
        distinct = {tuple([sample.spans[slot] for slot in slots]): sample for sample in samples}
        self.slots, self.rows = slots, list(distinct.values())[:: len(distinct) // _MAX_ROWS + 1]
        self._columns: dict[tuple[Slot, int], list[int | None]] = {}

    def _column(self, slot: Slot, sign: int) -> list[int | None]:
        if (slot, sign) not in self._columns:
            spans = (row.spans[slot] for row in self.rows)
            self._columns[slot, sign] = [None if span is None else span[sign > 0] for span in spans]
        return self._columns[slot, sign]

    def can_compute(self, derived: Slot) -> bool:
        """Adds a statement's term to the rows, if it has a value in each."""
        assert derived.derived is not None
        spec, known = derived.derived, dict[tuple[object, ...], object]()
        with suppress(Unsupported):
            for row in self.rows:
                # The rows of one run share their inputs.
                inputs = (id(row.scope[place.root]) for place in spec.variables.values())
                key = (*inputs, *(count.value(row.scope) for count in spec.counts.values()))
                if not isinstance(value := known[key] if key in known else read(derived, row.scope), int):
                    return False
                known[key] = value
                row.spans[derived] = value, value
            return True
        return False

    def most(self, linear: Linear, limit: int | None = None) -> int | None:
        """Its greatest value, or the first past `limit`; None if it never has one."""
        columns = [self._column(slot, 1 if weight > 0 else -1) for slot, weight in linear.terms]
        weights = [weight for _, weight in linear.terms]
        best = None
        for values in zip(*columns, strict=True):
            if None not in values:
                total = linear.constant + sum(map(int.__mul__, weights, values))
                if best is None or total > best:
                    best = total
                    if limit is not None and total > limit:
                        break
        return best

    def holds(self, bound: Bound | Holds) -> bool:
        if isinstance(bound, Holds) or sum(bool(slot.binder) for slot in bound.slots) > 1:
            return all(_truth(bound.formula(row.scope)) for row in self.rows[:: len(self.rows) // 40 + 1])
        return (self.most(bound.linear, 0) or 0) <= 0

    def where(self, guard: Linear) -> "Samples":
        def value(row: Sample) -> int:
            return guard.constant + sum(weight * (row.spans[slot] or (0, 0))[0] for slot, weight in guard.terms)

        return Samples(self.slots, [row for row in self.rows if value(row) <= 0])

    def varies(self, slot: Slot) -> bool:
        return len({*self._column(slot, 1), *self._column(slot, -1)} - {None}) != 1

    def twin(self, slot: Slot, others: Sequence[Slot]) -> Slot | None:
        """One of `others` that always has the slot's value."""
        return next((other for other in others if self._column(other, 1) == self._column(slot, 1)), None)

    def equalities(self, slots: Sequence[Slot]) -> Iterator[Linear]:
        """Sums that are always zero: each slot that is a combination of those before it, by Gaussian elimination."""
        if len(self.rows) < len(slots) + 3:
            return
        basis: list[tuple[int, list[int], Linear]] = [(0, [1] * len(self.rows), Linear((), 1))]
        for slot in slots:
            column, combination = [value or 0 for value in self._column(slot, 1)], ZERO.plus(slot)
            for pivot, vector, known in basis:
                if factor := column[pivot]:
                    common = gcd(factor, vector[pivot])
                    keep, drop = vector[pivot] // common, factor // common
                    column = [keep * a - drop * b for a, b in zip(column, vector, strict=True)]
                    combination = ZERO.plus(combination, keep).plus(known, -drop)
            if any(column):
                basis.append((next(n for n, value in enumerate(column) if value), column, combination))
            else:
                common = gcd(combination.constant, *(weight for _, weight in combination.terms))
                yield Linear(tuple((s, w // common) for s, w in combination.terms), combination.constant // common)

    @cached_property
    def is_thin(self) -> bool:
        """Too few rows to tell a tight bound from a loose one."""
        return len(self.rows) < 4


def _truth(formula: Formula) -> bool:
    match formula:
        case Junction(conjunctive, parts):
            return (all if conjunctive else any)(map(_truth, parts))
        case Quantifier(universal, int(length), body):
            return (all if universal else any)(_truth(body(index)) for index in range(min(length, 64)))
    return bool(formula)
