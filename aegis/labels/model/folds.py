"""Sums, counts, extremes and filters of a statement, each as a function of how many elements it has taken in."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field

from aegis.labels.dialect.syntax import Unsupported
from aegis.labels.model.terms import (
    Formula,
    Term,
    apply,
    choose,
    eq,
    every,
    for_each,
    implies,
    le,
    lt,
    some,
    unknown,
)
from aegis.labels.model.values import Scalar, Seq, Value, listed

_TOTAL, _POSITION, _WANTED = unknown("total so far"), unknown("position"), unknown("wanted")
_MAX_COMPUTED = 400


@dataclass(frozen=True)
class Folding:
    """The first argument of the operation `fold`. The second is the number of elements."""

    outline: Hashable
    law: Callable[..., Formula] = field(compare=False)
    """Of the result, then the other arguments."""


@dataclass(frozen=True, slots=True, eq=False)
class Filtered(Seq):
    source: Seq = field(default_factory=lambda: listed(()))
    keeps: Callable[[Term], Formula] = lambda _: True


def stream(items: Seq) -> tuple[Seq, Callable[[Term], Formula]]:
    """The sequence before any filter, and which of its indices pass."""
    return (items.source, items.keeps) if isinstance(items, Filtered) else (items, lambda _: True)


def _is_known(length: Term, sample: Callable[[], object]) -> bool:
    if isinstance(length, int) and length > _MAX_COMPUTED:
        raise Unsupported("a long range in the statement")
    return isinstance(length, int) and (length <= 0 or isinstance(sample(), int))


def fold(items: Seq, start: Term, step: Callable[[Term, Value], Term], count: Term | None = None) -> Term:
    """A left fold over the items, or over those among the first `count` of their source."""
    source, keeps = stream(items)
    count = source.length if count is None else count

    def after(so_far: Term, index: Term) -> Term:
        item = source.at(index)
        return so_far if item is None else choose(keeps(index), step(so_far, item), so_far)

    if isinstance(count, int) and (count <= 1 or _is_known(count, lambda: after(start, 0))):
        for index in range(count):
            start = after(start, index)
        return start

    def law(result: Term, n: Term) -> Formula:
        unfolded = after(apply("fold", folding, n - 1), n - 1)
        first = implies(eq(n, 1), eq(result, after(start, 0)))
        return every(implies(le(n, 0), eq(result, start)), first, implies(lt(0, n), eq(result, unfolded)))

    folding = Folding((start, after(_TOTAL, _POSITION)), law)
    return apply("fold", folding, count)


def total(items: Seq, weight: Callable[[Value], Term]) -> Term:
    """A sum. Over a subtree it is a difference of two sums over the whole tree, so that the parts add up."""
    source, keeps = stream(items)
    offset = source.offset
    whole = Filtered(0, source.at, None, 0, Seq(0, lambda k: source.at(k - offset)), lambda k: keeps(k - offset))
    start, end = (fold(whole, 0, lambda sum_, x: sum_ + weight(x), n) for n in (offset, offset + source.length))
    return end - start


def filtered(source: Seq, keeps: Callable[[Term], Formula]) -> Seq:
    if isinstance(source.length, int) and _is_known(source.length, lambda: keeps(0)):
        return listed([source.at(index) for index in range(source.length) if keeps(index) is True])
    bare = Filtered(0, source.at, None, 0, source, keeps)

    def passed(count: Term) -> Term:
        return fold(bare, 0, lambda so_far, _: so_far + 1, count)

    def after(n: Term, wanted: Term) -> Term:
        is_it = every(keeps(n - 1), eq(passed(n - 1), wanted))
        return choose(is_it, source.at(n - 1).term, apply("fold", folding, n - 1, wanted))

    def at(wanted: Term) -> Value:
        return Scalar(apply("fold", folding, source.length, wanted), sample.type)

    if not isinstance(sample := source.at(_POSITION), Scalar):
        raise Unsupported("a filter of anything but numbers")
    folding = Folding((sample.term, keeps(_POSITION), _WANTED), lambda r, n, k: implies(lt(0, n), eq(r, after(n, k))))
    return Filtered(total(bare, lambda _: 1), at, None, 0, source, keeps)


def extreme(items: Seq, sign: int) -> Term:
    """The greatest item for the sign 1 and the least for -1; 0 if there is none."""
    source, keeps = stream(items)
    if source is items and isinstance(items.length, int) and _is_known(items.length, lambda: items.at(0).term):
        return sign * max((sign * items.at(index).term for index in range(items.length)), default=0)

    def law(result: Term, n: Term) -> Formula:
        bounds = for_each(n, lambda k: implies(keeps(k), le(sign * source.at(k).term, sign * result)))
        occurs = for_each(n, lambda k: every(keeps(k), eq(source.at(k).term, result)), universal=False)
        count = n if source is items else fold(items, 0, lambda so_far, _: so_far + 1, n)
        return every(bounds, some(occurs, every(le(count, 0), eq(result, 0))))

    return apply("fold", Folding((sign, source.at(_POSITION).term, keeps(_POSITION)), law), source.length)
