"""Guesses how large each slot gets, and how fast it grows: a loop runs on intervals, and is extrapolated."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from aegis.labels.dialect.syntax import Unsupported
from aegis.labels.infer.facts import Bound, Hint
from aegis.labels.infer.ranges import ANY, Box, Ranges, Span, join, join_boxes, meet, tightened
from aegis.labels.model.machine import Scope
from aegis.labels.model.slots import Linear, Slot, read
from aegis.labels.model.terms import Formula, Operation, Term, atoms
from aegis.labels.model.units import RESULT, Assume, Call, Check, Return, Step, Unit

Side = tuple[Slot, int]
"""A slot's upper end (1) or lower end (-1)."""

_MAX_STEPS = 150_000
_ROUNDS = 4


@dataclass
class Known:
    """What the guess starts from, for one unit."""

    before: Sequence[Bound]
    after: Sequence[Bound]
    measure: Linear | None
    overshoot: int
    """How far below zero the measure can end."""


@dataclass
class Guess:
    before: Box | None = None
    after: Box | None = None
    rates: dict[tuple[int, int], None] = field(default_factory=dict)
    """Something grows by at most the first number, each of at most the second number of times."""
    hints: dict[Hint, None] = field(default_factory=dict)


def guess(root: Unit, precondition: Formula, known: Mapping[Unit, Known], ceilings: Sequence[int]) -> dict[Unit, Guess]:
    """`ceilings` are numbers at which fast growth may stop, such as moduli."""
    analysis, ranges = _Analysis(known, ceilings), Ranges({})
    for _ in range(3):
        ranges.assume(precondition)
    analysis.walk(root, analysis.box(root.before, root.scope, root.steps[0], ranges), None, record=True)
    return analysis.guesses


def _end(span: Span | None, sign: int) -> int | None:
    return None if span is None else span[1] if sign > 0 else -span[0]


def _with_end(span: Span | None, sign: int, end: int) -> Span:
    low, high = span or (sign * end, sign * end)
    return (min(low, end), end) if sign > 0 else (-end, max(high, -end))


def _whole(slots: Sequence[Slot]) -> Box:
    return {slot: (slot.low, slot.high) for slot in slots}


def _is_wide(slot: Slot, span: Span | None, sign: int) -> bool:
    """Whether this end is so near its type's that nothing seems to bound it."""
    limit = slot.high if sign > 0 else -slot.low
    return limit > 0xFFFF and (_end(span, sign) or 0) >= limit // 16


