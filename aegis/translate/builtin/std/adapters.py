"""Iterators made from other iterators. None exists in Lean: each adds its lines to the loop that consumes it."""

from collections.abc import Callable
from dataclasses import replace

from aegis.translate.builtin.ir import FALSE, TRUE, Literal, Term
from aegis.translate.builtin.lowering import arithmetic, places
from aegis.translate.builtin.lowering.builder import Builder, Jump, negation, relation
from aegis.translate.builtin.lowering.values import (
    Give,
    Iter,
    Place,
    Reference,
    Span,
    Value,
    Visit,
    group,
    payload,
    term,
)
from aegis.translate.builtin.source.types import USIZE
from aegis.translate.builtin.std import ranges
from aegis.translate.builtin.std.call import Call, Row, Table
from aegis.translate.builtin.std.iterators import drive, each, iterate, pull, step
from aegis.translate.builtin.std.ranges import ZERO, over

Change = Callable[[Value, Jump, Jump], Value]
"""From an item to the adapted one, given a jump for the end and a jump to the next item."""

_REORDER = "call it before `map`, or collect into a Vec first"


def _adapted(b: Builder, inner: Iter, change: Change, *, retries: bool, reversible: bool = False) -> Iter:
    def next_(end: Jump, again: Jump) -> Value:
        return change(step(inner)(end, again), end, again)

    def run(visit: Visit, end: Jump) -> None:
        drive(b, inner, lambda item, again: visit(change(item, end, again), again), end)

    def reverse() -> Iter:
        assert inner.reverse
        return replace(_adapted(b, inner.reverse(), change, retries=retries), lazy=inner.lazy or not retries)

    return Iter(
        next_ if inner.next else None,
        run,
        reverse if reversible and inner.reverse else None,
        retries=retries or inner.retries,
        lazy=inner.lazy,
    )


def _source(c: Call, index: int = 0) -> Iter:
    return iterate(c.b, c.args[index])


def _strict(c: Call) -> Iter:
    return c.refuse(_REORDER) if (source := _source(c)).lazy else source


def _map(c: Call) -> Value:
    mapped = _adapted(c.b, _source(c), lambda item, _end, _again: c.closure(1)(item), retries=False, reversible=True)
    return replace(mapped, lazy=True)


def _selecting(select: Callable[[Call, Value, Jump], Value]) -> Row:
    def row(c: Call) -> Value:
        kept = _adapted(c.b, _source(c), lambda item, _, again: select(c, item, again), retries=True, reversible=True)
        return replace(kept, lazy=False)

    return row


def _stopping(select: Callable[[Call, Value, Jump], Value]) -> Row:
    # It cannot be stepped, as it would have to remember that it has stopped.
    return lambda c: Iter(
        None, _adapted(c.b, _source(c), lambda item, end, _: select(c, item, end), retries=False).drive
    )


def _if_holds(c: Call, item: Value, otherwise: Jump) -> Value:
    c.b.when(term(c.closure(1)(item)), lambda: None, otherwise)
    return item


def _if_some(c: Call, item: Value, otherwise: Jump) -> Value:
    return payload(c.b, c.closure(1)(item), otherwise)


def _scan(c: Call) -> Value:
    state = Reference(Place(c.b.variable(term(c.args[1]), "state")))
    return _stopping(lambda _, item, end: payload(c.b, c.closure(2)(state, item), end))(c)


def numbered(b: Builder, inner: Iter) -> Iter:
    if span := inner.span:
        return over(b, replace(span, item=lambda at: group([ranges.distance(b, span.start, at), span.item(at)])))
    count = b.variable(ZERO, "count")

    def number(item: Value, _end: Jump, _again: Jump) -> Value:
        position = b.bind(count)
        b.assign(count, arithmetic.plus(b, position, 1))
        return group([position, item])

    return _adapted(b, inner, number, retries=False)


def _zip(c: Call) -> Value:
    b, left, right = c.b, _strict(c), _source(c, 1)
    if (first := left.span) and (second := right.span):
        sizes = [ranges.distance(b, span.start, span.end) for span in (first, second)]
        return ranges.upto(
            b, arithmetic.smaller(b, sizes[0], sizes[1]), lambda at: group([_nth(b, first, at), _nth(b, second, at)])
        )
    zipped = _adapted(b, left, lambda item, end, _: group([item, pull(b, right, end)]), retries=False)
    return replace(zipped, lazy=right.lazy)


def _nth(b: Builder, span: Span, offset: Term) -> Value:
    return span.item(offset if span.start == ZERO else arithmetic.binary(b, "Add", span.start, offset))


def _ahead(b: Builder, span: Span, count: Term) -> Term:
    """The position `count` items into the span, or any position at or past its end."""
    if span.start == ZERO:
        return count
    return b.call("core.num.Usize.saturating_add {} {}", USIZE, span.start, count, effect="lifted")


def _skipping(b: Builder, inner: Iter, first: Term, later: Term | None) -> Iter:
    """Drops `first` items, and `later` ones after each that it yields."""
    left = b.variable(first, "skip")

    def change(item: Value, _: Jump, again: Jump) -> Value:
        count = b.bind(left)

        def drop() -> None:
            b.assign(left, arithmetic.plus(b, count, -1))
            again()

        b.when(relation(count, ">", ZERO), drop)
        if later:
            b.assign(left, later)
        return item

    return _adapted(b, inner, change, retries=True)


