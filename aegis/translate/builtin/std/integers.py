"""The methods and operator traits of integers."""

from aegis.translate.builtin.ir import NOTHING, Construct, Literal, Term, pack
from aegis.translate.builtin.lowering import arithmetic, places
from aegis.translate.builtin.lowering.arithmetic import BITWISE, CHECKED
from aegis.translate.builtin.lowering.builder import negation, relation
from aegis.translate.builtin.lowering.values import Value
from aegis.translate.builtin.source.types import BOOL, U32, Type
from aegis.translate.builtin.std.call import Call, Table, function, operation

_METHOD = "core.num.INT.NAME"
_OPERATORS = (*CHECKED, *BITWISE)


def _scalar(c: Call, index: int) -> Term:
    value = c[index]
    return value if value.type.integer or value.type == BOOL else c.refuse("use a method")


def _assign(c: Call) -> Value:
    arithmetic.update(c.b, c.owner, c.place(), _scalar(c, 1))
    return NOTHING


def _overflowing(c: Call) -> Value:
    left, right, verb = c[0], c[1], c.name.removeprefix("overflowing_")
    name = arithmetic.scalar_name(left.type)
    wrapped = c.b.call(f"core.num.{name}.wrapping_{verb} {{}} {{}}", left.type, left, right, effect="lifted")
    exact = c.b.call(f"{name}.checked_{verb} {{}} {{}}", Type("Option", (left.type,)), left, right, effect="lifted")
    return pack([wrapped, c.b.call("core.option.Option.is_none {}", BOOL, exact, effect="pure")])


def _try_from(c: Call) -> Value:
    value, result = c[0], c.type
    source, target = value.type.integer, result.inner.integer
    if not source or not target or "char" in (value.type.name, result.inner.name):
        c.refuse("compare with the bounds, then cast")
    low = relation(value, ">=", Literal(max(source.min, target.min), value.type))
    high = relation(value, "<=", Literal(min(source.max, target.max), value.type))
    return places.choose(
        c.b,
        relation(low, "&&", high),
        lambda: Construct(0, (arithmetic.cast(c.b, value, result.inner),), result),
        lambda: Construct(1, (NOTHING,), result),
    )


def _is_multiple_of(c: Call) -> Value:
    b, value, divisor = c.b, c[0], c[1]
    zero = Literal(0, value.type)
    return places.choose(
        b,
        negation(relation(divisor, "=", zero)),
        lambda: relation(arithmetic.binary(b, "Rem", value, divisor), "=", zero),
        lambda: relation(value, "=", zero),
    )


def _limit(c: Call) -> Value:
    integer = c.type.integer
    assert integer
    return Literal(integer.min if c.name == "min_value" else integer.max, c.type)


TABLE: Table = {
    "num::abs|pow|rem_euclid|div_euclid|div_ceil|signum|isqrt|next_power_of_two": operation(_METHOD),
    "num::reverse_bits|saturating_mul|saturating_pow|saturating_add_signed": operation(_METHOD),
    "num::wrapping_neg|wrapping_abs|wrapping_pow|wrapping_add_signed": operation(_METHOD),
    "num::wrapping_add|wrapping_sub|wrapping_mul|saturating_add|saturating_sub": operation(_METHOD, "lifted"),
    "num::rotate_left|rotate_right|wrapping_shl|wrapping_shr": operation(_METHOD, "lifted"),
    "num::count_ones|count_zeros|trailing_zeros|trailing_ones|leading_ones": function(_METHOD, returns=U32),
    "num::ilog2|ilog10": function(_METHOD, returns=U32),
    "num::leading_zeros": function(_METHOD, "lifted", U32),
    "num::checked_add|checked_sub|checked_mul|checked_div|checked_rem": function("INT.NAME", "lifted"),
    "num::checked_neg|checked_abs|checked_pow|checked_add_signed": function(_METHOD),
    "num::abs_diff|unsigned_abs|is_power_of_two": function(_METHOD),
    "num::overflowing_add|overflowing_sub|overflowing_mul": _overflowing,
    "num::is_positive": lambda c: relation(c[0], ">", Literal(0, c[0].type)),
    "num::is_negative": lambda c: relation(c[0], "<", Literal(0, c[0].type)),
    "num::is_multiple_of": _is_multiple_of,
    "num::min_value|max_value": _limit,
    "TryFrom|TryInto::try_from|try_into": _try_from,
    "Neg|Not::neg|not": lambda c: arithmetic.unary(c.b, c.owner, _scalar(c, 0)),
    **{
        f"{name}::{name.lower()}": lambda c: arithmetic.binary(c.b, c.owner, _scalar(c, 0), _scalar(c, 1))
        for name in _OPERATORS
    },
    **{f"{name}Assign::{name.lower()}_assign": _assign for name in _OPERATORS},
}
