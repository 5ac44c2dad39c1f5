"""Models of the library's operators and functions: one row each. `Result` is implicit: a failure is a failed check."""

import re
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from aegis.core.types import INT_TYPES, USIZE
from aegis.labels.dialect.syntax import Unsupported
from aegis.labels.model import integers, iterators
from aegis.labels.model.effects import Effects
from aegis.labels.model.operations import absolute, greatest, least, operate
from aegis.labels.model.shapes import NATURAL, integer_type
from aegis.labels.model.terms import Formula, Term, between, choose, eq, every, iff, le, lt, negate, some
from aegis.labels.model.values import (
    EMPTY,
    UNIT,
    Data,
    Scalar,
    Seq,
    Struct,
    Value,
    listed,
    merge,
    optional,
    pair,
    tabulate,
)

_U32, _ISIZE = INT_TYPES["u32"], INT_TYPES["isize"]


def _equal(m: Effects, a: Value, b: Value) -> Formula:
    if isinstance(a, Scalar):
        return eq(a.term, b.term)
    if isinstance(a, Formula):
        return iff(a, b)
    same = m.guess(lambda: plain(a) == plain(b))
    return every(eq(a.length, b.length), same) if isinstance(a, Seq) else same


def plain(value: Value) -> object:
    """A known value, as Python data that compares as it does in Rust."""
    match value:
        case Scalar(term):
            return term
        case Seq():
            return [plain(item) for item in value.listed or ()]
        case Struct(fields):
            return [plain(item) for item in fields.values()]
        case Data(constructor, fields):
            return [constructor, *map(plain, fields)]
    return value


def _bounds(m: Effects, s: Seq, where: Struct) -> tuple[Term, Term]:
    start = where.fields["start"].term if "start" in where.fields else 0
    end = where.fields["end"].term if "end" in where.fields else s.length
    m.check(every(le(start, end), le(end, s.length)), "index")
    return start, end


def _index(m: Effects, s: Seq, where: Value) -> Value:
    if isinstance(where, Struct):
        return s.part(*_bounds(m, s, where))
    m.check(s.length != 0 and lt(where.term, s.length), "index")
    return s.at(where.term)


def _index_mut(m: Effects, s: Seq, where: Value) -> Value:
    if isinstance(where, Struct):
        raise Unsupported("a mutable part of a slice")
    return pair(_index(m, s, where), lambda value: s.set(where.term, value))


def _update(m: Effects, s: Seq, where: Scalar, value: Value) -> Seq:
    _index(m, s, where)
    return s.set(where.term, value)


def _sized(m: Effects, s: Seq, limit: int = USIZE.max) -> Seq:
    m.check(le(s.length, limit), "length")
    return s


def _repeated(length: Term, value: Value) -> Seq:
    return listed([value] * length) if isinstance(length, int) and length <= 2 else Seq(length, lambda _: value)


def _insert(m: Effects, s: Seq, at: Scalar, value: Value) -> Seq:
    m.check(le(at.term, s.length), "index")
    return _sized(m, s.part(0, at.term) + listed([value]) + s.part(at.term, s.length))


def _resize(m: Effects, s: Seq, length: Scalar, value: Value) -> Seq:
    return _sized(m, tabulate(length.term, lambda k: merge(lt(k, s.length), s.at(k), value)), _ISIZE.max)


def _get(s: Seq, index: Term) -> Seq:
    return optional(between(0, index, s.length - 1), s.at(index))


def _unwrap(m: Effects, option: Seq) -> Value:
    m.check(le(1, option.length), "unwrap")
    return option.at(0)


def _assert(m: Effects, condition: Formula) -> Value:
    m.check(condition, "panic")
    return UNIT


def _same(_: Effects, value: Value) -> Value:
    return value


_INT = r"(Std\.)?core\.num\.\w+\."
_VEC = r"alloc\.vec\.Vec\."
_SLICE = r"core\.slice\.Slice\."
_ARRAY = r"(Std\.)?Array\."
_OPTION = r"core\.option\.Option\."

