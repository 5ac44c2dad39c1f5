"""`BinaryHeap`, `BTreeSet` and `BTreeMap`, each a sorted `Vec`. A map's items are pairs."""

from aegis.translate.builtin.ir import FALSE, NOTHING, TRUE, Term, pack
from aegis.translate.builtin.lowering import arithmetic, places
from aegis.translate.builtin.lowering.builder import Builder
from aegis.translate.builtin.lowering.steps import AsSlice, Element, Member, Subslice, length, retyped
from aegis.translate.builtin.lowering.values import Group, Maybe, Place, Reference, Value, some, term
from aegis.translate.builtin.std import ranges
from aegis.translate.builtin.std.call import Call, Table
from aegis.translate.builtin.std.collections import find, inserted, located, removed
from aegis.translate.builtin.std.general import default
from aegis.translate.builtin.std.iterators import iterate
from aegis.translate.builtin.std.ranges import ZERO


def _value_at(place: Place, position: Term) -> Place:
    return places.extend(places.extend(place, Element(position)), Member(0, 1))


def _lookup(b: Builder, items: Term, key: Term) -> tuple[Term, Term]:
    """Whether the key is there, and where it is or belongs."""
    both = located(b, find(b, items, key), lambda at: pack([TRUE, at]), lambda at: pack([FALSE, at]))
    found, position = b.unpack(term(both), names=("found", None))
    return found, position


def _insert(c: Call) -> Value:
    b, key = c.b, c[1]

    def present(at: Term) -> Value:
        if c.owner == "set":
            return FALSE
        old, store = places.open_place(b, _value_at(c.place(), at))
        store(term(c.args[2]))
        return some(old)

    def absent(at: Term) -> Value:
        c.change(lambda old: inserted(b, old, at, pack([term(argument) for argument in c.args[1:]])))
        return TRUE if c.owner == "set" else c.none

    return located(b, find(b, c[0], key), present, absent)


def _remove(c: Call) -> Value:
    b = c.b

    def present(at: Term) -> Value:
        old, store = places.open_place(b, c.place())
        item, rest = removed(b, old, at)
        store(rest)
        return TRUE if c.owner == "set" else some(places.part(b, item, 1))

    return located(b, find(b, c[0], c[1]), present, lambda _: FALSE if c.owner == "set" else c.none)


def _get(c: Call) -> Value:
    if c.name == "get":
        return located(c.b, find(c.b, c[0], c[1]), lambda at: some(_read(c, at)), lambda _: c.none)
    found, position = _lookup(c.b, c[0], c[1])
    return Maybe(found, Reference(_value_at(c.place(), position)))


def _read(c: Call, position: Term) -> Value:
    return places.read(c.b, _value_at(c.place(), position))


def index(c: Call) -> Value:
    return _read(c, c.b.expect(find(c.b, c[0], c[1]), 0, c.b.fail)[0])


def _entry(c: Call) -> tuple[Place, Term]:
    """An entry is the map and the key."""
    match c.args[0]:
        case Group((Reference(place), key)):
            return place, term(key)
    return c.refuse("use `or_insert`, `get_mut` or `insert`")


def _or_insert(c: Call) -> Value:
    b, (place, key) = c.b, _entry(c)
    items = term(places.read(b, place))

    def absent(at: Term) -> Value:
        if c.name == "or_default":
            value: Value = default(b, items.type.inner.args[1])
        else:
            value = c.closure(1)() if c.name.endswith("with") else c.args[1]
        places.write(b, place, inserted(b, items, at, pack([key, term(value)])))
        return at

    return Reference(_value_at(place, term(located(b, find(b, items, key), lambda at: at, absent))))


def _and_modify(c: Call) -> Value:
    b, (place, key) = c.b, _entry(c)
    outcome = find(b, term(places.read(b, place)), key)
    located(b, outcome, lambda at: c.closure(1)(Reference(_value_at(place, at))), lambda _: NOTHING)
    return c.args[0]


def _column(c: Call) -> Value:
    b, items, column = c.b, c[0], int("values" in c.name)
    if c.name == "values_mut":
        return ranges.upto(b, length(b, items), lambda at: Reference(_value_at(c.place(), at)))
    return ranges.upto(b, length(b, items), lambda at: places.part(b, Element(at).get(b, items), column))


def _between(c: Call) -> Value:
    b, items, (start, end, inclusive) = c.b, c[0], ranges.bounds(c, 1)
    if start and end:
        # Whether an empty one panics on ends in the wrong order depends on its history.
        c.refuse("give one end, and test the other")

    def position(wanted: Term, after: bool) -> Term:
        outcome = find(b, items, wanted)
        return term(located(b, outcome, lambda at: arithmetic.plus(b, at, 1) if after else at, lambda at: at))

    first, last = position(start, False) if start else ZERO, position(end, inclusive) if end else length(b, items)
    return iterate(b, Subslice(first, last).get(b, AsSlice().get(b, items)))


TABLE: Table = {
    "binary_heap::into_sorted_vec": lambda c: retyped(c.b, c[0], c.type),
    "set|map::insert": _insert,
    "set|map::remove": _remove,
    "set|map::contains|contains_key": lambda c: located(c.b, find(c.b, c[0], c[1]), lambda _: TRUE, lambda _: FALSE),
    "set|map::range": _between,
    "map::get|get_mut": _get,
    "map::keys|values|values_mut|into_keys|into_values": _column,
    "map::entry": lambda c: Group((c.args[0], c[1])),
    "entry::or_insert|or_insert_with|or_default": _or_insert,
    "entry::and_modify": _and_modify,
}
