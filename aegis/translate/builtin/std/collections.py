"""`Vec`, and what it shares with the collections that are one in Lean."""

from collections.abc import Callable

from aegis.core.types import INT_TYPES
from aegis.translate.builtin.ir import NOTHING, Apply, Literal, Term, Var
from aegis.translate.builtin.lowering import arithmetic, places
from aegis.translate.builtin.lowering.builder import Builder, Jump, relation
from aegis.translate.builtin.lowering.steps import AsSlice, Element, Member, Subslice, length, retyped
from aegis.translate.builtin.lowering.values import Give, Iter, Span, Text, Value, term
from aegis.translate.builtin.refusal import Unsupported
from aegis.translate.builtin.source.types import ORDERING, USIZE, VECTORS, Type, option, tuple_type
from aegis.translate.builtin.std import ranges
from aegis.translate.builtin.std.call import Call, Table, clone_instance, extractor, function, mutator
from aegis.translate.builtin.std.comparisons import compare, equal, is_structural
from aegis.translate.builtin.std.iterators import each, iterate
from aegis.translate.builtin.std.ranges import ZERO

_SORTED = ("BinaryHeap", "BTreeSet", "BTreeMap")
_ALL = "vec|vec_deque|binary_heap|set|map"


def empty(type_: Type) -> Term:
    if type_.name not in VECTORS:
        raise Unsupported(f"collecting into `{type_}`", "collect into a Vec")
    return Apply("alloc.vec.Vec.new {}", (type_.inner,), type_)


def to_vec(b: Builder, items: Term) -> Term:
    item = items.type.inner
    return b.call("alloc.slice.Slice.to_vec {} {}", Type("Vec", (item,)), clone_instance(item), items)


def concatenated(b: Builder, vector: Term, items: Term) -> Term:
    template = "alloc.vec.Vec.extend_from_slice {} {} {}"
    return b.call(template, vector.type, clone_instance(vector.type.inner), vector, AsSlice().get(b, items))


def search(b: Builder, items: Term, order: Callable[[Term], Value]) -> Term:
    """`binary_search_by`."""
    item = Var(items.type.inner, "item")
    test = b.abstract("order", [item], lambda: term(order(item)), ORDERING)
    return b.call("Slice.search_with {} {}", Type("Result", (USIZE, USIZE)), AsSlice().get(b, items), test)


def located(b: Builder, outcome: Term, found: Callable[[Term], Value], missing: Callable[[Term], Value]) -> Value:
    """Cases on the outcome of `search`."""
    at, gap = Var(USIZE), Var(USIZE)

    def cases(give: Give) -> None:
        b.switch(outcome, [(0, (at,), lambda: give(found(at))), (1, (gap,), lambda: give(missing(gap)))])

    return places.join(b, cases)


def find(b: Builder, items: Term, wanted: Term) -> Term:
    if not is_structural(b, wanted.type):
        raise Unsupported(f"a `{items.type.name}` under a hand-written order", "derive `Ord`, or use tuples")
    return search(b, items, lambda item: compare(b, _key(b, items, item), wanted))


def _key(b: Builder, items: Term, item: Term) -> Term:
    return Member(0, 0).get(b, item) if items.type.name == "BTreeMap" else item


def inserted(b: Builder, vector: Term, at: Term, item: Term) -> Term:
    return b.call("alloc.vec.Vec.insert {} {} {}", vector.type, vector, at, item)


def removed(b: Builder, vector: Term, at: Term) -> tuple[Var, ...]:
    type_ = tuple_type([vector.type.inner, vector.type])
    return b.unpack(Apply("alloc.vec.Vec.remove Global {} {}", (vector, at), type_), "partial")


def added(b: Builder, vector: Term, item: Term) -> Term:
    if vector.type.name not in _SORTED:
        return b.call("alloc.vec.Vec.push {} {}", vector.type, vector, item)
    outcome = find(b, vector, _key(b, vector, item))
    if vector.type.name != "BinaryHeap":
        return term(
            located(b, outcome, lambda at: Element(at).set(b, vector, item), lambda at: inserted(b, vector, at, item))
        )
    return inserted(b, vector, term(located(b, outcome, lambda at: at, lambda at: at)), item)


def extended(b: Builder, initial: Term, source: Iter) -> Term:
    vector = b.variable(initial, "items")
    each(b, source, lambda item, _: b.assign(vector, added(b, b.bind(vector), term(item))))
    return b.bind(vector)


def collect(b: Builder, source: Iter, type_: Type) -> Term:
    return extended(b, empty(type_), source)


def _extend(c: Call) -> Value:
    source, old = c.args[1], c[0]
    if old.type.name not in VECTORS:
        c.refuse()
    if old.type.name not in _SORTED and isinstance(source, Term) and source.type.name in ("Vec", "slice", "array"):
        new = concatenated(c.b, old, source)
    else:
        new = extended(c.b, old, iterate(c.b, source))
    places.write(c.b, c.place(), new)
    return NOTHING


def _allocating(b: Builder, count: Term) -> None:
    limit = INT_TYPES["isize"].max
    if not isinstance(count, Literal) or count.value > limit:
        b.require(relation(count, "<=", Literal(limit, USIZE)))


def _with_capacity(c: Call) -> Value:
    _allocating(c.b, c[0])
    return empty(c.type)


def _taking(c: Call, at: Term) -> Value:
    """Removes the item at that position, if there is one."""

    def take() -> Value:
        old, store = places.open_place(c.b, c.place())
        item, rest = removed(c.b, old, at)
        store(rest)
        return item

    return places.guarded(c.b, relation(at, "<", length(c.b, c[0])), take, c.none)


