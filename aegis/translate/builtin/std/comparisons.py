"""Equality and order, followed through containers down to integers and the program's own implementations."""

from collections.abc import Callable
from functools import partial

from aegis.translate.builtin.ir import FALSE, TRUE, Construct, Term, Var
from aegis.translate.builtin.lowering import arithmetic, places
from aegis.translate.builtin.lowering.builder import Builder, negation, relation
from aegis.translate.builtin.lowering.steps import AsSlice, Element, Member, length
from aegis.translate.builtin.lowering.values import Give, Value, some, term
from aegis.translate.builtin.source.types import BOOL, ORDERING, SEQUENCES, U8, Type, option
from aegis.translate.builtin.std import iterators, ranges
from aegis.translate.builtin.std.call import Call, Table

LESS, EQUAL, GREATER = (Construct(variant, (), ORDERING) for variant in range(3))

_TESTS = {"lt": ("<", "=", LESS), "le": ("<=", "!=", GREATER), "gt": (">", "=", GREATER), "ge": (">=", "!=", LESS)}


def _pairs(b: Builder, left: Term, right: Term, visit: Callable[[Term, Term], object]) -> None:
    """Visits the corresponding items of two sequences or tuples."""
    if left.type.name not in SEQUENCES:
        for index in range(len(left.type.args)):
            visit(Member(0, index).get(b, left), Member(0, index).get(b, right))
        return

    def at(position: Value, _: object) -> None:
        visit(Element(term(position)).get(b, left), Element(term(position)).get(b, right))

    iterators.each(b, ranges.upto(b, arithmetic.smaller(b, length(b, left), length(b, right))), at)


def _by_variant(b: Builder, left: Term, right: Term, same: Callable[..., Term], other: Callable[[bool], Term]) -> Term:
    """`same` gets the fields, if any. `other` is told whether the left variant comes first."""
    variants = b.crate.variants(left.type)

    def inner(give: Give, index: int, fields: tuple[Var, ...]) -> None:
        arms = []
        for position, variant in enumerate(variants):
            found = tuple(map(Var, variant.fields))
            result = partial(same, *fields, *found) if position == index else partial(other, index < position)
            arms.append((position, found, lambda result=result: give(result())))
        b.switch(right, arms)

    def outer(give: Give) -> None:
        fields = [tuple(map(Var, variant.fields)) for variant in variants]
        b.switch(left, [(index, own, partial(inner, give, index, own)) for index, own in enumerate(fields)])

    return term(places.join(b, outer))


def equal(b: Builder, left: Term, right: Term) -> Term:
    if left.type.name in SEQUENCES and left.type != right.type:
        left, right = AsSlice().get(b, left), AsSlice().get(b, right)
    if left.type == right.type and not any(part.is_own or part.name == "Result" for part in left.type.parts()):
        return relation(left, "=", right)
    if left.type.is_own or right.type.is_own:
        return b.method("PartialEq", "eq", [left, right], BOOL)
    if left.type.name in ("Option", "Result"):
        return _by_variant(b, left, right, lambda *fields: equal(b, *fields) if fields else TRUE, lambda _: FALSE)

    def all_equal(give: Give) -> Term:
        if left.type.name in SEQUENCES:
            b.when(relation(length(b, left), "!=", length(b, right)), lambda: give(FALSE))
        _pairs(b, left, right, lambda x, y: b.when(equal(b, x, y), lambda: None, lambda: give(FALSE)))
        return TRUE

    return term(places.join(b, all_equal))


