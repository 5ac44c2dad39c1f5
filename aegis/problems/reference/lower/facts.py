"""Linear inequalities known at a point of the program. They show that an index or a dividend is not negative."""

from __future__ import annotations

from typing import TypeAlias

from aegis.problems.reference.tree import COMPARISONS, Expr, constant, mentions, negation, subexpressions, writes
from aegis.problems.reference.types import INT, NAT, Layout, Shape

MAX_STEPS = 3
MAX_FACTS = 40

Terms: TypeAlias = dict[Expr, int]


def _linear(*parts: tuple[Expr, int]) -> tuple[Terms, int]:
    terms: Terms = {}
    offset = 0
    pending = list(parts)
    while pending:
        expr, factor = pending.pop()
        if (known := constant(expr)) is not None:
            offset += known * factor
        elif expr.op == "binary" and expr.text in "+-":
            pending += [(expr.args[0], factor), (expr.args[1], factor if expr.text == "+" else -factor)]
        elif expr.op == "unary" and expr.text == "-":
            pending.append((expr.args[0], -factor))
        elif expr.op == "binary" and expr.text == "*" and (known := constant(expr.args[1])) is not None:
            pending.append((expr.args[0], factor * known))
        elif expr.op == "binary" and expr.text == "*" and (known := constant(expr.args[0])) is not None:
            pending.append((expr.args[1], factor * known))
        else:
            terms[expr] = terms.get(expr, 0) + factor
    return {atom: factor for atom, factor in terms.items() if factor}, offset


class Facts:
    """Each fact says that a sum of terms and an offset is at least zero."""

    def __init__(self, known: list[tuple[Terms, int, set[str | Layout]]] | None = None) -> None:
        self._known = known or []

    def copy(self) -> Facts:
        return Facts(list(self._known))

    def common(self, other: Facts) -> Facts:
        return Facts([fact for fact in self._known if fact in other._known])

    def forget(self, variables: set[str | Layout]) -> None:
        if variables:
            self._known = [fact for fact in self._known if variables.isdisjoint(fact[2])]

    def at_least(self, expr: Expr, bound: int) -> bool:
        terms, offset = _linear((expr, 1))
        return self._follows(terms, offset - bound, MAX_STEPS)

    def is_negative(self, expr: Expr) -> bool:
        terms, offset = _linear((expr, -1))
        return self._follows(terms, offset - 1, MAX_STEPS)

    def order(self, low: Expr, high: Expr, gap: int = 0) -> None:
        """Records `low + gap <= high`."""
        terms, offset = _linear((high, 1), (low, -1))
        if terms and low.type in (NAT, INT) and high.type in (NAT, INT) and not writes(low, high):
            containers = [part.args[0].type for atom in terms for part in subexpressions(atom) if part.args]
            about: set[str | Layout] = {
                *mentions(*terms),
                *(type_.layout for type_ in containers if isinstance(type_, Shape)),
            }
            self._known = [*self._known[-MAX_FACTS:], (terms, offset - gap, about)]

    def assume(self, condition: Expr, holds: bool = True) -> None:
        if writes(condition):
            return
        if condition.op == "unary":
            self.assume(condition.args[0], not holds)
        elif condition.op == "binary" and condition.text == ("&&" if holds else "||"):
            for part in condition.args:
                self.assume(part, holds)
        elif condition.op == "binary" and condition.text in COMPARISONS:
            self._compare(condition if holds else negation(condition))

    def _compare(self, condition: Expr) -> None:
        op, (left, right) = condition.text, condition.args
        if not all(side.type in (NAT, INT) for side in (left, right)):
            return
        for low, high, strict in ((left, right, "<"), (right, left, ">")):
            if op == "!=" and self._follows(*_linear((high, 1), (low, -1)), MAX_STEPS):
                self.order(low, high, 1)
            elif op in (strict, strict + "=", "=="):
                self.order(low, high, int(op == strict))

    def _follows(self, terms: Terms, offset: int, steps: int) -> bool:
        doubtful = [atom for atom, factor in terms.items() if factor < 0 or atom.type is not NAT]
        if not doubtful and offset >= 0:
            return True
        if len(doubtful) > 2 * steps or not steps:
            return False
        for atom in doubtful[:1] or terms:
            for fact, constant_part, _ in self._known:
                if atom in fact and fact[atom] * terms[atom] > 0:
                    times = max(terms[atom] // fact[atom], 1)
                    rest = {a: left for a in terms | fact if (left := terms.get(a, 0) - times * fact.get(a, 0))}
                    if self._follows(rest, offset - times * constant_part, steps - 1):
                        return True
        return False
