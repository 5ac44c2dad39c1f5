"""Arithmetic and comparison, with Python's meaning."""

import ast
import operator
from collections.abc import Callable
from functools import reduce

from aegis.problems.reference.lower.context import Context
from aegis.problems.reference.lower.conversions import call, coerce, finite, integer, is_none, present
from aegis.problems.reference.tree import (
    FALSE,
    TRUE,
    Expr,
    binary,
    constant,
    length,
    method,
    negation,
    number,
    plus,
    ref,
    writes,
)
from aegis.problems.reference.types import (
    BOOL,
    CHAR,
    EXTENDED,
    INT,
    NAT,
    NODES,
    NONE,
    NUMBERS,
    TEXTS,
    Maybe,
    Refusal,
    Shape,
    Type,
    element,
    is_a,
    join,
    noun,
    weakest,
)

MAX_FOLDED_EXPONENT = 256

_ARITHMETIC: dict[type[ast.operator], tuple[str, Callable[[int, int], int]]] = {
    ast.Add: ("+", operator.add),
    ast.Sub: ("-", operator.sub),
    ast.Mult: ("*", operator.mul),
    ast.FloorDiv: ("/", operator.floordiv),
    ast.Mod: ("%", operator.mod),
    ast.Pow: ("**", operator.pow),
    ast.LShift: ("<<", operator.lshift),
    ast.RShift: (">>", operator.rshift),
    ast.BitAnd: ("&", operator.and_),
    ast.BitOr: ("|", operator.or_),
    ast.BitXor: ("^", operator.xor),
}
_COMPARISONS = {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}


def arithmetic(cx: Context, kind: ast.operator, left: Expr, right: Expr) -> Expr:
    left, right = present(left), present(right)
    if isinstance(kind, ast.Div):
        raise Refusal("float arithmetic")
    if type(kind) not in _ARITHMETIC or left.type not in NUMBERS or right.type not in NUMBERS:
        raise Refusal(f"the operator {type(kind).__name__} on {noun(left.type)} and {noun(right.type)}")
    op, fold = _ARITHMETIC[type(kind)]
    if op in "&|^" and left.type is right.type is BOOL:
        return binary("!=" if op == "^" else op, left, right)
    left, right = integer(cx, left), integer(cx, right)
    if left.op == right.op == "number":
        a, b = int(left.text), int(right.text)
        if (0 <= b <= MAX_FOLDED_EXPONENT and abs(a) < 2**64) if op in ("**", "<<", ">>") else (b or op not in "/%"):
            return number(fold(a, b))
    if EXTENDED in (left.type, right.type) and op in "+-*":
        helper = "mul_inf" if op == "*" else "add_inf"
        return call(cx, helper, EXTENDED, left, minus(right) if op == "-" else right)
    return _on_integers(cx, op, finite(cx, left), finite(cx, right))


def _on_integers(cx: Context, op: str, left: Expr, right: Expr) -> Expr:
    both = NAT if left.type is right.type is NAT else INT
    known = constant(right)
    match op:
        case "+" | "-" if right.op == "number":
            return plus(left, int(op + "1") * int(right.text), both if op == "+" else INT)
        case "-":
            return binary(op, left, right, INT)
        case "/" if both is INT:
            return call(cx, "floor_div", INT, left, right)
        case "%" if both is INT:
            return (
                method("rem_euclid", NAT, left, right) if right.type is NAT else call(cx, "floor_mod", INT, left, right)
            )
        case "&":
            return binary(op, left, right, NAT if NAT in (left.type, right.type) else INT)
        case ">>":
            return binary(op, left, right if known is None else number(min(known, 63)), left.type)
        case "<<":
            # Rust's `<<` drops bits without a panic.
            power = call(cx, "pow2", NAT, right) if known is None or not 0 <= known < 63 else number(1 << known)
            return power if constant(left) == 1 else binary("*", left, power, left.type)
        case "**" if constant(left) == 2:
            return call(cx, "pow2", NAT, right)
        case "**":
            return method("pow", NAT if known is not None and known % 2 == 0 else left.type, left, right)
    return binary(op, left, right, NAT if op == "*" and left == right and not writes(left) else both)


