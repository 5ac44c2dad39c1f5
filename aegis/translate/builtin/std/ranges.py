"""Ranges, which are the state of nearly every iterator. They take the forms that Aeneas gives them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import reduce

from aegis.translate.builtin.ir import TRUE, Apply, Literal, Term, Var
from aegis.translate.builtin.lowering import arithmetic
from aegis.translate.builtin.lowering.builder import Builder, Jump, relation
from aegis.translate.builtin.lowering.steps import range_term
from aegis.translate.builtin.lowering.values import Iter, Span, Value
from aegis.translate.builtin.source.types import USIZE, Type, option, tuple_type
from aegis.translate.builtin.std.call import Call, Table

ZERO = Literal(0, USIZE)

_ITERATOR = "core.iter.traits.iterator.Iterator"
_INCLUSIVE = "core.ops.range.RangeInclusive.Insts.CoreIterTraits"
_REV = "core.iter.adapters.rev.Rev.Insts.CoreIterTraitsIteratorIterator"
_INSTANCES = {
    "Range": (
        "core.iter.range.IteratorRange.next",
        f"{_ITERATOR}Range",
        "core.ops.range.Range.Insts.DoubleEndedIterator",
    ),
    "RangeInclusive": (
        f"{_INCLUSIVE}IteratorIterator.next",
        f"{_INCLUSIVE}IteratorIterator",
        f"{_INCLUSIVE}Double_endedDoubleEndedIterator",
    ),
}
"""A range's `next`, and its instances of `Iterator` and `DoubleEndedIterator`. Each takes a `Step`."""

Item = Callable[[Term], Value]


def _stepping(b: Builder, initial: Term, next_: str, instance: str | None, of: Type, item: Item) -> tuple[Var, Iter]:
    state = b.variable(initial, "iter")

    def step(end: Jump, _: Jump) -> Value:
        found, rest = b.unpack(
            Apply(f"{next_} {{}}", (b.bind(state),), tuple_type([option(of), state.type])), "partial"
        )
        b.assign(state, rest)
        return item(b.expect(found, 1, end)[0])

    def step_by(stride: Term) -> Iter:
        template = f"{_ITERATOR}.step_by.trait_default {instance} {{}} {{}}"
        strided = b.call(template, Type("StepBy", (state.type,)), b.bind(state), stride)
        return _stepping(b, strided, f"core.iter.adapters.step_by.IteratorStepBy.next {instance}", None, of, item)[1]

    return state, Iter(step, step_by=step_by if instance else None)


def _counting(b: Builder, initial: Term, item: Item) -> Iter:
    of = initial.type.inner
    step = f"core.iter.range.Step{arithmetic.scalar_name(of)}"
    next_, forward, backward = (f"{name} {step}" for name in _INSTANCES[initial.type.name])
    state, iterator = _stepping(b, initial, next_, f"({forward})", of, item)

    def reverse() -> Iter:
        template = f"{_ITERATOR}.rev.trait_default ({forward}) ({backward}) {{}}"
        reversed_ = b.call(template, Type("Rev", (state.type,)), b.bind(state), effect="total")
        return _stepping(b, reversed_, f"{_REV}.next ({backward})", f"({_REV} ({backward}))", of, item)[1]

    return replace(iterator, reverse=reverse)


def over(b: Builder, span: Span) -> Iter:
    return replace(_counting(b, range_term(span.start, span.end), span.item), span=span)


def upto(b: Builder, count: Term, item: Item = lambda position: position) -> Iter:
    return over(b, Span(ZERO, count, item))


def distance(b: Builder, start: Term, end: Term) -> Term:
    """0 if `end` comes first."""
    if start == ZERO:
        return end
    return b.call("core.num.Usize.saturating_sub {} {}", USIZE, end, start, effect="lifted")


def literal(b: Builder, name: str, ends: Sequence[Term]) -> Iter:
    """`a..b`, `a..=b`, `a..`, `..b`, `..=b` or `..`."""
    start = ends[0] if name in ("Range", "RangeInclusive", "RangeFrom") else None
    end = ends[-1] if name not in ("RangeFrom", "RangeFull") else None
    iterator = Iter(None)
    # A range of `char` skips the surrogates.
    skips = any(t.type.name == "char" and not (isinstance(t, Literal) and t.value < 0xD800) for t in ends)
    if start and start.type.integer and not skips:
        if end is None:
            iterator = _endless(b, start) if start.type.name != "char" else iterator
        elif name == "RangeInclusive":
            type_ = Type(name, (start.type,))
            initial = b.call("core.ops.range.RangeInclusive.new {} {}", type_, start, end, effect="total")
            iterator = _counting(b, initial, lambda number: number)
        elif start.type == USIZE:
            iterator = over(b, Span(start, end, lambda position: position))
        else:
            iterator = _counting(b, range_term(start, end), lambda number: number)
    return replace(iterator, bounds=(start, end, name.endswith("Inclusive")))


def _endless(b: Builder, start: Term) -> Iter:
    state = b.variable(start, "next")

    def step(_end: Jump, _again: Jump) -> Value:
        current = b.bind(state)
        b.assign(state, arithmetic.plus(b, current, 1))
        return current

    # A step can overflow, but only a narrow type gets that far.
    return Iter(step, lazy=bool(start.type.integer and start.type.integer.bits < 32))


def bounds(c: Call, index: int) -> tuple[Term | None, Term | None, bool]:
    value = c.args[index]
    if not isinstance(value, Iter) or value.bounds is None:
        c.refuse("write the range in place")
    return value.bounds


def positions(c: Call, index: int, size: Callable[[], Term]) -> tuple[Term, Term]:
    """The start and end of a range that indexes a sequence."""
    start, end, inclusive = bounds(c, index)
    return start or ZERO, arithmetic.plus(c.b, end, 1) if end and inclusive else end or size()


def _contains(c: Call) -> Value:
    (start, end, inclusive), value = bounds(c, 0), c[1]
    if not value.type.integer:
        c.refuse("compare with both ends")
    tests = [relation(start, "<=", value)] if start else []
    tests += [relation(value, "<=" if inclusive else "<", end)] if end else []
    return reduce(lambda left, right: relation(left, "&&", right), tests) if tests else TRUE


TABLE: Table = {
    "range::new": lambda c: literal(c.b, "RangeInclusive", [c[0], c[1]]),
    "range::contains": _contains,
}