def compare(b: Builder, left: Term, right: Term, trait: str = "Ord") -> Term:
    type_ = left.type
    if type_ == BOOL:
        return compare(b, arithmetic.cast(b, left, U8), arithmetic.cast(b, right, U8))
    if type_.integer:
        template = f"core.cmp.impls.Ord{arithmetic.scalar_name(type_)}.cmp {{}} {{}}"
        return b.call(template, ORDERING, left, right, effect="lifted")
    if type_.is_own and trait == "Ord":
        return b.method(trait, "cmp", [left, right], ORDERING)
    if type_.is_own:
        return b.expect(b.method(trait, "partial_cmp", [left, right], option(ORDERING)), 1, b.fail)[0]
    if type_.name == "Reverse":
        return compare(b, Member(0, 0).get(b, right), Member(0, 0).get(b, left), trait)
    if type_.name in ("Option", "Result", "Ordering"):

        def fields(*both: Term) -> Term:
            return compare(b, both[0], both[1], trait) if both else EQUAL

        return _by_variant(b, left, right, fields, lambda first: LESS if first else GREATER)

    def lexicographic(give: Give) -> Term:
        def decide(x: Term, y: Term) -> None:
            order = compare(b, x, y, trait)
            b.when(relation(order, "!=", EQUAL), lambda: give(order))

        _pairs(b, left, right, decide)
        return compare(b, length(b, left), length(b, right)) if type_.name in SEQUENCES else EQUAL

    return term(places.join(b, lexicographic))


def holds(b: Builder, left: Term, name: str, right: Term, trait: str = "PartialOrd") -> Term:
    """`lt`, `le`, `gt` or `ge`."""
    operator, test, order = _TESTS[name]
    if left.type.integer:
        return relation(left, operator, right)
    if left.type.name in SEQUENCES and left.type.inner.integer:
        instance = f"core.cmp.PartialOrd{arithmetic.scalar_name(left.type.inner)}"
        template = f"Slice.Insts.CoreCmpPartialOrdSlice.{name} {instance} {{}} {{}}"
        return b.call(template, BOOL, AsSlice().get(b, left), AsSlice().get(b, right))
    return relation(compare(b, left, right, trait), test, order)


def _extreme(c: Call) -> Value:
    b, left, right = c.b, term(c.args[0]), term(c.args[1])
    if left.type.integer:
        return arithmetic.smaller(b, left, right, c.name)
    first, second = (left, right) if c.name == "max" else (right, left)
    return places.choose(b, holds(b, right, "lt", left), lambda: first, lambda: second)


def _clamp(c: Call) -> Value:
    b, (value, low, high) = c.b, map(term, c.args)
    if not value.type.integer:
        c.refuse("use `min` and `max`")
    b.require(relation(low, "<=", high))
    return arithmetic.smaller(b, arithmetic.smaller(b, value, low, "max"), high)


def _then(c: Call) -> Value:
    later = c.closure(1) if c.name == "then_with" else lambda: c[1]
    return places.choose(c.b, relation(c[0], "=", EQUAL), later, lambda: c[0])


def is_structural(b: Builder, type_: Type) -> bool:
    """Whether values that compare as equal are the same."""
    return not (b.crate.has_own_order and any(part.is_own for part in type_.parts()))


def _differ(c: Call) -> Value:
    left, right = c[0], c[1]
    return relation(left, "!=", right) if left.type.integer else negation(equal(c.b, left, right))


TABLE: Table = {
    "PartialEq::eq": lambda c: equal(c.b, c[0], c[1]),
    "PartialEq::ne": _differ,
    "PartialOrd::lt|le|gt|ge": lambda c: holds(c.b, c[0], c.name, c[1]),
    "PartialOrd::partial_cmp": lambda c: some(compare(c.b, c[0], c[1], c.owner)),
    "Ord::cmp": lambda c: compare(c.b, c[0], c[1]),
    "Ord|cmp::min|max": _extreme,
    "Ord::clamp": _clamp,
    "cmp::then|then_with": _then,
    "cmp::reverse": lambda c: _by_variant(c.b, EQUAL, c[0], lambda: EQUAL, lambda first: LESS if first else GREATER),
    "cmp::is_eq|is_ne": lambda c: relation(c[0], "=" if c.name == "is_eq" else "!=", EQUAL),
    "cmp::is_lt|is_le|is_gt|is_ge": lambda c: relation(c[0], *_TESTS[c.name.removeprefix("is_")][1:]),
}