def minus(expr: Expr) -> Expr:
    if expr.op == "number":
        return number(-int(expr.text))
    return Expr("unary", "-", (expr,), EXTENDED if expr.type is EXTENDED else INT)


def compare(cx: Context, kind: ast.cmpop, left: Expr, right: Expr) -> Expr:
    if isinstance(kind, ast.NotEq | ast.IsNot):
        return negation(compare(cx, ast.Eq() if isinstance(kind, ast.NotEq) else ast.Is(), left, right))
    if isinstance(kind, ast.Is | ast.Eq) and NONE in (left.type, right.type):
        return is_none(cx, right if left.type is NONE else left)
    if isinstance(kind, ast.Is) and left.type is right.type is BOOL:
        return _equal(cx, left, right)
    if type(kind) not in _COMPARISONS:
        raise Refusal(f"`{'is' if isinstance(kind, ast.Is) else 'in'}` on {noun(right.type)}")
    if (op := _COMPARISONS[type(kind)]) == "==":
        return _equal(cx, left, right)
    left, right, type_ = _alike(cx, present(left), present(right))
    if type_ in (*NUMBERS, CHAR):
        return binary(op, integer(cx, left), integer(cx, right)) if type_ is BOOL else binary(op, left, right)
    sides = (left, right) if op in ("<", ">=") else (right, left)
    less = call(cx, "less", BOOL, *map(ref, sides), of=(type_,))
    return less if op in "<>" else negation(less)


def _equal(cx: Context, left: Expr, right: Expr) -> Expr:
    if isinstance(left.type, Maybe) != isinstance(right.type, Maybe):
        optional, other = (left, right) if isinstance(left.type, Maybe) else (right, left)
        optional, other = cx.simple("value", optional), cx.simple("other", other)
        return binary("&&", method("is_some", BOOL, optional), _equal(cx, present(optional), other))
    if left.op == right.op == "tuple" and len(left.args) == len(right.args) and not writes(left, right):
        pairs = [
            [side.args[0] if side.op == "share" else side for side in pair]
            for pair in zip(left.args, right.args, strict=True)
        ]
        return reduce(lambda a, b: binary("&&", a, b), [_equal(cx, *pair) for pair in pairs])
    if right.op in ("bytes", "vec") and not (right.text or right.args) and left.type not in (*NUMBERS, CHAR):
        _alike(cx, left, right)
        return binary("==", length(left), number(0))
    left, right, type_ = _alike(cx, left, right)
    if type_ is BOOL and right in (TRUE, FALSE):
        return left if right == TRUE else negation(left)
    if left.op in ("method", "call") and left.text in ("rem_euclid", "floor_mod@") and constant(right) == 0:
        left = Expr("binary", "%", left.args, INT)
    if type_ in (*NUMBERS, CHAR):
        return binary("==", left, right)
    return call(cx, "equal", BOOL, ref(left), ref(right), of=(type_,))


def _alike(cx: Context, left: Expr, right: Expr) -> tuple[Expr, Expr, Type]:
    """Gives both sides one Rust type, without making them aliases."""
    a, b = left.type, right.type
    if a in NODES:
        raise Refusal("comparing nodes by identity")
    if not (is_a(a, "list", "tuple") and is_a(b, "list", "tuple")):
        if isinstance(a, Shape) or (a in TEXTS) != (b in TEXTS):
            raise Refusal(f"comparing {noun(a)} with {noun(b)}")
        type_ = join(a, b)
        return coerce(cx, left, type_), coerce(cx, right, type_), type_
    if a.kind != b.kind or len(a.items) != len(b.items):
        element(a), element(b)
    for position in range(len(a.items)):
        b.widen(position, weakest(a.widen(position, weakest(b.items[position]))))
    return left, right, a
