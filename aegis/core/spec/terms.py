"""Lean terms with their Lean types, and the conversions from a program's types to mathematical ones."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import TypeAlias

from aegis.core.lean_text import argument, lean_type
from aegis.core.spec.operators import ATOM, BINDER, CALL, RELATION, SUM
from aegis.core.spec.syntax import SpecError
from aegis.core.types import BOOL, IntType, SeqType, TupleType, Type


class Math(Enum):
    NAT = "Nat"
    INT = "Int"
    PROP = "Prop"


@dataclass(frozen=True)
class ListOf:
    element: Sort


@dataclass(frozen=True)
class Product:
    items: tuple[Sort, ...]


Sort: TypeAlias = Type | Math | ListOf | Product
NAT, INT, PROP = Math.NAT, Math.INT, Math.PROP


@dataclass(frozen=True)
class Term:
    text: str
    sort: Sort
    precedence: int = ATOM
    literal: bool = False
    """Made of numerals alone, so that Lean takes its type from its surroundings."""
    truncated: str | None = None
    """For a difference of two `Nat`s: the same difference in `Nat`, which is its `toNat`."""

    def __format__(self, precedence: str) -> str:
        return self.text if self.precedence >= int(precedence or ATOM) else f"({self.text})"

    def anchored(self) -> Term:
        """The term, with its type written out if Lean could not tell it."""
        return Term(f"({self.text} : {sort_text(self.sort)})", self.sort) if self.literal else self

    def settled(self) -> Term:
        """The proposition, fit to decide. Lean finds no instance while a numeral in a quantified list is pending."""
        return Term(f"({self.text} :)", self.sort) if re.search(r"[∀∃] \S+ ∈ .*\b\d.*, ", self.text) else self


def sort_text(sort: Sort) -> str:
    match sort:
        case Math():
            return sort.value
        case ListOf(element):
            return f"List {argument(sort_text(element))}"
        case Product(items):
            return " × ".join(argument(sort_text(item)) for item in items)
    return lean_type(sort)


def plain(term: Term) -> Term:
    """A machine integer as a number, a Rust sequence as a list, a `Bool` as a proposition."""
    match term.sort:
        case IntType(signed=signed):
            return Term(f"{term}.val", INT if signed else NAT)
        case SeqType(element):
            return Term(f"{term}.val", ListOf(element))
        case TupleType(items) if len(items) > 1:
            return Term(term.text, Product(items), term.precedence)
    return Term(f"{term:51} = true", PROP, RELATION) if term.sort == BOOL else term


def mathematical(sort: Sort, numbers: Math | None = None) -> Sort:
    """The sort without machine types, at any depth. With `numbers`, every number is of that sort."""
    match plain(Term("", sort)).sort:
        case Math.PROP:
            return BOOL
        case Math() as number:
            return numbers or number
        case ListOf(element):
            return ListOf(mathematical(element, numbers))
        case Product(items):
            return Product(tuple(mathematical(item, numbers) for item in items))
    return sort


def common(sorts: Sequence[Sort]) -> Sort:
    """A sort that all of `sorts` convert to without loss."""
    for candidates in (sorts, [mathematical(s) for s in sorts], [mathematical(s, INT) for s in sorts]):
        if len(set(candidates)) == 1:
            return BOOL if candidates[0] == PROP else candidates[0]
    raise SpecError(f"cannot combine {' and '.join(map(sort_text, sorts))}")


def component(term: Term, index: int) -> Term:
    assert isinstance(term.sort, Product)
    path = ".2" * index + (".1" if index < len(term.sort.items) - 1 else "")
    return Term(f"{term}{path}", term.sort.items[index])


def convert(term: Term, sort: Sort) -> Term:
    """The term at another sort. From `Int` to `Nat`, a negative number becomes 0."""
    if term.sort != sort:
        term = plain(term)
    if term.sort == sort:
        return term
    if term.literal and sort == mathematical(term.sort, INT):
        return Term(term.text, sort, term.precedence, literal=True)
    match term.sort, sort:
        case Math.PROP, _ if sort == BOOL:
            return Term(f"decide {term.settled()}", BOOL, CALL)
        case Math.NAT, Math.INT:
            # Without the inner type, Lean would push the cast through the term's operators.
            return Term(f"({term.text if term.precedence == ATOM else f'({term.text} : Nat)'} : Int)", INT)
        case Math.INT, Math.NAT:
            return Term(term.truncated, NAT, SUM) if term.truncated else Term(f"{term.anchored()}.toNat", NAT)
        case ListOf(element), ListOf(wanted):
            function = lambda_("e", element, convert(Term("e", element), wanted))
            return Term(f"{term.anchored()}.map {function}", sort, CALL)
        case Product(items), Product(wanted) if len(items) == len(wanted):
            parts = [convert(component(term, i), item).text for i, item in enumerate(wanted)]
            return Term(f"({', '.join(parts)})", sort)
    raise SpecError(f"`{term.text}` is {sort_text(term.sort)}, not {sort_text(sort)}")


def lambda_(variable: str, sort: Sort, body: Term) -> Term:
    # Without its type, Lean could read a cast of the variable as its declaration, or meet `e.val` before the list.
    return Term(f"fun ({variable} : {sort_text(sort)}) => {body.anchored().text}", body.sort, BINDER)
