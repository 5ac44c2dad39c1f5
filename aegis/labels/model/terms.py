"""Integer terms and formulas. A known number is an `int` and a known truth a `bool`, so one code runs on both."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

from aegis.labels.dialect.syntax import Unsupported


class Cell(NamedTuple):
    """An unknown between `low` and `high`, or an element of an unknown sequence."""

    name: str
    low: int | None
    high: int | None
    indices: tuple[Term, ...] = ()


class Operation(NamedTuple):
    """What is not linear: a row of `operations.OPERATIONS`, `if`, which starts with a formula, or `fold`."""

    name: str
    args: tuple[Any, ...]


Atom: TypeAlias = Cell | Operation


class Sum:
    """A linear combination of at least one atom."""

    __slots__ = ("_hash", "constant", "parts")

    def __init__(self, parts: dict[Atom, int], constant: int = 0) -> None:
        self.parts, self.constant = parts, constant
        self._hash: int | None = None

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash((frozenset(self.parts.items()), self.constant))
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sum) and self.constant == other.constant and self.parts == other.parts

    def __add__(self, other: Term) -> Term:
        if isinstance(other, int):
            return Sum(self.parts, self.constant + other) if other else self
        parts = dict(self.parts)
        for atom, weight in other.parts.items():
            if total := parts.get(atom, 0) + weight:
                parts[atom] = total
            else:
                del parts[atom]
        return Sum(parts, self.constant + other.constant) if parts else self.constant + other.constant

    def __mul__(self, other: Term) -> Term:
        if isinstance(other, Sum):
            return apply("*", self, other)
        if other in (0, 1):
            return self if other else 0
        return Sum({atom: weight * other for atom, weight in self.parts.items()}, self.constant * other)

    def __neg__(self) -> Term:
        return self * -1

    def __sub__(self, other: Term) -> Term:
        return self + -other

    def __rsub__(self, other: int) -> Term:
        return -self + other

    __radd__ = __add__
    __rmul__ = __mul__


Term: TypeAlias = int | Sum


class AtMostZero(NamedTuple):
    term: Sum


class Junction(NamedTuple):
    conjunctive: bool
    parts: tuple[Formula, ...]


@dataclass(frozen=True, eq=False)
class Quantifier:
    """`body` for each, or for some, index from 0 up to `length`."""

    universal: bool
    length: Term
    body: Callable[[Term], Formula]


Formula: TypeAlias = bool | AtMostZero | Junction | Quantifier


def unknown(name: str, low: int | None = None, high: int | None = None, indices: tuple[Term, ...] = ()) -> Sum:
    return Sum({Cell(name, low, high, indices): 1})


def apply(name: str, *args: Any) -> Sum:
    return Sum({Operation(name, args): 1})


def choose(condition: Formula, then: Term, otherwise: Term) -> Term:
    if isinstance(condition, bool) or then == otherwise:
        return then if condition else otherwise
    if _is_quantified(condition):
        raise Unsupported("a quantifier inside a term")
    return apply("if", condition, then, otherwise)


def _is_quantified(formula: Formula) -> bool:
    return any(map(_is_quantified, formula.parts)) if isinstance(formula, Junction) else isinstance(formula, Quantifier)


def le(a: Term, b: Term) -> Formula:
    difference = a - b
    return difference <= 0 if isinstance(difference, int) else AtMostZero(difference)


def lt(a: Term, b: Term) -> Formula:
    return le(a + 1, b)


def eq(a: Term, b: Term) -> Formula:
    return a == b if isinstance(a, int) and isinstance(b, int) else between(b, a, b)


def between(low: Term, term: Term, high: Term) -> Formula:
    if isinstance(term, int) and isinstance(low, int) and isinstance(high, int):
        return low <= term <= high
    return every(le(low, term), le(term, high))


def _junction(conjunctive: bool, parts: tuple[Formula, ...]) -> Formula:
    kept: list[Formula] = []
    for part in parts:
        if isinstance(part, Junction) and part.conjunctive == conjunctive:
            kept += part.parts
        elif not isinstance(part, bool):
            kept.append(part)
        elif part != conjunctive:
            return part
    return Junction(conjunctive, tuple(kept)) if len(kept) > 1 else kept[0] if kept else conjunctive


def every(*parts: Formula) -> Formula:
    return _junction(True, parts)


def some(*parts: Formula) -> Formula:
    return _junction(False, parts)


def negate(formula: Formula) -> Formula:
    match formula:
        case bool():
            return not formula
        case AtMostZero(term):
            return le(1, term)
        case Junction(conjunctive, parts):
            return Junction(not conjunctive, tuple(map(negate, parts)))
        case Quantifier(universal, length, body):
            return Quantifier(not universal, length, lambda index: negate(body(index)))


def implies(condition: Formula, conclusion: Formula) -> Formula:
    return some(negate(condition), conclusion)


def iff(a: Formula, b: Formula) -> Formula:
    return every(implies(a, b), implies(b, a))


def for_each(length: Term, body: Callable[[Term], Formula], universal: bool = True) -> Formula:
    if isinstance(length, int) and length <= 4:
        return _junction(universal, tuple(body(index) for index in range(length)))
    return Quantifier(universal, length, body)


def atoms(item: Term | Formula, probe: Term = 0) -> Iterator[Atom]:
    """At any depth. A quantifier's body is seen at the index `probe`."""
    match item:
        case Sum():
            for atom in item.parts:
                yield atom
                for inner in atom.indices if isinstance(atom, Cell) else atom.args:
                    yield from atoms(inner, probe)
        case AtMostZero(term):
            yield from atoms(term, probe)
        case Junction(_, parts):
            for part in parts:
                yield from atoms(part, probe)
        case Quantifier(_, length, body):
            yield from atoms(length, probe)
            yield from atoms(body(probe), probe)


def comparisons(formula: Formula, probe: Term = 0) -> Iterator[Sum]:
    """The terms that the formula compares with zero."""
    match formula:
        case AtMostZero(term):
            yield term
        case Junction(_, parts):
            for part in parts:
                yield from comparisons(part, probe)
        case Quantifier(_, _, body):
            yield from comparisons(body(probe), probe)
