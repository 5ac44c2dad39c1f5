"""Reads chains of comparisons, such as `1 <= a, b <= nums.length <= 10^5`."""

import re
from itertools import groupby, pairwise, product

from aegis.core.spec.parse import conjunction
from aegis.core.spec.syntax import Expr, Lit, Op, SpecError
from aegis.problems.constraints.quantify import indices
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
    if not relations or len(list(product(*(side[:9] for side in written[:4])))) > _MAX_PATHS or len(relations) > 7:
        raise SpecError("not a comparison")
    sides = [[scope.term(term) for term in side] for side in written]
    if _is_two_chains(sides, relations):
        raise SpecError("a comma ends one chain and starts another")
    facts: list[Expr] = []
    seen: set[Expr] = set()
    for path in product(*sides):
        links = [
            scope.instance(f"left {relation} right", left=left, right=right)
            for relation, (left, right) in zip(relations, pairwise(path), strict=True)
            if left != right or relation != "=="
        ]
        # A link that has no index must not fall under another's quantifier, which may range over nothing.
        facts += [conjunction(list(run)) for _, run in groupby([x for x in links if x not in seen], key=indices)]
        seen.update(links)
    return facts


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
    if any(not indices(condition) or not indices(condition) <= indices(fact) for fact in facts):
        raise SpecError("the condition is not on the constraint's index")
    return [Op("implies", (condition, fact)) for fact in facts]
