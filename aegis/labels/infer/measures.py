"""Proposes measures: terms that fall, and stay positive, each time a unit runs again."""

from collections.abc import Iterator
from itertools import combinations

from aegis.labels.model.slots import ZERO, Linear, read
from aegis.labels.model.terms import Formula, Sum, comparisons
from aegis.labels.model.traces import Sample, Trace
from aegis.labels.model.units import Assume, Unit

_MAX_MEASURES = 8
_MAX_OFFSET = 4096


def measures(unit: Unit, trace: Trace) -> list[Linear]:
    """Those that the trace bears out, the likeliest first."""
    falls = {part: [value(part, a) - value(part, b) for a, b in trace.moves] for part in _parts(unit, trace)}
    parts = [part for part, steps in falls.items() if min(steps, default=0) >= 0 and (not steps or any(steps))]
    groups = [(part,) for part in parts] + list(combinations(parts[:8], 2)) + list(combinations(parts[:6], 3))
    found: dict[Linear, None] = {}
    for group in groups:
        if all(map(sum, zip(*(falls[part] for part in group), strict=True))):
            total = ZERO
            for part in group:
                total = total.plus(part)
            offset = max([0, *(1 - value(total, sample) for sample, _ in trace.moves)])
            if offset <= _MAX_OFFSET:
                found[total.plus(offset)] = None
    return list(found)[:_MAX_MEASURES]


def value(linear: Linear, sample: Sample) -> int:
    return linear.constant + sum(weight * (sample.spans[slot] or (0, 0))[0] for slot, weight in linear.terms)


def _parts(unit: Unit, trace: Trace) -> Iterator[Linear]:
    numbers = [slot for slot in unit.before if not slot.binder]
    terms = {slot: read(slot, unit.scope) for slot in numbers}
    named = {next(iter(term.parts)): slot for slot, term in terms.items() if isinstance(term, Sum)}
    changing = list(filter(unit.changes, numbers))
    for step in _leading_to_repeats(unit):
        for room in comparisons(step):
            if all(atom in named for atom in room.parts):
                linear = Linear((), 1 - room.constant)
                for atom, weight in room.parts.items():
                    linear = linear.plus(named[atom], -weight)
                if any(unit.changes(slot) for slot, _ in linear.terms):
                    yield linear
    for slot in changing:
        yield ZERO.plus(slot)
        if slot.is_flag:
            yield Linear(((slot, -1),), 0)
    for slot in changing:
        for limit in numbers:
            if not unit.changes(limit) and not limit.is_flag and not slot.is_flag:
                gap = ZERO.plus(limit).plus(slot, -1)
                if all(value(gap, sample) >= -1 for sample in trace.before):
                    yield gap


def _leading_to_repeats(unit: Unit) -> list[Formula]:
    """The branch conditions on the way to a repeat, those that most repeats pass first."""
    passing = {step: 1 for step, _ in unit.repeats()}
    for step in reversed(unit.steps):
        passing[step] = passing.get(step, 0) + sum(passing[later] for later in step.following.values())
    steps = sorted((step for step in unit.steps if passing[step]), key=lambda step: -passing[step])
    return [step.event.condition for step in steps if isinstance(step.event, Assume)]
