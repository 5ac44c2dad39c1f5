"""Models of the operations on machine integers that take more than a line."""

from aegis.core.types import INT_TYPES, IntType
from aegis.labels.model.effects import Effects
from aegis.labels.model.operations import absolute, greatest, least, operate
from aegis.labels.model.terms import Term, between, choose, eq, every, le, lt, negate
from aegis.labels.model.values import Scalar


def checked(m: Effects, term: Term, type_: IntType) -> Scalar:
    m.check(between(type_.min, term, type_.max), "overflow")
    return Scalar(term, type_)


def wrapped(term: Term, type_: IntType) -> Scalar:
    return Scalar(operate("wrap", term, type_.min, type_.max), type_)


def cast(_: Effects, target: IntType, x: Scalar) -> Scalar:
    return Scalar(x.term, target) if target.min <= x.type.min and x.type.max <= target.max else wrapped(x.term, target)


def divide(m: Effects, name: str, a: Scalar, b: Scalar) -> Scalar:
    m.check(negate(eq(b.term, 0)), "division")
    if a.type.signed:
        m.check(negate(every(eq(a.term, a.type.min), eq(b.term, -1))), "overflow")
    return Scalar(operate(name, a.term, b.term), a.type)


def rem_euclid(m: Effects, a: Scalar, b: Scalar) -> Scalar:
    rest = divide(m, "%", a, b).term
    return Scalar(choose(lt(rest, 0), rest + absolute(b.term), rest), a.type)


def shift(m: Effects, left: bool, a: Scalar, b: Scalar) -> Scalar:
    m.check(between(0, b.term, a.type.bits - 1), "shift")
    if left:
        return wrapped(a.term * operate("2**", b.term), a.type)
    if isinstance(b.term, int) and not isinstance(a.term, int):
        return Scalar(operate("/", choose(le(0, a.term), a.term, a.term - (1 << b.term) + 1), 1 << b.term), a.type)
    return Scalar(operate(">>", a.term, b.term), a.type)


def saturated(term: Term, type_: IntType) -> Scalar:
    return Scalar(greatest(type_.min, least(term, type_.max)), type_)


def distance(term: Term, type_: IntType) -> Scalar:
    return Scalar(absolute(term), INT_TYPES[f"u{type_.name[1:]}"])
