"""The methods of slices, and those that other sequences share with them."""

from collections.abc import Callable

from aegis.translate.builtin.ir import FALSE, NOTHING, TRUE, Literal, Term, Var
from aegis.translate.builtin.lowering import arithmetic, places
from aegis.translate.builtin.lowering.builder import Builder, Jump, negation, relation
from aegis.translate.builtin.lowering.steps import AsSlice, Element, Subslice, array_term, length
from aegis.translate.builtin.lowering.values import Give, Iter, Maybe, Place, Reference, Value, group, term
from aegis.translate.builtin.source.types import BOOL, SEQUENCES, USIZE
from aegis.translate.builtin.std import collections, ordered, ranges
from aegis.translate.builtin.std.call import Call, Table, function, mutator
from aegis.translate.builtin.std.comparisons import GREATER, LESS, compare, equal, holds, is_structural
from aegis.translate.builtin.std.iterators import each, iterate
from aegis.translate.builtin.std.ranges import ZERO

_ENDS = {"first": "first", "front": "first", "last": "last", "back": "last", "peek": "last"}


def _slice(c: Call) -> Term:
    return AsSlice().get(c.b, c[0])


def _size(c: Call) -> Term:
    return length(c.b, c[0])


def _range(c: Call, start: Term, end: Term) -> Place:
    return places.project(c.b, places.project(c.b, c.place(), AsSlice()), Subslice(start, end))


def _index(c: Call) -> Value:
    if c.generics[0].name == "BTreeMap":
        return ordered.index(c)
    if c.generics[0].name not in SEQUENCES:
        c.refuse()
    if isinstance(c.args[1], Term):
        return c.borrow(places.project(c.b, c.place(), Element(c.args[1])))
    if ranges.bounds(c, 1)[:2] == (None, None):
        return c.borrow(places.project(c.b, c.place(), AsSlice()))
    return c.borrow(_range(c, *ranges.positions(c, 1, lambda: _size(c))))


def _get(c: Call) -> Value:
    b, at = c.b, c.args[1]
    if isinstance(at, Term) and c.name == "get":
        items = _slice(c)
        template = "core.slice.Slice.get (core.slice.index.SliceIndexUsizeSlice {}) {} {}"
        return b.call(template, c.type, items.type.inner, items, at)
    if isinstance(at, Term):
        return Maybe(relation(at, "<", _size(c)), Reference(places.extend(c.place(), Element(at))))
    if ranges.bounds(c, 1)[2]:
        c.refuse("use a range without `=`")
    start, end = ranges.positions(c, 1, lambda: _size(c))
    fits = relation(relation(start, "<=", end), "&&", relation(end, "<=", _size(c)))
    return places.guarded(b, fits, lambda: c.borrow(_range(c, start, end)), c.none)


def _end(c: Call) -> Value:
    b, which = c.b, _ENDS[c.name.partition("_")[0]]
    if not c.name.endswith("_mut"):
        items = _slice(c)
        return b.call(f"core.slice.Slice.{which} {{}}", items.type._replace(name="Option"), items)
    size = _size(c)
    at = ZERO if which == "first" else ranges.distance(b, Literal(1, USIZE), size)
    return Maybe(relation(size, ">", ZERO), Reference(places.extend(c.place(), Element(at))))


def _split_end(c: Call) -> Value:
    b, size = c.b, _size(c)

    def parts() -> Value:
        last = arithmetic.plus(b, size, -1)
        at, start, end = (ZERO, Literal(1, USIZE), size) if c.name == "split_first" else (last, ZERO, last)
        return group([Element(at).get(b, c[0]), c.borrow(_range(c, start, end))])

    return places.guarded(b, relation(size, ">", ZERO), parts, c.none)


def _split_at(c: Call) -> Value:
    size = _size(c)
    return group([c.borrow(_range(c, ZERO, c[1])), c.borrow(_range(c, c[1], size))])


def _windows(c: Call) -> Value:
    b, width = c.b, c[1]
    count = ranges.distance(b, arithmetic.plus(b, width, -1), _size(c))
    return ranges.upto(b, count, lambda at: c.borrow(_range(c, at, arithmetic.binary(b, "Add", at, width))))


