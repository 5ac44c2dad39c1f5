"""The forms that candidate invariants take: one function each. Only those that the traces bear out are proposed."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, permutations, product

from aegis.labels.infer.facts import Bound
from aegis.labels.infer.ranges import Box
from aegis.labels.infer.samples import Samples
from aegis.labels.model.slots import ZERO, Linear, Slot
from aegis.labels.model.units import RESULT, Unit

_SIGNS = (1, -1)
_MAX_IN_TRIPLES = 8


@dataclass
class Site:
    """The start of a unit's iterations, or its end."""

    unit: Unit
    samples: Samples
    is_end: bool
    clock: Linear | None
    """How many iterations are done."""
    outer_clocks: Sequence[Linear]
    constants: Sequence[int]
    """Of the code and the precondition, in order."""
    claimed: Sequence[tuple[int, Linear]]
    """What statements ask: the sign of a number in the result, and a term that this sums with to at most zero."""

    is_generous: bool = False
    """Whether to propose bounds that the traces do not come near."""

    def is_new(self, slot: Slot) -> bool:
        return slot.root == RESULT if self.is_end else self.unit.changes(slot)

    @cached_property
    def subjects(self) -> list[Slot]:
        """What a fact here may be about."""
        return [slot for slot in self.samples.slots if self.is_new(slot) or not self.is_end]

    @cached_property
    def numbers(self) -> list[Slot]:
        """The single numbers that may vary. Of unchanging ones that are always equal, only the first."""
        found: list[Slot] = []
        for slot in self.samples.slots:
            fixed = [other for other in found if not self.is_new(other)]
            is_distinct = self.is_new(slot) or self.samples.is_thin or not self.samples.twin(slot, fixed)
            if not slot.binder and not slot.is_flag and slot not in self.unit.literals and is_distinct:
                found.append(slot)
        return found

    def tight(self, linear: Linear, reach: int = 2) -> Iterator[Linear]:
        """`linear ≤ c`, for the small `c` that the traces come up to, and for 0 if that is weaker."""
        most = self.samples.most(linear, reach)
        if most is None or (self.samples.is_thin and most <= reach):
            yield from (linear.plus(-limit) for limit in (-1, 0) if most is None or most <= limit)
        elif -reach <= most <= reach:
            yield from (linear.plus(-limit) for limit in range(most, max(most, 0) + 1 + self.is_generous))
        elif self.is_generous and most < 0 and reach > 1:
            yield linear


def _single(sign: int, slot: Slot) -> Linear:
    return Linear(((slot, sign),))


def _thresholds(site: Site) -> Iterator[Linear]:
    """`x ≤ c`, for the constants of the program that are nearest above what `x` reaches."""
    for slot, sign in product(site.subjects, _SIGNS):
        ordered = sorted({sign * constant for constant in site.constants})
        most, limit = site.samples.most(_single(sign, slot)), slot.high if sign > 0 else -slot.low
        at = bisect_left(ordered, -1 if most is None else most)
        exact = [most] if most is not None and not site.samples.varies(slot) else []
        zero = [0] if (most or 0) <= 0 else []
        yield from (_single(sign, slot).plus(-c) for c in [*exact, *ordered[at : at + 2], *zero] if c < limit)


def _pairs(site: Site) -> Iterator[Linear]:
    """`x ≤ y + c` and `-x ≤ y + c`, where `x` may be each element of a sequence."""
    for slot in site.samples.slots:
        if slot not in site.numbers and not slot.binder:
            if twin := not site.is_end and not slot.is_flag and site.samples.twin(slot, site.numbers):
                yield from (_single(sign, slot).plus(twin, -sign) for sign in _SIGNS)
            continue
        is_negative = (site.samples.most(_single(-1, slot)) or 0) > 1
        for other in site.numbers if not slot.is_flag else ():
            if other != slot and (not site.is_end or site.is_new(slot) or site.is_new(other)):
                for sign in _SIGNS if slot.binder else (1,):
                    apart = sum(site.samples.most(_single(*part)) or 0 for part in ((sign, slot), (-sign, other)))
                    tight = site.tight(_single(sign, slot).plus(other, -sign))
                    yield from (linear for linear in tight if not slot.binder or apart + linear.constant > 0)
                if is_negative:
                    yield from site.tight(_single(-1, slot).plus(other, -1), reach=1)


def _siblings(site: Site) -> Iterator[Linear]:
    """`x.a ≤ x.b` and `x.a < x.b`, for each element `x`."""
    for a, b in permutations([slot for slot in site.subjects if slot.binder and slot.path[-1] != "#"], 2):
        if a.binder == b.binder and (a.low, a.high) == (b.low, b.high):
            yield from (_single(1, a).plus(b, -1).plus(gap) for gap in (0, 1))


