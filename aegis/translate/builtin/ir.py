"""The language between Rust and Lean: Lean terms, in statements that assign variables and leave blocks."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal as OneOf
from typing import TypeAlias

from aegis.translate.builtin.source.types import BOOL, UNIT, Type, tuple_type

_clock = count()


@dataclass(eq=False)
class Var:
    type: Type
    name: str | None = None
    """The name in the source, if it has one."""
    mutable: bool = False
    """A term that outlives its statement never holds a mutable variable, only a copy."""
    age: int = field(default_factory=_clock.__next__)
    """Orders variables by their creation."""


@dataclass(frozen=True)
class Literal:
    value: int
    type: Type
    constant: Function | None = field(default=None, compare=False)
    """The constant that names it."""


@dataclass(frozen=True)
class Apply:
    """Lean text with a `{}` for each argument."""

    template: str
    args: tuple[Term | Type, ...]
    type: Type


@dataclass(frozen=True)
class Construct:
    variant: int
    args: tuple[Term, ...]
    type: Type


@dataclass(frozen=True)
class Field:
    """A field of the struct `args[0]`; or, with an `args[1]`, the struct with that in the field."""

    index: int
    args: tuple[Term, ...]
    type: Type


@dataclass(frozen=True)
class Call:
    function: Function
    args: tuple[Term, ...]
    type: Type


@dataclass(frozen=True)
class Lambda:
    parameters: tuple[Var, ...]
    """Any number but one takes a tuple apart."""
    args: tuple[Term]
    """The body."""
    type: Type


Term: TypeAlias = Var | Literal | Apply | Construct | Field | Call | Lambda

NOTHING, FALSE, TRUE = Construct(0, (), UNIT), Literal(0, BOOL), Literal(1, BOOL)


def pack(terms: Sequence[Term]) -> Term:
    """A tuple, unless there is just one term."""
    return terms[0] if len(terms) == 1 else Construct(0, tuple(terms), tuple_type([term.type for term in terms]))


def subterms(term: Term) -> Iterator[Term]:
    yield term
    if not isinstance(term, Var | Literal):
        for argument in term.args:
            if not isinstance(argument, Type):
                yield from subterms(argument)


def variables(term: Term) -> list[Var]:
    parts = list(subterms(term))
    bound = [parameter for part in parts if isinstance(part, Lambda) for parameter in part.parameters]
    return [part for part in parts if isinstance(part, Var) and part not in bound]


def map_arguments(term: Term, change: Callable[[Term], Term]) -> Term:
    if isinstance(term, Var | Literal) or not term.args:
        return term
    return replace(term, args=tuple(a if isinstance(a, Type) else change(a) for a in term.args))  # type: ignore[arg-type]


Effect: TypeAlias = OneOf["pure", "lifted", "total", "partial"]
"""`pure` and `lifted` terms are plain values, the others a `Result`. Only a `partial` one may fail or diverge."""


@dataclass(eq=False)
class Label:
    """A place to jump to. That of an inner block is younger."""

    age: int = field(default_factory=_clock.__next__)


@dataclass(eq=False)
class Let:
    targets: tuple[Var, ...]
    """Any number but one takes a tuple apart."""
    term: Term
    effect: Effect = "pure"


@dataclass(eq=False)
class Arm:
    variant: int | None
    """None for all the others. A `bool` has the variants 0 and 1."""
    fields: tuple[Var, ...]
    body: list[Statement]


@dataclass(eq=False)
class Switch:
    term: Term
    arms: list[Arm]


@dataclass(eq=False)
class Block:
    """`Exit(label)` goes to its end. If it `repeats`, its end goes back to its start."""

    label: Label | None
    body: list[Statement]
    repeats: bool = False


@dataclass(eq=False)
class Exit:
    label: Label


class Fail:
    """A panic."""


Statement: TypeAlias = Let | Switch | Block | Exit | Fail


@dataclass(eq=False)
class Function:
    """A definition to be printed."""

    name: str
    owner: str | None = None
    """The type whose method it is."""
    parent: Function | None = None
    """The function whose loop or closure it is. Its name is then a suffix for its parent's."""
    is_constant: bool = False
    parameters: list[Var] = field(default_factory=list)
    body: list[Statement] = field(default_factory=list)
    result: Term = NOTHING
    """Evaluated after the body."""
    line: int = 0


def walk(statements: Sequence[Statement]) -> Iterator[Statement]:
    for statement in statements:
        yield statement
        if isinstance(statement, Block):
            yield from walk(statement.body)
        elif isinstance(statement, Switch):
            for arm in statement.arms:
                yield from walk(arm.body)
