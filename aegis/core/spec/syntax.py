"""The spec language's expressions. `operators` lists what `Op` can name."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, TypeAlias

from msgspec.structs import replace

from aegis.core.base import Record

RESULT = "result"
"""The variable that holds the entry function's output in a postcondition."""
OTHER, OTHER_RESULT = "_other", "_other_result"
"""In a claim about two calls, the second call's changed argument and its output."""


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


def edits(expr: Expr, edit: Callable[[Expr], Iterable[Expr]]) -> Iterator[Expr]:
    """Each expression that has, in place of one part of `expr`, something that `edit` gives for that part."""
    yield from edit(expr)
    if isinstance(expr, Op):
        for at, arg in enumerate(expr.args):
            yield from (Op(expr.name, (*expr.args[:at], new, *expr.args[at + 1 :])) for new in edits(arg, edit))
    elif isinstance(expr, Each | Fold):
        for part in ("domain", "body", "initial") if isinstance(expr, Fold) else ("domain", "body"):
            yield from (replace(expr, **{part: new}) for new in edits(getattr(expr, part), edit))
