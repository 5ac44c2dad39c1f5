"""Reads chains of comparisons, such as `1 <= a, b <= nums.length <= 10^5`."""

import re
from itertools import groupby, pairwise, product
from math import prod

from aegis.core.spec.parse import conjunction
from aegis.core.spec.syntax import Expr, Lit, Op, SpecError
from aegis.problems.constraints.quantify import indices
from aegis.problems.constraints.rewriting import children, offset, replaced, subterms
from aegis.problems.constraints.scope import Scope
from aegis.problems.constraints.text import split_outside

_RELATION = r"<=|>=|==|!=|<|>|="
_MAX_PATHS = 64


def chain(text: str) -> tuple[list[list[str]], list[str]]:
    """The terms of each side, and the relations between the sides."""
    text = re.sub(r"\b\d{1,3}(,\d{3})+\b", lambda number: number[0].replace(",", ""), text)
    parts = split_outside(text, _RELATION)
    return [split_outside(side, ",")[::2] for side in parts[::2]], ["==" if r == "=" else r for r in parts[1::2]]


def comparisons(text: str, scope: Scope) -> list[Expr]:
    """One fact for each term in the middle of a range, with its indices still open."""
    written, relations = chain(text)
    if not relations or prod(map(len, written)) > _MAX_PATHS:
        raise SpecError("not a comparison")
    sides = [[scope.term(term) for term in side] for side in written]
    if _is_two_chains(sides, relations):
        raise SpecError("a comma ends one chain and starts another")
    facts: list[Expr] = []
    seen: set[Expr] = set()
    for path in product(*sides):
        equals, orderings = [[path[0]]], []
        for relation, term in zip(relations, path[1:], strict=True):
            if relation == "==":
                equals[-1].append(term)
            else:
                equals.append([term])
                orderings.append(relation)
        # The simplest of several equal terms stands for them all.
        heads = [min(terms, key=lambda term: (bool(indices(term)), not isinstance(term, Lit))) for terms in equals]
        for head, terms in zip(heads, equals, strict=True):
            pairs = [(t, head) if isinstance(head, Lit) or indices(t) > indices(head) else (head, t) for t in terms]
            facts += [scope.instance("a == b", a=a, b=b) for a, b in pairs if a != b]
        links = [
            _unshifted(scope.instance(f"a {relation} b", a=left, b=right), heads)
            for relation, (left, right) in zip(orderings, pairwise(heads), strict=True)
        ]
        # A link that has no index must not fall under another's quantifier, which may range over nothing.
        facts += [conjunction(list(run)) for _, run in groupby([x for x in links if x not in seen], key=_subscripts)]
        seen.update(links)
    return facts


def _subscripts(expr: Expr) -> set[Expr]:
    found = {term.args[1] for term in subterms(expr) if isinstance(term, Op) and term.name == "index"}
    return set(filter(indices, found))


def _unshifted(link: Expr, terms: list[Expr]) -> Expr:
    """In `a[i] <= a[i + 1] <= 9`, the bound is meant for every element, even a lone one."""
    subscripts = list(_subscripts(link))
    if len(subscripts) == 1 and replaced(link, subscripts[0], index := offset(subscripts[0])[0]) != link:
        sides = [side for side in children(link) if indices(side)]
        if all(replaced(side, subscripts[0], index) in terms for side in sides):
            return replaced(link, subscripts[0], index)
    return link


def _is_two_chains(sides: list[list[Expr]], relations: list[str]) -> bool:
    """`0 <= x < n, 0 <= y < m`, or `a == x, b == y`."""
    return any(
        len(side) > 1 and (relations[at - 1] == relations[at] == "==" or any(isinstance(term, Lit) for term in side))
        for at, side in enumerate(sides[:-1])
        if at
    )


def guarded(text: str, guard: str, scope: Scope) -> list[Expr]:
    """The facts of `text`, for the indices that satisfy `guard`."""
    condition = conjunction(comparisons(guard, scope))
    facts = comparisons(text, scope)
    if not facts or any(not indices(condition) or not indices(condition) <= indices(fact) for fact in facts):
        raise SpecError("the condition is not on the constraint's index")
    return [Op("implies", (condition, fact)) for fact in facts]