def _chunks(c: Call) -> Value:
    b, size, width = c.b, _size(c), c[1]
    if "exact" in c.name:
        count = arithmetic.binary(b, "Div", size, width)
    else:
        count = b.call("core.num.Usize.div_ceil {} {}", USIZE, size, width)

    def chunk(number: Term) -> Value:
        start = arithmetic.binary(b, "Mul", number, width)
        taken = arithmetic.smaller(b, width, arithmetic.binary(b, "Sub", size, start))
        return c.borrow(_range(c, start, arithmetic.binary(b, "Add", start, taken)))

    return ranges.upto(b, count, chunk)


def _split(c: Call) -> Value:
    """The runs between the items that satisfy the closure."""
    b, items = c.b, c[0]
    size, start, finished = length(b, items), b.variable(ZERO, "start"), b.variable(FALSE, "finished")

    def separator(give: Give) -> Value:
        def visit(at: Value, _: Jump) -> None:
            b.when(term(c.closure(1)(Element(term(at)).get(b, items))), lambda: give(at))

        each(b, ranges.literal(b, "Range", [b.bind(start), size]), visit)
        return size

    def next_(end: Jump, _: Jump) -> Value:
        b.when(b.bind(finished), end)
        first, last = b.bind(start), term(places.join(b, separator))
        b.when(relation(last, "<", size), lambda: b.assign(start, arithmetic.plus(b, last, 1)))
        b.assign(finished, relation(last, "=", size))
        return Subslice(first, last).get(b, items)

    return Iter(next_)


def _exists(b: Builder, source: Iter, test: Callable[[Term], Term]) -> Term:
    def run(give: Give) -> Value:
        each(b, source, lambda item, _: b.when(test(term(item)), lambda: give(TRUE)))
        return FALSE

    return term(places.join(b, run))


def _contains(c: Call) -> Value:
    b, items, wanted = c.b, _slice(c), c[1]
    if wanted.type.integer:
        instance = f"core.cmp.PartialEq{arithmetic.scalar_name(wanted.type)}"
        return b.call(f"core.slice.Slice.contains {instance} {{}} {{}}", BOOL, items, wanted)
    return _exists(b, iterate(b, items), lambda item: equal(b, item, wanted))


def _is_sorted(c: Call) -> Value:
    b, items = c.b, c[0]

    def descends(at: Term) -> Term:
        return negation(holds(b, Element(arithmetic.plus(b, at, -1)).get(b, items), "le", Element(at).get(b, items)))

    return negation(_exists(b, ranges.literal(b, "Range", [Literal(1, USIZE), length(b, items)]), descends))


def _affix(c: Call) -> Value:
    b, size, count = c.b, _size(c), length(c.b, c[1])

    def same() -> Value:
        ends = (ZERO, count) if c.name == "starts_with" else (arithmetic.binary(b, "Sub", size, count), size)
        return equal(b, c[1], Subslice(*ends).get(b, c[0]))

    return places.choose(b, relation(count, "<=", size), same, lambda: FALSE)


def _sort(c: Call) -> Value:
    b, item = c.b, c.b.crate.erase(c.generics[0])
    if c.name in ("sort", "sort_unstable") and item.integer:
        return mutator(f"alloc.slice.Slice.sort core.cmp.Ord{arithmetic.scalar_name(item)}")(c)
    if "unstable" in c.name and (c.name != "sort_unstable" or not is_structural(b, item)):
        c.refuse("use the stable sort, whose order of ties is defined")
    left, right = Var(item, "a"), Var(item, "b")

    def less() -> Term:
        if c.name == "sort_by":
            return relation(term(c.closure(1)(left, right)), "=", LESS)
        key = c.closure(1) if c.name.endswith("key") else lambda value: value
        return holds(b, term(key(left)), "lt", term(key(right)))

    order = b.abstract("less", [left, right], less, BOOL)
    return c.change(lambda old: b.call("Slice.sort_with {} {}", old.type, old, order))


def _binary_search(c: Call) -> Value:
    b = c.b
    orders: dict[str, Callable[[Term], Value]] = {
        "binary_search": lambda item: compare(b, item, c[1]),
        "binary_search_by": lambda item: c.closure(1)(item),
        "binary_search_by_key": lambda item: compare(b, term(c.closure(2)(item)), c[1]),
        "partition_point": lambda item: places.choose(b, term(c.closure(1)(item)), lambda: LESS, lambda: GREATER),
    }
    outcome = collections.search(b, c[0], orders[c.name])
    return collections.located(b, outcome, lambda at: at, lambda at: at) if c.name == "partition_point" else outcome


