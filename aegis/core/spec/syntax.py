"""The spec language's expressions. `operators` lists what `Op` can name."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, TypeAlias

from aegis.core.base import Record

RESULT = "result"
"""The variable that holds the entry function's output in a postcondition."""


class SpecError(ValueError):
    """Text that is not in the spec language, or an expression that is not well typed."""


class Lit(Record, frozen=True):
    value: bool | int


class Var(Record, frozen=True):
    name: str


class Op(Record, frozen=True):
    name: str
    args: tuple[Expr, ...]


class Each(Record, frozen=True):
    """`body` for each `variable` of the sequence `domain`."""

    kind: Literal["all", "any", "map", "filter"]
    variable: str
    domain: Expr
    body: Expr


class Fold(Record, frozen=True):
    """A left fold over the sequence `domain`."""

    accumulator: str
    variable: str
    initial: Expr
    domain: Expr
    body: Expr


Expr: TypeAlias = Lit | Var | Op | Each | Fold

TRUE = Lit(True)


def conjuncts(expr: Expr) -> Iterator[Expr]:
    if isinstance(expr, Op) and expr.name == "and":
        for arg in expr.args:
            yield from conjuncts(arg)
    else:
        yield expr


def free_variables(expr: Expr) -> set[str]:
    match expr:
        case Lit():
            return set()
        case Var(name):
            return {name}
        case Op(_, args):
            return set().union(*map(free_variables, args))
        case Each(_, variable, domain, body):
            return free_variables(domain) | (free_variables(body) - {variable})
        case Fold(accumulator, variable, initial, domain, body):
            inner = free_variables(body) - {accumulator, variable}
            return free_variables(initial) | free_variables(domain) | inner
