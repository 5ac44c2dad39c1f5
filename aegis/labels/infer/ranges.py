"""Interval arithmetic over terms. It only guesses constants for z3 to check, so it need not be sound."""

from __future__ import annotations

from collections.abc import Iterable

from aegis.labels.infer.facts import Bound
from aegis.labels.model.slots import Slot
from aegis.labels.model.terms import (
    AtMostZero,
    Atom,
    Cell,
    Formula,
    Junction,
    Operation,
    Quantifier,
    Sum,
    Term,
    negate,
    unknown,
)

Span = tuple[int, int]
Box = dict[Slot, Span | None]
"""None stands for no value: the elements of an empty sequence."""

HUGE = 1 << 300
ANY = unknown("any index")
"""An index that stands for each element."""


def join(a: Span | None, b: Span | None) -> Span | None:
    return (min(a[0], b[0]), max(a[1], b[1])) if a and b else a or b


def meet(a: Span | None, b: Span | None) -> Span | None:
    if not (a and b):
        return None
    low, high = max(a[0], b[0]), min(a[1], b[1])
    return (low, high) if low <= high else None


def join_boxes(a: Box | None, b: Box | None) -> Box | None:
    return {slot: join(span, b[slot]) for slot, span in a.items()} if a is not None and b is not None else a or b


def tightened(box: Box, bounds: Iterable[Bound]) -> Box:
    box = dict(box)
    for linear, _ in 2 * [bound for bound in bounds if not bound.guard and all(slot in box for slot in bound.slots)]:
        spans = [box[slot] for slot, _ in linear.terms]
        least = [weight * span[weight < 0] for (_, weight), span in zip(linear.terms, spans, strict=True) if span]
        if len(least) == len(spans):
            room = -linear.constant - sum(least)
            depth = max(len(slot.binder) for slot, _ in linear.terms)
            for (slot, weight), span in zip(linear.terms, spans, strict=True):
                # What holds of each element says nothing of the other terms if there is none.
                if span and len(slot.binder) == depth and 0 <= room // abs(weight) < span[1] - span[0]:
                    width = room // abs(weight)
                    box[slot] = (span[0], span[0] + width) if weight > 0 else (span[1] - width, span[1])
    return box


class Ranges:
    """What is known on one path: of each slot's cells, and of terms that a condition spoke of."""

    def __init__(self, cells: dict[str, Span | None], terms: dict[object, Span] | None = None) -> None:
        self.cells, self.terms = cells, terms or {}

    def copy(self) -> Ranges:
        return Ranges(dict(self.cells), dict(self.terms))

    def span(self, term: Term | None) -> Span | None:
        if not isinstance(term, Sum):
            return None if term is None else (term, term)
        low = high = 0
        for atom, weight in term.parts.items():
            if not (span := self._atom(atom)):
                return None
            low, high = low + weight * span[weight < 0], high + weight * span[weight > 0]
        if len(term.parts) > 1 and (known := self.terms.get(frozenset(term.parts.items()))):
            low, high = meet((low, high), known) or (low, high)
        return low + term.constant, high + term.constant

    def assume(self, formula: Formula, everywhere: bool = False) -> bool:
        """False if the formula cannot hold."""
        match formula:
            case AtMostZero(term):
                return self._at_most_zero(term, everywhere)
            case Junction(True, parts):
                return all(self.assume(part, everywhere) for part in parts)
            case Junction(False, parts) if not everywhere:
                possible = [part for part in parts if self.copy().assume(part)]
                return self.assume(possible[0]) if len(possible) == 1 else bool(possible)
            case Quantifier(True, _, body):
                self.assume(body(ANY), everywhere=True)
        return formula is not False

    def _at_most_zero(self, term: Sum, everywhere: bool) -> bool:
        if not (whole := self.span(term)) or whole[0] > 0:
            return False
        if whole[1] <= 0:
            return True
        spans = [self._atom(atom) or (0, 0) for atom in term.parts]
        room = -term.constant - sum(w * span[w < 0] for w, span in zip(term.parts.values(), spans, strict=True))
        for (atom, weight), (low, high) in zip(term.parts.items(), spans, strict=True):
            if (width := room // abs(weight)) < high - low:
                narrowed = (low, low + width) if weight > 0 else (high - width, high)
                if isinstance(atom, Cell) and (key := _key(atom)) and (ANY in atom.indices) == everywhere:
                    self.cells[key] = narrowed
                elif not everywhere:
                    self.terms[atom] = narrowed
        if len(spans) > 1 and not everywhere:
            low, high = whole[0] - term.constant, -term.constant
            self.terms[frozenset(term.parts.items())] = low, high
            self.terms[frozenset((atom, -weight) for atom, weight in term.parts.items())] = -high, -low
        return True

    def _atom(self, atom: Atom) -> Span | None:
        if type(atom) is Cell and not atom.indices and atom.name in self.cells:
            return self.cells[atom.name]
        if known := self.terms.get(atom):
            return known
        if isinstance(atom, Operation):
            return self._operation(atom)
        span = self.cells.get(atom.name, (-HUGE if atom.low is None else atom.low, atom.high or HUGE))
        return meet(span, self.cells.get(_key(atom) or atom.name, span))

    def _operation(self, operation: Operation) -> Span | None:
        if operation.name == "if":
            condition, then, otherwise = operation.args
            yes, no = self.copy(), self.copy()
            return join(
                yes.span(then) if yes.assume(condition) else None,
                no.span(otherwise) if no.assume(negate(condition)) else None,
            )
        if operation.name == "fold":
            return -HUGE, HUGE
        spans = [span for arg in operation.args if (span := self.span(arg))]
        return _span(operation, *spans) if len(spans) == len(operation.args) else None


def _key(cell: Cell) -> str | None:
    """As `Slot.key`, if the cell is all of a slot."""
    if any(isinstance(index, Sum) and index != ANY for index in cell.indices):
        return None
    return cell.name + "".join(f"@{index}" for index in cell.indices if isinstance(index, int))


def _span(operation: Operation, a: Span, b: Span = (0, 0), c: Span = (0, 0)) -> Span:
    size = max(-a[0], a[1])
    match operation.name:
        case "*":
            corners = [x * y for x in a for y in b]
            least = max(min(corners), 0) if operation.args[0] == operation.args[1] else min(corners)
            return max(least, -HUGE), min(max(corners), HUGE)
        case "/" if b[0] > 0:
            return -(-a[0] // b[0]) if a[0] < 0 else a[0] // b[1], a[1] // b[0] if a[1] > 0 else -(-a[1] // b[1])
        case "/":
            return 0 if min(a[0], b[0]) >= 0 else -size, size
        case "%":
            most = max(-b[0], b[1], 1) - 1
            return max(min(a[0], 0), -most), min(max(a[1], 0), most)
        case "&" if max(a[0], b[0]) >= 0:
            return 0, min(span[1] for span in (a, b) if span[0] >= 0)
        case "|" | "^" if min(a[0], b[0]) >= 0:
            return 0, (1 << max(a[1], b[1]).bit_length()) - 1
        case ">>" if a[0] >= 0:
            return 0, a[1]
        case "2**":
            return 1, 1 << min(max(a[1], 0), 300)
        case "ones":
            return 0, b[0]
        case "wrap":
            return a if b[0] <= a[0] and a[1] <= c[0] else (b[0], c[0])
    return -HUGE, HUGE