def _rotate(c: Call) -> Value:
    b = c.b

    def rotated(old: Term) -> Term:
        size = length(b, old)
        middle = c[1] if c.name == "rotate_left" else arithmetic.binary(b, "Sub", size, c[1])
        front = collections.to_vec(b, Subslice(middle, size).get(b, old))
        return AsSlice().get(b, collections.concatenated(b, front, Subslice(ZERO, middle).get(b, old)))

    return c.change(rotated)


def _copy_from(c: Call) -> Value:
    def copied(old: Term) -> Term:
        c.b.require(relation(length(c.b, old), "=", length(c.b, c[1])))
        return c[1]

    return c.change(copied)


def _copy_within(c: Call) -> Value:
    source = Subslice(*ranges.positions(c, 1, lambda: _size(c))).get(c.b, c[0])
    places.write(c.b, _range(c, c[2], arithmetic.binary(c.b, "Add", c[2], length(c.b, source))), source)
    return NOTHING


def _tabulate(c: Call) -> Value:
    b, size = c.b, Literal(int(c.type.args[1].name), USIZE)

    def item(at: Term) -> Term:
        return term(c.closure(1)(Element(at).get(b, c[0])) if c.name == "map" else c.closure(0)(at))

    if size == ZERO:
        return array_term([], c.type.inner)
    items = b.variable(b.call("Array.repeat {} {}", c.type, size, item(ZERO), effect="pure"), "items")
    rest = ranges.literal(b, "Range", [Literal(1, USIZE), size])
    each(b, rest, lambda at, _: places.write(b, Place(items, (Element(term(at)),)), item(term(at))))
    return b.bind(items)


def _concat(c: Call) -> Value:
    """Also `repeat` and `join`."""
    b = c.b
    result, first = b.variable(collections.empty(c.type), "items"), b.variable(TRUE, "first")

    def separate(separator: Term) -> None:
        append = collections.added if separator.type == c.type.inner else collections.concatenated
        b.assign(result, append(b, b.bind(result), separator))

    def visit(piece: Value, _: Jump) -> None:
        if c.name == "join":
            b.when(b.bind(first), lambda: b.assign(first, FALSE), lambda: separate(c[1]))
        b.assign(result, collections.concatenated(b, b.bind(result), term(piece)))

    each(b, ranges.upto(b, c[1], lambda _: c[0]) if c.name == "repeat" else iterate(b, c[0]), visit)
    return b.bind(result)


TABLE: Table = {
    "Index|IndexMut::index|index_mut": _index,
    "slice::len": _size,
    "slice::is_empty": function("core.slice.Slice.is_empty", returns=BOOL),
    "slice|vec_deque|set|map|option::iter|iter_mut": lambda c: iterate(c.b, c.args[0]),
    "vec|array|vec_deque::as_slice|as_mut_slice|make_contiguous": lambda c: c.borrow(
        places.project(c.b, c.place(), AsSlice())
    ),
    "slice|vec_deque::get|get_mut": _get,
    "slice|vec_deque|binary_heap|set::first|last|front|back|peek|first_mut|last_mut|front_mut|back_mut": _end,
    "map::first_key_value|last_key_value": _end,
    "slice::split_first|split_last": _split_end,
    "slice::split_at|split_at_mut": _split_at,
    "slice::split": _split,
    "slice::windows": _windows,
    "slice::chunks|chunks_mut|chunks_exact|chunks_exact_mut": _chunks,
    "slice|vec_deque::contains": _contains,
    "slice::is_sorted": _is_sorted,
    "slice::starts_with|ends_with": _affix,
    "slice::to_vec": lambda c: collections.to_vec(c.b, c[0]),
    "slice::concat|repeat|join": _concat,
    "slice|vec_deque::swap": mutator("core.slice.Slice.swap"),
    "slice::reverse": mutator("core.slice.Slice.reverse", "lifted"),
    "slice::fill": mutator("core.slice.Slice.fill CLONE"),
    "slice::copy_from_slice|clone_from_slice": _copy_from,
    "slice::copy_within": _copy_within,
    "array::map|from_fn": _tabulate,
    "slice::rotate_left|rotate_right": _rotate,
    "slice::sort|sort_by|sort_by_key|sort_by_cached_key|sort_unstable|sort_unstable_by|sort_unstable_by_key": _sort,
    "slice::binary_search|binary_search_by|binary_search_by_key|partition_point": _binary_search,
}
