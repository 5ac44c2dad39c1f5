"""Closes an expression over its indices: `nums[i] > 0` becomes `all(x > 0 for x in nums)`."""

from typing import Literal

from aegis.core.lean_text import fresh_name
from aegis.core.spec.syntax import Each, Expr, Fold, Lit, Op, SpecError, Var, free_variables
from aegis.core.types import U8, SeqType, TupleType
from aegis.problems.constraints.rewriting import map_children, offset, replaced, shifted, subterms
from aegis.problems.constraints.scope import INDEX, Scope


def indices(expr: Expr) -> set[str]:
    return {name for name in free_variables(expr) if name.startswith(INDEX)}


def for_all(fact: Expr, scope: Scope) -> Expr:
    return _closed(_aggregated(fact, scope), "all", scope)


def for_some(fact: Expr, scope: Scope) -> Expr:
    return _closed(fact, "any", scope)


def collected(term: Expr, scope: Scope) -> Expr:
    """The sequence of the values that `term` takes."""
    if not indices(term):
        raise SpecError("there is only one such value")
    return _closed(term, "map", scope)


def _aggregated(expr: Expr, scope: Scope) -> Expr:
    """`sum(words[i].length)` sums over `i`."""
    match expr:
        case Op("sum" | "min" | "max" as name, (term,)) if indices(term) and not scope.depth(term):
            return Op(name, (collected(term, scope),))
    return map_children(expr, lambda child: _aggregated(child, scope))


def _closed(expr: Expr, kind: Literal["all", "any", "map"], scope: Scope) -> Expr:
    uses = [
        (term.args[0], *offset(term.args[1]))
        for term in subterms(expr)
        if isinstance(term, Op) and term.name == "index" and indices(term.args[1])
    ]
    if not uses:
        if indices(expr):
            raise SpecError("an index indexes nothing")
        return expr
    # The innermost index is closed first; its sequence still mentions the outer ones.
    outright = [use for use in uses if indices(use[1]).isdisjoint(indices(use[0]))]
    whole, index, _ = max(outright or uses, key=lambda use: len(indices(use[0])))
    if not isinstance(index, Var) or any(other == whole and i != index for other, i, _ in uses):
        raise SpecError("two indices of one sequence need a condition")
    taken = {*scope.types, *(term.variable for term in subterms(expr) if isinstance(term, Each | Fold))}
    element = Op("index", (whole, index))
    variable = Var(fresh_name(_element_name(element, scope), taken))
    domain, body = whole, replaced(expr, element, variable)
    if index.name in free_variables(body):
        shifts = [0, *(shift for _, i, shift in uses if i == index)]
        end = shifted(Op("len", (whole,)), -max(shifts))
        variable = Var(fresh_name("j" if indices(whole) else "i", taken))
        domain = Op("range", (Lit(-min(shifts)), end) if min(shifts) else (end,))
        body = replaced(expr, index, variable)
    if kind != "map":
        return _closed(Each(kind, variable.name, domain, body), kind, scope)
    items = domain if body == variable else Each("map", variable.name, domain, body)
    return Op("flatten", (_closed(items, kind, scope),)) if indices(items) else items


def _element_name(element: Expr, scope: Scope) -> str:
    type_ = scope.type_of(element)
    if isinstance(type_, SeqType | TupleType):
        return "w" if scope.is_text(element) else "row"
    return "c" if type_ == U8 else "x"