_FUNCTIONS: dict[str, Callable[..., Value]] = {
    r"ok|lift|pure|.*\.clone|.*\.to_vec|.*\.into_vec|.*\.deref|.*\.to_slice|.*IntoIteratorVec\.into_iter": _same,
    r"cont": lambda m, x: Data("cont", (x,)),
    r"done": lambda m, x: Data("done", (x,)),
    r"some": lambda m, x: listed([x]),
    r"massert": _assert,
    r"fail": lambda m: _assert(m, False),
    r",": lambda m, a, b: pair(a, b),
    r"\+": lambda m, a, b: integers.checked(m, a.term + b.term, a.type),
    r"-": lambda m, a, b: integers.checked(m, a.term - b.term, a.type),
    r"\*": lambda m, a, b: integers.checked(m, a.term * b.term, a.type),
    r"-\.": lambda m, a: integers.checked(m, -a.term, a.type),
    r"/|\w+\.div": lambda m, a, b: integers.divide(m, "/", a, b),
    r"%|\w+\.rem": lambda m, a, b: integers.divide(m, "%", a, b),
    r"<<<": lambda m, a, b: integers.shift(m, True, a, b),
    r">>>": lambda m, a, b: integers.shift(m, False, a, b),
    r"&&&": lambda m, a, b: Scalar(operate("&", a.term, b.term), a.type),
    r"\|\|\|": lambda m, a, b: Scalar(operate("|", a.term, b.term), a.type),
    r"\^\^\^": lambda m, a, b: Scalar(operate("^", a.term, b.term), a.type),
    r"~~~": lambda m, a: Scalar(a.type.min + a.type.max - a.term, a.type),
    r"<": lambda m, a, b: lt(a.term, b.term),
    r"<=": lambda m, a, b: le(a.term, b.term),
    r">": lambda m, a, b: lt(b.term, a.term),
    r">=": lambda m, a, b: le(b.term, a.term),
    r"=|.*PartialEq\w*\.eq": _equal,
    r"!=|\^\^|.*PartialEq\w*\.ne": lambda m, a, b: negate(_equal(m, a, b)),
    r"¬|!": lambda m, a: negate(a),
    r"&&|∧": lambda m, a, b: every(a, b),
    r"\|\||∨": lambda m, a, b: some(a, b),
    r"[UI]Scalar\.h?cast": integers.cast,
    r"[UI]Scalar\.cast_fromBool": lambda m, target, b: Scalar(choose(b, 1, 0), target),
    r"core\.cmp\.(Ord\.|impls\.Ord\w+\.)?min(\.\w+)?": lambda m, a, b: Scalar(least(a.term, b.term), a.type),
    r"core\.cmp\.(Ord\.|impls\.Ord\w+\.)?max(\.\w+)?": lambda m, a, b: Scalar(greatest(a.term, b.term), a.type),
    _INT + "abs": lambda m, a: integers.checked(m, absolute(a.term), a.type),
    _INT + "rem_euclid": integers.rem_euclid,
    _INT + "count_ones": lambda m, a: Scalar(operate("ones", a.term, a.type.bits), _U32),
    _INT + "wrapping_add": lambda m, a, b: integers.wrapped(a.term + b.term, a.type),
    _INT + "wrapping_sub": lambda m, a, b: integers.wrapped(a.term - b.term, a.type),
    _INT + "wrapping_mul": lambda m, a, b: integers.wrapped(a.term * b.term, a.type),
    _INT + "saturating_add": lambda m, a, b: integers.saturated(a.term + b.term, a.type),
    _INT + "saturating_sub": lambda m, a, b: integers.saturated(a.term - b.term, a.type),
    _INT + "unsigned_abs": lambda m, a: integers.distance(a.term, a.type),
    _INT + "abs_diff": lambda m, a, b: integers.distance(a.term - b.term, a.type),
    _INT + "signum": lambda m, a: Scalar(choose(lt(0, a.term), 1, choose(lt(a.term, 0), -1, 0)), a.type),
    _INT + "div_ceil": lambda m, a, b: integers.divide(m, "/", Scalar(a.term + b.term - 1, a.type), b),
    _INT + "is_ascii_digit": lambda m, a: between(48, a.term, 57),
    r"core\.mem\.swap": lambda m, a, b: pair(b, a),
    r"core\.mem\.replace": lambda m, a, b: pair(a, b),
    rf"Slice\.len|{_VEC}len": lambda m, s: Scalar(s.length, USIZE),
    r".*\.is_empty": lambda m, s: le(s.length, 0),
    r".*\.index(_usize)?": _index,
    r".*\.index_mut(_usize)?": _index_mut,
    rf"Slice\.update|{_ARRAY}update": _update,
    rf"{_VEC}deref_mut|{_ARRAY}to_slice_mut": lambda m, s: pair(s, lambda changed: changed),
    _VEC + "(new|with_capacity|clear)": lambda m: EMPTY,
    _VEC + "push": lambda m, s, x: _sized(m, s + listed([x])),
    _VEC + "extend_from_slice": lambda m, s, more: _sized(m, s + more),
    _VEC + "pop": lambda m, s: pair(_get(s, s.length - 1), s.part(0, greatest(s.length - 1, 0))),
    _VEC + "truncate": lambda m, s, n: s.part(0, least(n.term, s.length)),
    _VEC + "insert": _insert,
    _VEC + "remove": lambda m, s, i: pair(_index(m, s, i), s.part(0, i.term) + s.part(i.term + 1, s.length)),
    _VEC + "resize": _resize,
    r"alloc\.vec\.from_elem": lambda m, x, n: _sized(m, _repeated(n.term, x), _ISIZE.max),
    _ARRAY + "repeat": lambda m, n, x: _repeated(n.term, x),
    _ARRAY + "make": _same,
    _SLICE + "swap": lambda m, s, i, j: s.set(i.term, _index(m, s, j)).set(j.term, _index(m, s, i)),
    _SLICE + "reverse": lambda m, s: tabulate(s.length, lambda k: s.at(s.length - 1 - k)),
    _SLICE + "fill": lambda m, s, x: _sized(m, _repeated(s.length, x), _ISIZE.max),
    _SLICE + "get": lambda m, s, i: _get(s, i.term),
    _SLICE + "first": lambda m, s: _get(s, 0),
    _SLICE + "last": lambda m, s: _get(s, s.length - 1),
    _SLICE + "contains": lambda m, s, x: m.guess(lambda: plain(x) in plain(s)),  # type: ignore[operator]
    r".*Slice\.sort(_unstable)?": lambda m, s: m.arrange(s),
    _OPTION + "is_some": lambda m, o: le(1, o.length),
    _OPTION + "is_none": lambda m, o: le(o.length, 0),
    _OPTION + "unwrap": _unwrap,
    _OPTION + "unwrap_or": lambda m, o, x: merge(le(1, o.length), o.at(0), x),
    rf"{_SLICE}iter|Shared.*\.into_iter": lambda m, s: Struct({"slice": s, "i": Scalar(0, NATURAL)}),
    r"core\.ops\.range\.RangeInclusive\.new": lambda m, a, b: Struct({"start": a, "end": b, "exhausted": False}),
    r".*Iterator\.rev\.\w+": lambda m, it: Struct({"iter": it}),
    r".*Iterator\.enumerate\.\w+": lambda m, it: Struct({"iter": it, "count": Scalar(0, USIZE)}),
    r".*Iterator\.step_by\.\w+": iterators.step_by,
    r".*\.next": iterators.step,
}


class Function(NamedTuple):
    arity: int
    """How many of the last arguments it takes. Those before are types and trait instances."""
    run: Callable[..., Value]


@cache
def function(name: str) -> Function:
    for pattern, run in _FUNCTIONS.items():
        if re.fullmatch(pattern, name):
            return Function(run.__code__.co_argcount - 1, run)
    raise Unsupported(f"no model of {name}")


def constant(name: str) -> Value:
    known = {"true": True, "false": False, "none": EMPTY, "()": UNIT}
    if name in known:
        return known[name]
    owner, _, limit = name.rpartition(".")
    if (type_ := integer_type(owner)) and limit in ("MIN", "MAX"):
        return Scalar(type_.min if limit == "MIN" else type_.max, type_)
    if type_ := integer_type(name):
        return type_
    raise Unsupported(f"no model of {name}")
