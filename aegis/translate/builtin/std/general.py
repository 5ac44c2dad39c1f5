"""Moving, cloning, converting and panicking."""

from aegis.translate.builtin.ir import NOTHING, Construct, Literal, Term
from aegis.translate.builtin.lowering import arithmetic, places
from aegis.translate.builtin.lowering.builder import Builder
from aegis.translate.builtin.lowering.steps import AsSlice, retyped
from aegis.translate.builtin.lowering.values import Text, Value, term
from aegis.translate.builtin.source.types import BOOL, SEQUENCES, USIZE, VECTORS, Type
from aegis.translate.builtin.std import collections, iterators
from aegis.translate.builtin.std.call import Call, Table


def default(b: Builder, type_: Type) -> Term:
    if type_.integer or type_ == BOOL:
        return Literal(0, type_)
    if type_.is_own:
        return b.method("Default", "default", [], type_)
    if type_.name in VECTORS:
        return collections.empty(type_)
    if type_.name == "slice":
        return AsSlice().get(b, collections.empty(Type("Vec", type_.args)))
    if type_.name == "array":
        size = Literal(int(type_.args[1].name), USIZE)
        return b.call("Array.repeat {} {}", type_, size, default(b, type_.inner), effect="pure")
    return Construct(0, () if type_.name == "Option" else tuple(default(b, item) for item in type_.args), type_)


def _swap(c: Call) -> Value:
    first, second = places.read(c.b, c.place(0)), places.read(c.b, c.place(1))
    places.write(c.b, c.place(0), second)
    places.write(c.b, c.place(1), first)
    return NOTHING


def _replace(c: Call) -> Value:
    old, store = places.open_place(c.b, c.place())
    store(default(c.b, old.type) if c.name == "take" else term(c.args[1]))
    return old


def _convert(c: Call) -> Value:
    value = c[0]
    target = c.b.crate.erase(c.generics[0 if c.owner == "From" else 1])
    if any(part.is_own for part in (value.type, target)) and c.generics[0] != c.generics[1]:
        c.refuse("call `from` on the target type, or write the conversion out")
    if value.type == target:
        return value
    if target.integer and (value.type.integer or value.type == BOOL):
        return arithmetic.cast(c.b, value, target)
    if value.type.name not in SEQUENCES or value.type.name == "BinaryHeap" or target.name not in VECTORS:
        c.refuse("write the conversion out")
    if target.name in ("Vec", "VecDeque"):
        return retyped(c.b, collections.to_vec(c.b, AsSlice().get(c.b, value)), target)
    return collections.collect(c.b, iterators.iterate(c.b, value), target)


def _clone(c: Call) -> Value:
    """Every `Clone` is derived, so a clone is the same value."""
    return c.args[0] if isinstance(c.args[0], Term) else c.refuse("build the iterator or closure again")


def _deref(c: Call) -> Value:
    match c.generics[0].name:
        case "Vec":
            return c.borrow(places.project(c.b, c.place(), AsSlice()))
        case "Box":
            return c.args[0]
    return c.refuse("use `&` or `&mut`")


def _as_ref(c: Call) -> Value:
    source, target = c.generics[:2]
    if source.name in SEQUENCES and target.name == "slice":
        return c.borrow(places.project(c.b, c.place(), AsSlice()))
    return c.args[0] if source == target or source.name == "Box" else c.refuse("use `&`")


def _to_owned(c: Call) -> Value:
    return collections.to_vec(c.b, c[0]) if c.generics[0].name == "slice" else term(c.args[0])


TABLE: Table = {
    "Clone::clone": _clone,
    "Clone::clone_from": lambda c: c.change(lambda _: term(c.args[1])),
    "ToOwned::to_owned": _to_owned,
    "Default::default": lambda c: default(c.b, c.b.crate.erase(c.generics[0])),
    "From|Into::from|into": _convert,
    "Deref|DerefMut::deref|deref_mut": _deref,
    "AsRef|AsMut::as_ref|as_mut": _as_ref,
    "boxed|convert::new|identity": lambda c: c.args[0],
    "mem::swap": _swap,
    "mem::replace|take": _replace,
    "mem::drop": lambda c: NOTHING,
    "panicking::panic|panic_fmt|panic_display|panic_explicit|unreachable_display|assert_failed": lambda c: c.b.fail(),
    # Derived comparisons end in this, for variants that differ.
    "intrinsics::unreachable": lambda c: c.b.fail(),
    "stdio::_print|_eprint": lambda c: c.refuse("remove the printing"),
    "rt::new_display|new_debug": lambda c: Text(),
    "fmt::new|from_str|from_str_nonconst": lambda c: Text(),
}
