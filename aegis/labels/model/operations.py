"""The operations that are not linear: one row each, with its value and what may be assumed of it.

Each law mirrors a lemma in the library's `Aeneas/Invariant/Laws.lean`, so that z3 knows no more than `verify` does.
"""

import operator
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from aegis.labels.model.terms import Formula, Operation, Sum, Term, apply, between, choose, eq, every, implies, le, lt


def _quotient(a: int, b: int) -> int:
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


def _quotient_law(r: Term, a: Term, b: Term) -> Formula:
    if isinstance(b, int) and b > 0:
        return every(implies(le(0, a), between(0, a - b * r, b - 1)), implies(lt(a, 0), between(1 - b, a - b * r, 0)))
    return every(
        implies(le(0, a), between(-a, r, a)),
        implies(le(a, 0), between(a, r, -a)),
        implies(every(le(0, a), le(0, b)), le(0, r)),
        implies(every(le(0, a), le(2, b)), le(2 * r, a)),
        implies(every(lt(0, b), le(b, a)), le(1, r)),
    )


def _remainder_law(r: Term, a: Term, b: Term) -> Formula:
    if isinstance(b, int) and b > 0:
        return eq(r, a - b * apply("/", a, b))
    return every(
        implies(le(0, a), between(0, r, a)),
        implies(le(a, 0), between(a, r, 0)),
        implies(lt(0, b), between(1 - b, r, b - 1)),
        implies(lt(b, 0), between(b + 1, r, -b - 1)),
    )


def _product_law(r: Term, a: Term, b: Term) -> Formula:
    return every(
        implies(every(le(0, a), le(0, b)), le(0, r)),
        implies(every(le(1, a), le(0, b)), le(b, r)),
        implies(every(le(0, a), le(1, b)), le(a, r)),
        implies(eq(a, 0), eq(r, 0)),
        implies(eq(b, 0), eq(r, 0)),
        le(0, r) if a == b else True,
    )


def product_order(p: Operation, q: Operation) -> Formula:
    """Two products with a factor in common are ordered as their other factors are."""
    laws = []
    for (a, c), (b, d) in product((p.args, p.args[::-1]), (q.args, q.args[::-1])):
        for x, y, xc, yc in ((a, b, p, q), (b, a, q, p)) if c == d else ():
            gap = Sum({yc: 1}) - Sum({xc: 1})
            laws += [implies(every(le(0, c), le(x + step, y)), le(c * step, gap)) for step in (-1, 0, 1)]
    return every(*laws)


def _naturals(a: Term, b: Term, conclusion: Formula) -> Formula:
    return implies(every(le(0, a), le(0, b)), conclusion)


class Row(NamedTuple):
    value: Callable[..., int]
    law: Callable[..., Formula]
    """Of the result, then the arguments."""


OPERATIONS = {
    "*": Row(operator.mul, _product_law),
    "/": Row(_quotient, _quotient_law),
    "%": Row(lambda a, b: a - b * _quotient(a, b), _remainder_law),
    "&": Row(
        operator.and_,
        lambda r, a, b: every(implies(le(0, a), between(0, r, a)), implies(le(0, b), between(0, r, b))),
    ),
    "|": Row(operator.or_, lambda r, a, b: _naturals(a, b, every(le(a, r), le(b, r), le(r, a + b)))),
    "^": Row(operator.xor, lambda r, a, b: _naturals(a, b, between(0, r, a + b))),
    ">>": Row(operator.rshift, lambda r, a, _: implies(le(0, a), between(0, r, a))),
    "2**": Row(lambda a: 1 << a, lambda r, a: every(le(1, r), lt(a, r), implies(le(a, 0), le(r, 1)))),
    "ones": Row(lambda a, bits: (a % (1 << bits)).bit_count(), lambda r, _, bits: between(0, r, bits)),
    "wrap": Row(
        lambda a, low, high: (a - low) % (high - low + 1) + low,
        lambda r, a, low, high: every(between(low, r, high), implies(between(low, a, high), eq(r, a))),
    ),
}


def operate(name: str, *args: Term) -> Term:
    if all(isinstance(arg, int) for arg in args):
        return OPERATIONS[name].value(*args)
    return apply(name, *args)


def least(a: Term, b: Term) -> Term:
    return choose(le(a, b), a, b)


def greatest(a: Term, b: Term) -> Term:
    return choose(le(a, b), b, a)


def absolute(a: Term) -> Term:
    return choose(le(0, a), a, -a)