class _Analysis:
    def __init__(self, known: Mapping[Unit, Known], ceilings: Sequence[int]) -> None:
        self.known, self.ceilings = known, ceilings
        self.guesses = {unit: Guess() for unit in known}
        self.steps = 0
        self._terms: dict[tuple[Step, int], list[Term | None]] = {}
        self._results: dict[tuple[object, ...], Box | None] = {}

    def box(self, slots: Sequence[Slot], scope: Scope, step: Step, ranges: Ranges) -> Box:
        if (key := (step, id(slots))) not in self._terms:
            self._terms[key] = [read(slot, scope, (ANY,) * 4) for slot in slots]
        return {
            slot: meet(ranges.span(term), (slot.low, slot.high))
            for slot, term in zip(slots, self._terms[key], strict=True)
        }

    def walk(self, unit: Unit, box: Box, own: Box | None, record: bool = False) -> tuple[Box | None, Box | None]:
        """With what the unit runs again, and what it returns, if it starts in `box` and its own calls return `own`."""
        again = returned = None
        pending = [(unit.steps[0], Ranges({slot.key: span for slot, span in box.items()}))]
        while pending:
            step, ranges = pending.pop()
            self.steps += 1
            if self.steps > _MAX_STEPS:
                raise Unsupported("loops nested too deeply")
            match step.event:
                case Assume(condition) | Check(condition):
                    if record:
                        self._note_hints(unit, [condition], ranges)
                    if not ranges.assume(condition):
                        continue
                case Call(callee, scope, name):
                    entry = self.box(callee.before, scope, step, ranges)
                    again = join_boxes(again, entry) if callee is unit else again
                    if (result := own if callee is unit else self._result(callee, entry, record)) is None:
                        continue
                    ranges.cells |= {name + s.key[len(RESULT) :]: v for s, v in result.items() if s.root == RESULT}
                case Return(scope):
                    returned = join_boxes(returned, self.box(unit.after, scope, step, ranges))
                case event:
                    again = join_boxes(again, self.box(unit.before, event.scope, step, ranges))
            if record and not isinstance(step.event, Assume | Check):
                self._note_hints(
                    unit, [t for (at, _), terms in self._terms.items() if at is step for t in terms], ranges
                )
            following = list(step.following.values())
            pending += [(later, ranges.copy()) for later in following[1:]] + [
                (later, ranges) for later in following[:1]
            ]
        return again, returned

    def _result(self, unit: Unit, entry: Box, record: bool) -> Box | None:
        key = (unit, *entry.values())
        if record or key not in self._results:
            rates: dict[tuple[int, int], None] = {}
            box, count = self._states(unit, entry, rates) if self.known[unit].measure else (entry, 0)
            own = self._own_results(unit, box, count, rates) if unit.definition.recursive else None
            returned = self.walk(unit, box, own, record)[1]
            self._results[key] = returned = own or (returned and tightened(returned, self.known[unit].after))
            if record:
                found = self.guesses[unit]
                found.before, found.after = join_boxes(found.before, box), join_boxes(found.after, returned)
                found.rates |= rates
        return self._results[key]

    def _states(self, unit: Unit, entry: Box, rates: dict[tuple[int, int], None]) -> tuple[Box, int]:
        """A box for all the states that follow `entry`, and how many repeats there can be."""
        known, changing = self.known[unit], list(filter(unit.changes, unit.before))
        assert known.measure is not None
        ends = (abs(weight) * (_end(entry[slot], weight) or 0) for slot, weight in known.measure.terms)
        count = max(known.measure.constant + sum(ends), 0) + known.overshoot

        def after(box: Box) -> Box:
            own = tightened(_whole(unit.after) | box, known.after) if unit.definition.recursive else None
            again = self.walk(unit, box, own)[0] or entry
            return entry | {slot: join(entry[slot], again[slot]) for slot in changing}

        box = tightened(entry | _whole(changing), known.before)
        box = _met(box, tightened(after(box), known.before))
        wide = [(slot, sign) for slot in changing for sign in (1, -1) if _is_wide(slot, box[slot], sign)]
        growing: dict[Side, tuple[int, int]] = {}
        for _ in range(3):
            if not wide:
                break
            history = [_mixed(box, entry, wide)]
            while len(history) <= _ROUNDS and history[-2:-1] != history[-1:]:
                history.append(_mixed(box, join_boxes(history[-1], after(history[-1])) or entry, wide))
            trends = {side: _trend([_end(past[side[0]], side[1]) for past in history]) for side in wide}
            found = {side: trend for side, trend in trends.items() if trend and trend[1]}
            if not found:
                fast = [side for side in wide if not trends[side]]
                for ceiling in self.ceilings if fast else ():
                    trial = _extrapolated(history[-1], dict.fromkeys(fast, (ceiling, 0)), 0)
                    reached = after(trial)
                    if all((_end(reached[slot], sign) or 0) <= ceiling for slot, sign in fast):
                        history.append(reached)
                        fast = []
                        break
                box = _mixed(box, history[-1], [side for side in wide if side not in fast])
                break
            growing |= found
            box = _extrapolated(box, found, count)
            wide = [side for side in wide if side not in found]
        for _ in range(2 if growing else 0):
            # A branch that only large values take may grow faster.
            reached = after(box)
            faster = {
                (slot, sign): (base, step)
                for (slot, sign), (base, rate) in growing.items()
                if (step := (_end(reached[slot], sign) or 0) - base - rate * count) > rate
            }
            if not faster:
                box = _met(box, reached)
                break
            growing |= faster
            box = _extrapolated(box, faster, count)
        rates |= dict.fromkeys((rate, count) for _, rate in growing.values())
        return box, count

    def _own_results(self, unit: Unit, box: Box, count: int, rates: dict[tuple[int, int], None]) -> Box | None:
        """What a recursive function returns. Each number is taken to grow by a constant with its measure."""
        if (base := self.walk(unit, box, None)[1]) is None:
            return None
        limit, result = tightened(_whole(unit.after) | box, self.known[unit].after), dict(base)
        for slot, sign in 2 * [(slot, sign) for slot in unit.after if slot.root == RESULT for sign in (1, -1)]:
            ends = [_end(base[slot], sign)]
            for _ in range(2):
                trial = None if ends[-1] is None else _with_end(result[slot], sign, ends[-1])
                reached = (self.walk(unit, box, result | {slot: trial})[1] or base)[slot]
                ends.append(_end(join(trial, reached), sign))
                result[slot] = None if ends[-1] is None else _with_end(result[slot] or reached, sign, ends[-1])
            if ends[1] is not None and ends[2] is not None and ends[2] > ends[1]:
                start = ends[1] if ends[0] is None else ends[0]
                rate = ends[1] - start or ends[2] - ends[1]
                result[slot] = meet(_with_end(result[slot], sign, start + rate * count), limit[slot])
                rates[rate, count] = None
        return result

    def _note_hints(self, unit: Unit, items: Sequence[Formula | Term | None], ranges: Ranges) -> None:
        for atom in (atom for item in items if item is not None for atom in atoms(item, ANY)):
            if isinstance(atom, Operation) and atom.name in ("*", "|", "^", "2**"):
                a, b = ranges.span(atom.args[0]), ranges.span(atom.args[-1])
                if a and b and max(map(abs, a + b)) < 1 << 64:
                    if atom.name == "*":
                        hint = Hint("mul_within", a + b)
                    elif atom.name == "2**":
                        hint = Hint("pow_at_most", (min(max(a[1], 0), 128),))
                    else:
                        hint = Hint("bits_below", (max(a[1], b[1]).bit_length(),))
                    self.guesses[unit].hints[hint] = None


def _met(box: Box, other: Box) -> Box:
    return {slot: meet(span, other[slot]) or other[slot] for slot, span in box.items()}


def _mixed(box: Box, other: Box, sides: Sequence[Side]) -> Box:
    """`box`, with the ends of `other` on `sides`."""
    mixed = dict(box)
    for slot, sign in sides:
        end = _end(other[slot], sign)
        mixed[slot] = None if end is None else _with_end(mixed[slot], sign, end)
    return mixed


def _trend(ends: Sequence[int | None]) -> tuple[int, int] | None:
    """A base and a rate that bound the numbers and, it seems, those to come; None if they speed up."""
    points = [(time, end) for time, end in enumerate(ends) if end is not None]
    steps = [b - a for (_, a), (_, b) in pairwise(points)]
    if len(ends) <= _ROUNDS or len(steps) < 3:
        return (points[-1][1] if points else 0), 0
    if steps[-1] > steps[-3] and steps[-1] > steps[-2] > 0:
        return None
    rate = max(steps[-2:])
    return max(end - rate * time for time, end in points), rate


def _extrapolated(box: Box, trends: Mapping[Side, tuple[int, int]], count: int) -> Box:
    box = dict(box)
    for (slot, sign), (base, rate) in trends.items():
        box[slot] = meet(_with_end(box[slot], sign, base + rate * count), (slot.low, slot.high))
    return box
