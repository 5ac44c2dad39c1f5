"""The methods that run an iterator, each as the loop that one would write for it."""

from collections.abc import Callable

from aegis.translate.builtin.ir import FALSE, NOTHING, TRUE, Construct, Literal, Term, pack
from aegis.translate.builtin.lowering import arithmetic, places
from aegis.translate.builtin.lowering.builder import Jump, relation
from aegis.translate.builtin.lowering.steps import Member
from aegis.translate.builtin.lowering.values import Give, Iter, Value, payload, some, term
from aegis.translate.builtin.source.types import option, tuple_type
from aegis.translate.builtin.std import adapters, collections, ranges
from aegis.translate.builtin.std.call import Call, Table
from aegis.translate.builtin.std.comparisons import GREATER, compare, equal, holds
from aegis.translate.builtin.std.iterators import each, iterate, pull
from aegis.translate.builtin.std.ranges import ZERO


def _source(c: Call) -> Iter:
    return iterate(c.b, c.args[0])


def _fold(c: Call, initial: Term, name: str, combine: Callable[[Term, Value], Value]) -> Term:
    b = c.b
    source, state = _source(c), b.variable(initial, name)
    each(b, source, lambda item, _: b.assign(state, term(combine(b.bind(state), item))))
    return b.bind(state)


def _total(c: Call) -> Value:
    if not c.type.integer:
        c.refuse("use a loop")
    initial, operator = (0, "Add") if c.name == "sum" else (1, "Mul")
    return _fold(
        c, Literal(initial, c.type), c.name, lambda total, item: arithmetic.binary(c.b, operator, total, term(item))
    )


def _reduce(c: Call, initial: Term, item_of: Callable[[Value], Term], combine: Callable[[Term, Term], Value]) -> Term:
    def step(state: Term, item: Value) -> Value:
        new = item_of(item)
        return places.either(c.b, state, lambda old: some(combine(term(old), new)), lambda: some(new))

    return _fold(c, initial, "best", step)


def _extreme(c: Call) -> Value:
    """Of equal items, `min` keeps the first and `max` the last."""
    b, which = c.b, c.name[:3]

    def pick(greater: Term, old: Term, new: Term) -> Value:
        return places.choose(b, greater, lambda: old if which == "max" else new, lambda: new if which == "max" else old)

    def plain(old: Term, new: Term) -> Value:
        if c.name.endswith("by"):
            return pick(relation(term(c.closure(1)(old, new)), "=", GREATER), old, new)
        if old.type.integer:
            return arithmetic.smaller(b, old, new, which)
        return pick(relation(compare(b, old, new), "=", GREATER), old, new)

    def keyed(old: Term, new: Term) -> Value:
        return pick(holds(b, Member(0, 0).get(b, old), "gt", Member(0, 0).get(b, new), "Ord"), old, new)

    if not c.name.endswith("key"):
        return _reduce(c, term(c.none), term, plain)
    pair = option(tuple_type([b.crate.erase(c.generics[1]), c.type.inner]))
    best = _reduce(c, Construct(0, (), pair), lambda item: pack([term(c.closure(1)(item)), term(item)]), keyed)
    return places.either(b, best, lambda found: some(Member(0, 1).get(b, term(found))), lambda: c.none)


def _search(c: Call, source: Iter, visit: Callable[[Value, Give, Jump], object], otherwise: Value) -> Value:
    def run(give: Give) -> Value:
        each(c.b, source, lambda item, again: visit(item, give, again))
        return otherwise

    return places.join(c.b, run)


def _quantifier(c: Call) -> Value:
    def visit(item: Value, give: Give, again: Jump) -> None:
        branches = (lambda: give(TRUE), again) if c.name == "any" else (again, lambda: give(FALSE))
        c.b.when(term(c.closure(1)(item)), *branches)

    return _search(c, _source(c), visit, FALSE if c.name == "any" else TRUE)