def skip(c: Call) -> Iter:
    inner = _strict(c)
    if span := inner.span:
        return over(c.b, replace(span, start=_ahead(c.b, span, c[1])))
    return _skipping(c.b, inner, c[1], None)


def _take(c: Call) -> Value:
    b, inner = c.b, _source(c)
    if span := inner.span:
        return over(b, replace(span, end=arithmetic.smaller(b, _ahead(b, span, c[1]), span.end)))
    left = b.variable(c[1], "take")

    def next_(end: Jump, again: Jump) -> Value:
        count = b.bind(left)
        b.when(relation(count, "=", ZERO), end)
        item = step(inner)(end, again)
        b.assign(left, arithmetic.plus(b, count, -1))
        return item

    def run(visit: Visit, end: Jump) -> None:
        def counted(item: Value, _: Jump) -> None:
            b.assign(left, arithmetic.plus(b, b.bind(left), -1))
            b.block(lambda again: visit(item, again))
            b.when(relation(b.bind(left), "=", ZERO), end)

        b.when(relation(b.bind(left), "=", ZERO), end)
        drive(b, inner, counted, end)

    return Iter(next_, retries=inner.retries, lazy=inner.lazy) if inner.next else Iter(None, run, lazy=inner.lazy)


def _step_by(c: Call) -> Value:
    b, inner, stride = c.b, _strict(c), c[1]
    if inner.step_by is None:
        return _skipping(b, inner, ZERO, arithmetic.plus(b, stride, -1))
    span = inner.span

    def reverse() -> Iter:
        assert span
        size = ranges.distance(b, span.start, span.end)
        count = b.call("core.num.Usize.div_ceil {} {}", USIZE, size, stride)
        return _rev(c, ranges.upto(b, count, lambda at: _nth(b, span, arithmetic.binary(b, "Mul", at, stride))))

    return replace(inner.step_by(stride), reverse=reverse if span else None)


def _rev(c: Call, inner: Iter) -> Iter:
    return inner.reverse() if inner.reverse else c.refuse("reverse the iterator earlier, or collect it into a Vec")


def backwards(c: Call) -> Iter:
    return _rev(c, _source(c))


def _skip_while(c: Call) -> Value:
    b = c.b
    skipping = b.variable(TRUE, "skipping")

    def change(item: Value, _: Jump, again: Jump) -> Value:
        b.when(b.bind(skipping), lambda: b.when(term(c.closure(1)(item)), again))
        b.assign(skipping, FALSE)
        return item

    return _adapted(b, _source(c), change, retries=True)


def _chain(c: Call) -> Value:
    b, first, second = c.b, _source(c), _source(c, 1)

    def both(visit: Visit, end: Jump) -> None:
        each(b, first, visit)
        drive(b, second, visit, end)

    if first.next is None or second.next is None:
        return Iter(None, both)
    switched = b.variable(FALSE, "switched")

    def next_(end: Jump, again: Jump) -> Value:
        def attempt(give: Give) -> Value:
            b.block(lambda spent: b.when(negation(b.bind(switched)), lambda: give(step(first)(spent, again))))
            b.assign(switched, TRUE)
            return step(second)(end, again)

        return places.join(b, attempt)

    return Iter(next_, retries=first.retries or second.retries, lazy=first.lazy or second.lazy)


def _flatten(c: Call) -> Value:
    b, outer = c.b, _source(c)

    def inner(item: Value) -> Iter:
        return iterate(b, c.closure(1)(item) if c.name == "flat_map" else item)

    return Iter(None, lambda visit, end: drive(b, outer, lambda item, _: each(b, inner(item), visit), end))


def _successors(c: Call) -> Value:
    b = c.b
    upcoming = b.variable(term(c.args[0]), "next")

    def next_(end: Jump, _: Jump) -> Value:
        item = payload(b, b.bind(upcoming), end)
        b.assign(upcoming, term(c.closure(1)(item)))
        return item

    return Iter(next_)


TABLE: Table = {
    "IntoIterator::into_iter": _source,
    "Iterator::by_ref": lambda c: c.args[0],
    "Iterator::copied|cloned": _source,
    "Iterator::map": _map,
    "Iterator::filter": _selecting(_if_holds),
    "Iterator::filter_map": _selecting(_if_some),
    "Iterator::take_while": _stopping(_if_holds),
    "Iterator::map_while": _stopping(_if_some),
    "Iterator::skip_while": _skip_while,
    "Iterator::scan": _scan,
    "Iterator::enumerate": lambda c: numbered(c.b, _source(c)),
    "Iterator|zip::zip": _zip,
    "Iterator::skip": skip,
    "Iterator::take": _take,
    "Iterator::step_by": _step_by,
    "Iterator::rev": backwards,
    "Iterator::chain": _chain,
    "Iterator::flatten|flat_map": _flatten,
    "successors::successors": _successors,
    "once::once": lambda c: ranges.upto(c.b, Literal(1, USIZE), lambda _: c.args[0]),
    "repeat::repeat": lambda c: Iter(lambda _end, _again: term(c.args[0])),
    "repeat_n::repeat_n": lambda c: ranges.upto(c.b, c[1], lambda _: term(c.args[0])),
}
