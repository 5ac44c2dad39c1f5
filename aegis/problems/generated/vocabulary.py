"""The interchangeable parts in `vocabulary.yaml`, and the forms in which templates use them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Template

import msgspec

from aegis.core.types import INT_TYPES

_SIMPLE = re.compile(r"\w+(\[[^]]*\])*")
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">", "&&": "||"}


class Row(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    english: str
    needs: frozenset[str] = frozenset()
    weight: int = 1


class TermRow(Row, frozen=True):
    rust: str
    spec: str | None = None
    traits: frozenset[str] = frozenset()


class AggregateRow(Row, frozen=True):
    word: str
    type: str
    variable: str
    start: str
    add: str
    spec: str


class Direction(Row, frozen=True):
    comparative: str
    function: str
    beats: str
    ties: str

    def __str__(self) -> str:
        return self.english

    def __call__(self, left: str, right: str) -> str:
        return f"std::cmp::{self.function}({left}, {right})"


class Vocabulary(msgspec.Struct, frozen=True):
    predicates: list[TermRow]
    letter_predicates: list[TermRow]
    transforms: list[TermRow]
    relations: list[TermRow]
    combinations: list[TermRow]
    directions: list[Direction]
    aggregates: list[AggregateRow]
    synonyms: dict[str, list[str]]


@cache
def vocabulary() -> Vocabulary:
    return msgspec.yaml.decode(Path(__file__).with_suffix(".yaml").read_bytes(), type=Vocabulary)


def fill(pattern: str, holes: Mapping[str, object]) -> str:
    return Template(pattern).safe_substitute(holes)


@dataclass(frozen=True)
class Elements:
    """A range of integers, or of letters. It prints as their Rust type."""

    type: str
    low: int
    high: int

    def __str__(self) -> str:
        return self.type

    @property
    def traits(self) -> set[str]:
        holds = {
            "letter": self.low >= ord("a"),
            "number": self.low < ord("a"),
            "signed": INT_TYPES[self.type].signed,
            "negative": self.low < 0,
            "natural": self.low >= 0,
            "small": self.high <= 100,
        }
        return {trait for trait, true in holds.items() if true}


@dataclass(frozen=True)
class Term:
    """A function of one or two operands. It prints as English, and calling it gives Rust."""

    english: str
    rust: str
    formula: str

    def __str__(self) -> str:
        return self.english

    def __call__(self, x: str, y: str = "") -> str:
        return _applied(self.rust, x, y)

    def no(self, x: str, y: str = "") -> str:
        """The negation of a predicate or relation, by De Morgan's law."""
        return _applied(" ".join(_OPPOSITES.get(word, word) for word in self.rust.split()), x, y)

    def spec(self, x: str = "x", y: str = "y") -> str:
        return _applied(self.formula, x, y)


def _applied(pattern: str, x: str, y: str) -> str:
    return _enclosed(fill(pattern, {"x": _enclosed(x), "y": _enclosed(y)}))


def _enclosed(text: str) -> str:
    return text if _SIMPLE.fullmatch(text) else f"({text})"


@dataclass(frozen=True)
class Aggregate:
    """What becomes of a stream of numbers: their sum, their list, the largest, and so on."""

    row: AggregateRow
    elements: Elements
    test: Term | None

    @property
    def word(self) -> str:
        return self.row.word

    @property
    def type(self) -> str:
        return fill(self.row.type, {"T": self.elements})

    @property
    def result(self) -> str:
        return self.row.variable

    @property
    def start(self) -> str:
        return f"let mut {self.result}: {self.type} = {fill(self.row.start, {'T': self.elements})};"

    def of(self, noun: str) -> str:
        return fill(self.row.english, {"noun": noun, "test": self.test})

    def add(self, value: str) -> str:
        if self.test is None:
            return fill(self.row.add, {"x": value})
        if _SIMPLE.fullmatch(value):
            return fill(self.row.add, {"test": self.test(value)})
        return f"let term = {value};\n{self.add('term')}"

    def spec(self, terms: str) -> str:
        return fill(self.row.spec, {"terms": terms, "test": self.test and self.test.spec("t")})
