"""The methods of `Option` and `Result`."""

from aegis.translate.builtin.ir import FALSE, TRUE, Construct, Term, Var
from aegis.translate.builtin.lowering import places
from aegis.translate.builtin.lowering.builder import Builder, negation
from aegis.translate.builtin.lowering.places import either
from aegis.translate.builtin.lowering.steps import AsSlice, Member
from aegis.translate.builtin.lowering.values import (
    Give,
    Maybe,
    Place,
    Reference,
    Value,
    group,
    none,
    payload,
    some,
    term,
)
from aegis.translate.builtin.refusal import Unsupported
from aegis.translate.builtin.source.types import BOOL, Type
from aegis.translate.builtin.std.call import Call, Table
from aegis.translate.builtin.std.general import default


def question_mark(b: Builder, value: Value, returns: Type, leave: Give) -> Value:
    if returns.name == "Option":
        return payload(b, value, lambda: leave(none(b, returns)))
    result, type_ = term(value), b.crate.erase(returns)
    if result.type.args[1] != type_.args[1]:
        raise Unsupported("`?` that converts its error", "use a `match`")
    good, bad = map(Var, result.type.args)
    b.switch(result, [(0, (good,), lambda: None), (1, (bad,), lambda: leave(Construct(1, (bad,), type_)))])
    return good


def _is_some(b: Builder, value: Value, name: str = "is_some") -> Term:
    if isinstance(value, Maybe):
        return value.present if name == "is_some" else negation(value.present)
    return b.call(f"core.option.Option.{name} {{}}", BOOL, term(value), effect="pure")


def _unwrap(c: Call) -> Value:
    value = c.args[0]
    if isinstance(value, Term) and c.owner == "option":
        return c.b.call("core.option.Option.unwrap {}", value.type.inner, value)
    return payload(c.b, value, c.b.fail)


def _unwrap_or(c: Call) -> Value:
    value, fallback = c.args
    if isinstance(value, Term) and c.owner == "option":
        return c.b.call("core.option.Option.unwrap_or {} {}", value.type.inner, value, term(fallback), effect="lifted")
    return either(c.b, value, lambda found: found, lambda: fallback)


def _recover(c: Call) -> Value:
    good, bad = map(Var, c[0].type.args)
    return places.join(
        c.b,
        lambda give: c.b.switch(c[0], [(0, (good,), lambda: give(good)), (1, (bad,), lambda: give(c.closure(1)(bad)))]),
    )


def _as_mut(c: Call) -> Value:
    value = places.read(c.b, c.place())
    if isinstance(value, Maybe):
        is_deref = c.name == "as_deref_mut" or value.payload is None
        return value if is_deref else Maybe(value.present, Reference(Place(value.payload or FALSE)))
    inside = places.extend(c.place(), Member(1, 0))
    if c.name == "as_deref_mut" and c.generics[0].name != "Box":
        inside = places.extend(inside, AsSlice()) if c.generics[0].name == "Vec" else c.refuse("use `as_mut`")
    return Maybe(_is_some(c.b, value), Reference(inside))


def _as_deref(c: Call) -> Value:
    if c.generics[0].name in ("Box", "&"):
        return c.args[0]
    if c.generics[0].name != "Vec":
        c.refuse("use `as_ref`")
    return either(c.b, c.args[0], lambda found: some(AsSlice().get(c.b, term(found))), lambda: c.none)


def _replace(c: Call) -> Value:
    old = places.read(c.b, c.place())
    places.write(c.b, c.place(), c.none if c.name == "take" else some(c.args[1]))
    return old


def _insert(c: Call) -> Value:
    b, place = c.b, c.place()

    def fill() -> None:
        places.write(b, place, some(c.closure(1)() if c.name.endswith("with") else c.args[1]))

    b.when(TRUE if c.name == "insert" else _is_some(b, c[0], "is_none"), fill)
    return Reference(places.extend(place, Member(1, 0)))


def _filter(c: Call) -> Value:
    def keep(found: Value) -> Value:
        return places.guarded(c.b, term(c.closure(1)(found)), lambda: found, c.none)

    return either(c.b, c.args[0], keep, lambda: c.none)


def _zip(c: Call) -> Value:
    def second(first: Value) -> Value:
        return either(c.b, c.args[1], lambda found: some(group([first, found])), lambda: c.none)

    return either(c.b, c.args[0], second, lambda: c.none)


def _ok_or(c: Call) -> Value:
    return either(c.b, c[0], lambda found: Construct(0, (term(found),), c.type), lambda: Construct(1, (c[1],), c.type))


TABLE: Table = {
    "option::is_some|is_none": lambda c: _is_some(c.b, c.args[0], c.name),
    "option|result::unwrap|expect": _unwrap,
    "option|result::unwrap_or": _unwrap_or,
    "option|result::unwrap_or_default": lambda c: either(c.b, c[0], lambda found: found, lambda: default(c.b, c.type)),
    "option::unwrap_or_else": lambda c: either(c.b, c.args[0], lambda found: found, c.closure(1)),
    "option::as_ref": lambda c: c.args[0],
    "option::copied|cloned": lambda c: term(c.args[0]),
    "option::as_deref": _as_deref,
    "option::as_mut|as_deref_mut": _as_mut,
    "option::take|replace": _replace,
    "option::insert|get_or_insert|get_or_insert_with": _insert,
    "option::map": lambda c: either(c.b, c.args[0], lambda found: some(c.closure(1)(found)), lambda: c.none),
    "option|result::map_or": lambda c: either(c.b, c.args[0], c.closure(2), lambda: c.args[1]),
    "option::map_or_else": lambda c: either(c.b, c.args[0], c.closure(2), c.closure(1)),
    "option::and_then": lambda c: either(c.b, c.args[0], c.closure(1), lambda: c.none),
    "option::and": lambda c: either(c.b, c.args[0], lambda _: c.args[1], lambda: c.none),
    "option::or": lambda c: either(c.b, c.args[0], some, lambda: c.args[1]),
    "option::or_else": lambda c: either(c.b, c.args[0], some, c.closure(1)),
    "option::flatten": lambda c: either(c.b, c.args[0], lambda found: found, lambda: c.none),
    "option::is_some_and": lambda c: either(c.b, c.args[0], c.closure(1), lambda: FALSE),
    "option::is_none_or": lambda c: either(c.b, c.args[0], c.closure(1), lambda: TRUE),
    "option::filter": _filter,
    "option::zip": _zip,
    "option::ok_or": _ok_or,
    "result::is_ok": lambda c: either(c.b, c[0], lambda _: TRUE, lambda: FALSE),
    "result::is_err": lambda c: either(c.b, c[0], lambda _: FALSE, lambda: TRUE),
    "result::ok": lambda c: either(c.b, c[0], some, lambda: c.none),
    "result::unwrap_or_else": _recover,
    "bool::then": lambda c: places.guarded(c.b, c[0], c.closure(1), c.none),
    "bool::then_some": lambda c: places.guarded(c.b, c[0], lambda: c.args[1], c.none),
}
