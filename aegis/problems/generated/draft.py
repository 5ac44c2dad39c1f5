"""One problem in the making. Its public methods are what templates call, to declare inputs and make choices."""

from collections.abc import Sequence
from random import Random
from typing import Literal, TypeAlias, TypeVar

from aegis.problems.generated.vocabulary import (
    Aggregate,
    Direction,
    Elements,
    Row,
    Term,
    TermRow,
    fill,
    vocabulary,
)

T = TypeVar("T")
R = TypeVar("R", bound=Row)
Sign: TypeAlias = Literal["any", "signed", "natural", "positive", "unsigned"]

_LENGTHS = (6, 8, 10, 12, 16, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200)
_MAGNITUDES = (5, 9, 15, 20, 30, 50, 100, 200, 500, 1000)
_SIGNED, _UNSIGNED = ("i32", "i64"), ("u32", "u64")
_THRESHOLD_NAMES = ("limit", "bound", "pivot", "mark", "cutoff")
_MEASURE_NAMES = ("score", "weight", "rating", "merit")
_LARGEST_THRESHOLD = 9
"""Thresholds are small, so that small inputs fall on both sides of them."""


class Draft:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.types: dict[str, str] = {}
        """Each parameter's Rust type."""
        self.constraints: list[str] = []
        self.notes: list[str] = []
        """Sentences that end the statement."""
        self.elements = Elements("usize", 0, _LARGEST_THRESHOLD)
        """Those of the last collection declared. Predicates and the like are chosen to suit them."""
        self.shortest: dict[str, int] = {}
        self.chosen_aggregate: Aggregate | None = None

    def pick(self, *options: T) -> T:
        return self.rng.choice(options)

    def flip(self, chance: float = 0.5) -> bool:
        return self.rng.random() < chance

    def require(self, *constraints: str) -> None:
        self.constraints += constraints

    def integers(self, sign: Sign = "any", largest: int = 1000, wide: bool = False, high: int = 0) -> Elements:
        """A type and a range: "signed" has negative numbers, "natural" none, and "unsigned" a type that cannot."""
        high = high or self._limit(_MAGNITUDES, largest, 5)
        negative = sign == "signed" or (sign == "any" and self.flip())
        widths = _SIGNED if negative or (sign != "unsigned" and self.flip(0.4)) else _UNSIGNED
        self.elements = Elements(widths[wide or self.flip()], -high if negative else int(sign == "positive"), high)
        return self.elements

    def indices(self, high: int, low: int = 0) -> Elements:
        return Elements("usize", low, high)

    def suit(self, elements: Elements) -> None:
        self.elements = elements

    def number(self, name: str, low: int, high: int, type: object = "usize") -> None:
        """A parameter from `low` to `high`."""
        self.types[name] = str(type)
        self.require(_between(Elements(str(type), low, high), name))

    def element(self, name: str) -> None:
        """A parameter in the range of the elements."""
        self.number(name, self.elements.low, self.elements.high, self.elements)

    def numbers(
        self,
        name: str = "nums",
        of: Elements | None = None,
        *,
        shortest: int = 0,
        longest: int = 200,
        as_long_as: str | None = None,
        type: str = "&[$T]",
        sign: Sign = "any",
        largest: int = 1000,
    ) -> Elements:
        """A sequence parameter. Without `of`, its elements are new `integers`."""
        self.elements = of or self.integers(sign, largest)
        self.types[name] = fill(type, {"T": self.elements})
        self.shortest[name] = shortest
        length = f"len({name}) == len({as_long_as})" if as_long_as else self._length(name, shortest, longest)
        self.require(length, f"all({_between(self.elements, 'x')} for x in {name})")
        return self.elements

    def letters(self, last: str = "cdefz") -> Elements:
        """The letters from a to one of `last`."""
        return Elements("u8", ord("a"), ord(self.rng.choice(last)))

    def grid(self, *, longest: int = 12, sign: Sign = "any", largest: int = 1000) -> Elements:
        """The parameter `grid`: a rectangle with at least one cell."""
        self.types["grid"] = f"&Vec<Vec<{self.integers(sign, largest)}>>"
        self.require(
            self._length("grid", 1, longest),
            self._length("grid[0]", 1, longest),
            "all(len(row) == len(grid[0]) for row in grid)",
            f"all({_between(self.elements, 'x')} for row in grid for x in row)",
        )
        return self.elements

    def linked(self, name: str, type: str, of: Elements | None = None, *, sign: Sign = "any") -> Elements:
        """A tree or linked list parameter."""
        self.elements = of or self.integers(sign)
        self.types[name] = type
        self.require(
            self._length(f"values({name})", 0, 100), f"all({_between(self.elements, 'x')} for x in values({name}))"
        )
        return self.elements

    def parameters(self) -> str:
        return ", ".join(f"{name}: {type_}" for name, type_ in self.types.items())

    def extras(self, after: int = 1) -> str:
        """The later parameters, to end a helper's own."""
        return "".join(f", {name}: {type_}" for name, type_ in list(self.types.items())[after:])

    def passed(self, after: int = 1) -> str:
        return "".join(f", {name}" for name in list(self.types)[after:])

    def direction(self, function: str | None = None) -> Direction:
        return self.rng.choice([row for row in vocabulary().directions if function in (None, row.function)])

    def predicate(self, of: Elements | None = None, fixed: bool = False) -> Term:
        """`fixed` keeps it from adding a parameter."""
        of = of or self.elements
        rows = vocabulary().letter_predicates if "letter" in of.traits else vocabulary().predicates
        return self._term(self._row(rows, of.traits), of, fixed)

    def relation(self, order: bool = False) -> Term:
        rows = [row for row in vocabulary().relations if "order" in row.traits or not order]
        return self._term(self._row(rows, self.elements.traits), self.elements)

    def combination(self) -> Term:
        return self._term(self._row(vocabulary().combinations, self.elements.traits), self.elements)

    def transform(self, fixed: bool = False) -> Term:
        """A measure of an element. Its English is a noun, which a note defines unless it is "value"."""
        if self.flip(0.3):
            return Term("value", "$x", "$x")
        term = self._term(self._row(vocabulary().transforms, self.elements.traits), self.elements, fixed)
        noun = self.rng.choice([name for name in _MEASURE_NAMES if not any(name in note for note in self.notes)])
        self.notes.append(f"A number's {noun} is {term}.")
        return Term(noun, term.rust, term.formula)

    def aggregate(self, of: Elements | None = None, non_empty: bool = False, ordered: bool = True) -> Aggregate:
        """The template's `terms` section says what the stream is. Unless that is `ordered`, it cannot be listed."""
        of = of or self.elements
        rows = [row for row in vocabulary().aggregates if ordered or row.word != "list"]
        row = self._row(rows, {*of.traits, "non_empty" if non_empty else "maybe_empty"})
        self.chosen_aggregate = Aggregate(row, of, self.predicate(of) if "$test" in row.add else None)
        return self.chosen_aggregate

    def _row(self, rows: Sequence[R], traits: set[str]) -> R:
        suited = [row for row in rows if row.needs <= traits]
        return self.rng.choices(suited, [row.weight for row in suited])[0]

    def _term(self, row: TermRow, of: Elements, fixed: bool = False) -> Term:
        letter = "letter" in of.traits
        low = max(of.low, 0) + 1
        c = self.rng.randint(low, max(low, min(of.high - 1, low + (3 if letter else _LARGEST_THRESHOLD - 1))))
        m = self.rng.randint(3, 7)
        holes = {"e": c + self.rng.randint(1, 20), "m": m, "r": self.rng.randrange(1, m), "d": self.rng.randint(1, 4)}
        thresholds = [f"'{chr(c)}'", f"b'{chr(c)}'", f"ord('{chr(c)}')"] if letter else [str(c)] * 3
        if "$c" in row.rust and "$e" not in row.rust and not fixed and self.flip():
            name = self.rng.choice([name for name in _THRESHOLD_NAMES if name not in self.types])
            self.number(name, of.low, of.high, of)
            thresholds = [f"`{name}`", name, name]
        patterns = (row.english, row.rust, row.spec or row.rust)
        return Term(*(fill(pattern, {**holes, "c": c}) for pattern, c in zip(patterns, thresholds, strict=True)))

    def _limit(self, limits: Sequence[int], most: int, choices: int) -> int:
        return self.rng.choice([limit for limit in limits if limit <= most][-choices:])

    def _length(self, sequence: str, shortest: int, longest: int) -> str:
        return _between(self.indices(self._limit(_LENGTHS, longest, 6), shortest), f"len({sequence})")


def _between(elements: Elements, subject: str) -> str:
    if "letter" in elements.traits:
        return f"ord('{chr(elements.low)}') <= {subject} <= ord('{chr(elements.high)}')"
    if elements.low == 0 and "signed" not in elements.traits:
        return f"{subject} <= {elements.high}"
    return f"{elements.low} <= {subject} <= {elements.high}"