def _swap_remove(c: Call) -> Value:
    b = c.b
    old, store = places.open_place(b, c.place())
    item, last = Element(c[1]).get(b, old), arithmetic.plus(b, length(b, old), -1)
    moved = b.bind(Element(c[1]).set(b, old, Element(last).get(b, old)))
    store(b.call("alloc.vec.Vec.truncate Global {} {}", old.type, moved, last))
    return item


def _cut(c: Call, start: Term, end: Term) -> Term:
    """Removes and returns a range of items."""
    b = c.b
    old, store = places.open_place(b, c.place())
    items = AsSlice().get(b, old)
    taken, after = Subslice(start, end).get(b, items), Subslice(end, length(b, old)).get(b, items)
    store(concatenated(b, b.call("alloc.vec.Vec.truncate Global {} {}", old.type, old, start), after))
    return retyped(b, to_vec(b, taken), old.type)


def _append(c: Call) -> Value:
    other = c[1]
    places.write(c.b, c.place(1), empty(other.type))
    return c.change(lambda old: concatenated(c.b, old, other))


def _keeping(c: Call, rejects: Callable[[Term, Term, Jump], object]) -> Value:
    """`rejects` gets the items kept so far and the next one, and jumps to leave that out."""
    b, old = c.b, c[0]
    kept = b.variable(empty(old.type), "kept")

    def visit(item: Value, again: Jump) -> None:
        rejects(b.bind(kept), term(item), again)
        b.assign(kept, b.call("alloc.vec.Vec.push {} {}", old.type, b.bind(kept), term(item)))

    each(b, iterate(b, old), visit)
    places.write(b, c.place(), b.bind(kept))
    return NOTHING


def _dedup(c: Call) -> Value:
    b = c.b

    def rejects(kept: Term, item: Term, skip: Jump) -> None:
        last = b.call("core.slice.Slice.last {}", option(item.type), AsSlice().get(b, kept))
        b.block(lambda differs: b.when(equal(b, item, b.expect(last, 1, differs)[0]), skip))

    return _keeping(c, rejects)


def _resize_with(c: Call) -> Value:
    b, old = c.b, c[0]
    _allocating(b, c[1])
    kept = b.call("alloc.vec.Vec.truncate Global {} {}", old.type, old, c[1])
    fresh = ranges.over(b, Span(length(b, old), c[1], lambda _: c.closure(2)()))
    places.write(b, c.place(), extended(b, kept, fresh))
    return NOTHING


def _reserve(c: Call) -> Value:
    _allocating(c.b, arithmetic.binary(c.b, "Add", length(c.b, c[0]), c[1]))
    return NOTHING


def _from_elem(c: Call) -> Value:
    return c.b.call("alloc.vec.from_elem {} {} {}", c.type, clone_instance(c.type.inner), term(c.args[0]), c[1])


def _from_array(c: Call) -> Value:
    return c.b.call("alloc.slice.Slice.into_vec {}", c.type, AsSlice().get(c.b, c[0]), effect="pure")


TABLE: Table = {
    f"{_ALL}::new": lambda c: empty(c.type),
    f"{_ALL}::with_capacity": _with_capacity,
    f"{_ALL}::len": lambda c: length(c.b, c[0]),
    f"{_ALL}::is_empty": function("alloc.vec.Vec.is_empty Global"),
    f"{_ALL}::clear": mutator("alloc.vec.Vec.clear Global"),
    "vec|vec_deque|binary_heap::push|push_back": lambda c: c.change(lambda old: added(c.b, old, term(c.args[1]))),
    "vec|vec_deque|binary_heap|set|map::pop|pop_back|pop_last": extractor("alloc.vec.Vec.pop Global"),
    "vec|vec_deque::insert": mutator("alloc.vec.Vec.insert"),
    "vec|vec_deque::truncate": mutator("alloc.vec.Vec.truncate Global"),
    "vec|vec_deque::resize|extend_from_slice": mutator("alloc.vec.Vec.NAME CLONE"),
    "vec|vec_deque::append": _append,
    "vec|vec_deque::split_off": lambda c: _cut(c, c[1], length(c.b, c[0])),
    "vec|vec_deque::drain": lambda c: iterate(c.b, _cut(c, *ranges.positions(c, 1, lambda: length(c.b, c[0])))),
    "vec|vec_deque|set::retain": lambda c: _keeping(
        c, lambda _, item, skip: c.b.when(term(c.closure(1)(item)), lambda: None, skip)
    ),
    "vec::remove": extractor("alloc.vec.Vec.remove Global"),
    "vec::swap_remove": _swap_remove,
    "vec|vec_deque::resize_with": _resize_with,
    "vec|vec_deque::reserve": _reserve,
    "vec::dedup": _dedup,
    "vec::shrink_to_fit": lambda c: NOTHING,
    "vec::from_elem": _from_elem,
    "Extend::extend": _extend,
    "vec_deque::push_front": lambda c: c.change(lambda old: inserted(c.b, old, ZERO, term(c.args[1]))),
    "vec_deque|set|map::pop_front|pop_first": lambda c: _taking(c, ZERO),
    "vec_deque::remove": lambda c: _taking(c, c[1]),
    # What `vec![a, b]` expands to.
    "boxed::new_uninit": lambda c: Text(),
    "intrinsics::write_box_via_move": lambda c: c.args[1],
    "boxed::box_assume_init_into_vec_unsafe": _from_array,
}