def _find(c: Call) -> Value:
    def visit(item: Value, give: Give, again: Jump) -> None:
        if c.name == "find_map":
            give(some(payload(c.b, c.closure(1)(item), again)))
        c.b.when(term(c.closure(1)(item)), lambda: give(some(item)))

    return _search(c, adapters.backwards(c) if c.name == "rfind" else _source(c), visit, c.none)


def _position(c: Call) -> Value:
    numbered = adapters.numbered(c.b, _source(c))
    if c.name == "rposition":
        numbered = numbered.reverse() if numbered.reverse else c.refuse("use it on `iter()` itself")

    def visit(pair: Value, give: Give, _: Jump) -> None:
        position, item = (places.part(c.b, pair, index) for index in range(2))
        c.b.when(term(c.closure(1)(item)), lambda: give(some(position)))

    return _search(c, numbered, visit, c.none)


def _first(c: Call, source: Iter) -> Value:
    if source.next and not source.retries:
        return places.join(c.b, lambda give: some(pull(c.b, source, lambda: give(c.none))))
    return _search(c, source, lambda item, give, _: give(some(item)), c.none)


def _length(c: Call) -> Value:
    span = _source(c).span
    return ranges.distance(c.b, span.start, span.end) if span else c.refuse("use `count`")


def _equal(c: Call) -> Value:
    b, left, right = c.b, _source(c), iterate(c.b, c.args[1])
    if left.lazy or right.lazy:
        c.refuse("collect both sides into a Vec")

    def run(give: Give) -> Value:
        def visit(item: Value, again: Jump) -> None:
            b.when(equal(b, term(item), term(pull(b, right, lambda: give(FALSE)))), again, lambda: give(FALSE))

        each(b, left, visit)
        pull(b, right, lambda: give(TRUE))
        return FALSE

    return places.join(b, run)


def _split(c: Call) -> Value:
    b = c.b
    source, halves = _source(c), [b.variable(collections.empty(half), "part") for half in c.type.args]

    def add(index: int, item: Value) -> None:
        b.assign(halves[index], collections.added(b, b.bind(halves[index]), term(item)))

    def visit(item: Value, _: Jump) -> None:
        if c.name == "unzip":
            add(0, places.part(b, item, 0))
            add(1, places.part(b, item, 1))
        else:
            b.when(term(c.closure(1)(item)), lambda: add(0, item), lambda: add(1, item))

    each(b, source, visit)
    return pack([b.bind(half) for half in halves])


def _for_each(c: Call) -> Value:
    each(c.b, _source(c), lambda item, _: c.closure(1)(item))
    return NOTHING


TABLE: Table = {
    "Iterator::next": lambda c: _first(c, _source(c)),
    "Iterator::nth": lambda c: _first(c, adapters.skip(c)),
    "DoubleEndedIterator::next_back": lambda c: _first(c, adapters.backwards(c)),
    "Iterator::sum|product": _total,
    "Iterator::count": lambda c: _fold(c, ZERO, "count", lambda count, _: arithmetic.plus(c.b, count, 1)),
    "Iterator::last": lambda c: _fold(c, term(c.none), "last", lambda _, item: some(item)),
    "Iterator::fold": lambda c: _fold(c, term(c.args[1]), "acc", c.closure(2)),
    "Iterator::reduce": lambda c: _reduce(c, term(c.none), term, c.closure(1)),
    "Iterator::min|max|min_by|max_by|min_by_key|max_by_key": _extreme,
    "Iterator::any|all": _quantifier,
    "Iterator|DoubleEndedIterator::find|rfind|find_map": _find,
    "Iterator::position|rposition": _position,
    "Iterator::for_each": _for_each,
    "Iterator::eq": _equal,
    "Iterator::unzip|partition": _split,
    "Iterator|FromIterator::collect|from_iter": lambda c: collections.collect(c.b, _source(c), c.type),
    "ExactSizeIterator::len": _length,
}