def _triples(site: Site) -> Iterator[Linear]:
    """`x + y ≤ z + c` and its converse, unless a pair and a range say as much."""
    chosen = sorted(site.numbers, key=lambda slot: (not site.is_new(slot), slot.root in site.unit.ghosts))
    chosen = [] if site.samples.is_thin else chosen[:_MAX_IN_TRIPLES]
    most = {(sign, a): site.samples.most(_single(sign, a)) or 0 for sign in _SIGNS for a in chosen}
    gaps = {(a, b): site.samples.most(_single(1, a).plus(b, -1)) or 0 for a, b in permutations(chosen, 2)}
    for (x, y), z, sign in product(combinations(chosen, 2), chosen, _SIGNS):
        if z not in (x, y) and (not site.is_end or any(map(site.is_new, (x, y, z)))):
            implied = min(gaps[(a, z) if sign > 0 else (z, a)] + most[sign, b] for a, b in ((x, y), (y, x)))
            linear = _single(sign, x).plus(y, sign).plus(z, -sign)
            if (reached := site.samples.most(linear, 1)) is not None and -1 <= reached < min(implied, 2):
                yield linear.plus(-reached)


def _equalities(site: Site) -> Iterator[Linear]:
    """Any small linear equation."""
    flags = [slot for slot in site.samples.slots if slot.is_flag and not slot.binder and site.samples.varies(slot)]
    for zero in site.samples.equalities(sorted(site.numbers + flags, key=site.is_new)):
        if len(zero.terms) <= 5 and (not site.is_end or any(site.is_new(slot) for slot, _ in zero.terms)):
            yield from (zero, ZERO.plus(zero, -1))


def _counters(site: Site) -> Iterator[Linear]:
    """`x` has moved from its start by at most the number of iterations."""
    if site.clock is None:
        return
    starts = list(dict.fromkeys(site.unit.starts.values()))
    for slot, sign in product(filter(site.is_new, site.numbers), _SIGNS):
        for start in starts if site.is_end else [site.unit.starts.get(slot, ZERO)]:
            if not any(other.binder for other, _ in start.terms):
                yield from site.tight(_single(sign, slot).plus(start, -sign).plus(site.clock, -1), reach=0)


def _claimed(site: Site) -> Iterator[Linear]:
    """A statement's bound, on any slot; and if it is a multiple of an input, that multiple of any number."""
    for (sign, limit), slot in product(site.claimed, site.subjects):
        if slot.is_flag or slot in dict(limit.terms):
            continue
        yield limit.plus(slot, sign)
        if len(limit.terms) == 1 and abs(rate := limit.terms[0][1]) > 1:
            counts = [ZERO.plus(other) for other in site.numbers if other != slot and other.low == 0]
            for count, extra in product([*counts, *([site.clock] if site.clock else [])], (0, 1)):
                yield ZERO.plus(count.plus(extra), rate).plus(limit.constant).plus(slot, sign)


_TEMPLATES: tuple[Callable[[Site], Iterator[Linear]], ...] = (_pairs, _siblings, _triples, _equalities, _counters)


def _borne_out(site: Site, linears: Iterator[Linear]) -> list[Bound]:
    bounds = dict.fromkeys(Bound(linear.reduced()) for linear in linears if not linear.is_never_positive)
    return [bound for bound in bounds if site.samples.holds(bound)]


def relations(site: Site) -> list[Bound]:
    """What relates one slot to another."""
    return _borne_out(site, (linear for template in _TEMPLATES for linear in template(site)))


def limits(site: Site) -> list[Bound]:
    return _borne_out(site, _thresholds(site)) + _borne_out(site, _claimed(site))


def guards(site: Site) -> list[tuple[Linear, bool]]:
    """That a flag has one value, or that an iteration is done; and whether to look for relations under it."""
    flags = [slot for slot in site.samples.slots if slot.is_flag and not slot.binder and site.samples.varies(slot)]
    found = [(guard, True) for slot in flags[:3] for guard in (ZERO.plus(slot), Linear(((slot, -1),), 1))]
    for slot in list(filter(site.is_new, site.numbers))[:3] if site.is_generous else ():
        # A count that is still 0, or a position that is still -1, often means that nothing is found yet.
        if (below := site.samples.most(_single(-1, slot))) in (0, 1):
            found.append((_single(-1, slot).plus(1 - (below or 0)), True))
    if site.clock and site.clock.terms and not site.is_end:
        found.append((Linear((), 1).plus(site.clock, -1), False))
    return found


def guarded(site: Site) -> Iterator[Bound]:
    """What holds only under a guard."""
    for guard, has_relations in guards(site):
        inner = replace(site, samples=site.samples.where(guard), is_generous=False)
        if len(inner.samples.rows) > 1:
            found = limits(inner) + (_borne_out(inner, _pairs(inner)) if has_relations else [])
            for bound in found:
                if not site.samples.holds(bound) and not set(bound.slots) <= set(dict(guard.terms)):
                    yield Bound(bound.linear, guard)


def magnitudes(site: Site, box: Box, slacks: Sequence[Linear]) -> list[Bound]:
    """`x ≤ limit`, and `x ≤ limit - slack`, where a slack is the growth that loops have still to add."""

    def linears() -> Iterator[Linear]:
        for slot, sign in product(site.subjects, _SIGNS):
            span = box[slot]
            if span and (limit := sign * span[sign > 0]) < (slot.high if sign > 0 else -slot.low):
                bound = _single(sign, slot).plus(-limit)
                yield bound
                for slack in slacks:
                    if slot not in dict(slack.terms) and limit >= slack.constant // 2 > 0:
                        yield bound.plus(slack)

    return _borne_out(site, linears())
