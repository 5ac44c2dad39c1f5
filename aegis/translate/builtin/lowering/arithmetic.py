"""Operators and casts on integers and `bool`, with overflow checks."""

import operator
from collections.abc import Callable

from aegis.translate.builtin.ir import Apply, Literal, Term
from aegis.translate.builtin.lowering.builder import Builder, negation, relation
from aegis.translate.builtin.lowering.places import open_place
from aegis.translate.builtin.lowering.values import Place
from aegis.translate.builtin.refusal import Unsupported
from aegis.translate.builtin.source.types import BOOL, Type

RELATIONS = {"Eq": "=", "Ne": "!=", "Lt": "<", "Le": "<=", "Gt": ">", "Ge": ">="}
CHECKED = {"Add": "+", "Sub": "-", "Mul": "*", "Div": "/", "Rem": "%", "Shl": "<<<", "Shr": ">>>"}
BITWISE = {"BitAnd": "&&&", "BitOr": "|||", "BitXor": "^^^"}

_LOGICAL = {"BitAnd": "&&", "BitOr": "||", "BitXor": "!="}
_FOLDS: dict[str, Callable[[int, int], int | None]] = {
    "Add": operator.add,
    "Sub": operator.sub,
    "Mul": operator.mul,
    "Div": lambda a, b: a // b if a >= 0 and b > 0 else None,
}


def scalar_name(type_: Type) -> str:
    """`I64`, `Usize`, …"""
    assert type_.integer
    return type_.integer.name.capitalize()


def binary(b: Builder, name: str, left: Term, right: Term) -> Term:
    type_ = left.type
    if name in RELATIONS:
        return relation(left, RELATIONS[name], right)
    if type_ == BOOL:
        return relation(left, _LOGICAL[name], right)
    if name in BITWISE:
        return b.call(f"{{}} {BITWISE[name]} {{}}", type_, left, right, effect="lifted")
    if isinstance(left, Literal) and isinstance(right, Literal) and (integer := type_.integer):
        if name == "Shl" and 0 <= right.value < integer.bits:
            return wrapped(left.value << right.value, type_)
        value = _FOLDS[name](left.value, right.value) if name in _FOLDS else None
        if value is not None and integer.min <= value <= integer.max:
            return Literal(value, type_)
    return b.call(f"{{}} {CHECKED[name]} {{}}", type_, left, right)


def update(b: Builder, name: str, place: Place, operand: Term) -> None:
    """A compound assignment, such as `AddAssign`."""
    old, store = open_place(b, place)
    store(binary(b, name.removesuffix("Assign"), old, operand))


def unary(b: Builder, name: str, operand: Term) -> Term:
    if operand.type == BOOL:
        return negation(operand)
    if name == "Not":
        return b.call("~~~ {}", operand.type, operand, effect="lifted")
    if isinstance(operand, Literal) and operand.value >= 0:
        return Literal(-operand.value, operand.type)
    return b.call("-. {}", operand.type, operand)


def plus(b: Builder, left: Term, amount: int) -> Term:
    return binary(b, "Add" if amount > 0 else "Sub", left, Literal(abs(amount), left.type))


def smaller(b: Builder, left: Term, right: Term, which: str = "min") -> Term:
    template = f"core.cmp.{which} core.cmp.Ord{scalar_name(left.type)} {{}} {{}}"
    return b.call(template, left.type, left, right, effect="total")


def cast(b: Builder, value: Term, type_: Type) -> Term:
    source, target = value.type.integer, type_.integer
    if value.type == type_:
        return value
    if target is None or not (source or value.type == BOOL):
        raise Unsupported(f"a cast from `{value.type}` to `{type_}`", "use a match")
    if isinstance(value, Literal):
        return wrapped(value.value, type_)
    if source == target:
        return Apply("{}", (value,), type_)
    if source is None:
        function = "IScalar.cast_fromBool" if target.signed else "UScalar.cast_fromBool"
    else:
        function = f"{'I' if source.signed else 'U'}Scalar.{'cast' if source.signed == target.signed else 'hcast'}"
    return b.call(f"{function} .{scalar_name(type_)} {{}}", type_, value, effect="lifted")


def wrapped(value: int, type_: Type) -> Literal:
    integer = type_.integer
    assert integer
    return Literal((value - integer.min) % (1 << integer.bits) + integer.min, type_)
