"""Lowers the expressions that no idiom covers."""

import ast
import string
from collections.abc import Callable
from functools import partial, reduce

from aegis.problems.reference.library.idioms import Expansion
from aegis.problems.reference.lower.calls import lower_call
from aegis.problems.reference.lower.context import Context
from aegis.problems.reference.lower.conversions import character, coerce, finite, integer, present, text, truth
from aegis.problems.reference.lower.operators import arithmetic, compare, minus
from aegis.problems.reference.lower.places import attribute, subscript
from aegis.problems.reference.tree import (
    FALSE,
    TRUE,
    UNIT,
    Block,
    Expr,
    assign,
    binary,
    negation,
    number,
    own,
    plus,
    var,
    when,
    writes,
    written_in,
)
from aegis.problems.reference.types import BOOL, EXTENDED, INT, UNKNOWN, Pending, Refusal, Type, join

INF = Expr("const", "INF", (Expr("literal", "i64::MAX", (), EXTENDED),), EXTENDED)

_LIBRARY_VALUES = {
    "inf": INF,
    "maxsize": number(2**63 - 1),
    **{name: text(getattr(string, name)) for name in ("ascii_lowercase", "ascii_uppercase", "ascii_letters", "digits")},
}


def lower_expression(cx: Context, node: ast.expr) -> Expr:
    match node:
        case Expansion():
            cx.statements(node.body)
            return cx.lenient(node.value)
        case ast.Constant(value):
            return _constant(value)
        case ast.Name(id_):
            return _name(cx, id_)
        case ast.Tuple(items) | ast.List(items):
            return container(cx, node, cx.sequence([cx.nested(partial(cx.lenient, item)) for item in items], True))
        case ast.Dict([], []):
            return Expr("vec", "", (), cx.shape(node, "dict", 2))
        case ast.Subscript():
            return subscript(cx, node)
        case ast.Attribute():
            return attribute(cx, node)[0]
        case ast.Call():
            return lower_call(cx, node)
        case ast.BinOp(left, op, right):
            return arithmetic(cx, op, *cx.values(left, right, in_order=True))
        case ast.UnaryOp(ast.Not(), operand):
            return negation(cx.condition(operand))
        case ast.UnaryOp(ast.Invert(), operand):
            return plus(minus(finite(cx, cx.value(operand))), -1, INT)
        case ast.UnaryOp(op, operand):
            return (minus if isinstance(op, ast.USub) else lambda same: same)(integer(cx, cx.value(operand)))
        case ast.Compare():
            return _chain(cx, node)
        case ast.BoolOp():
            return _either(cx, node)
        case ast.IfExp(test, then, otherwise):
            return choose(cx, cx.condition(test), partial(cx.lenient, then), partial(cx.lenient, otherwise))
        case ast.NamedExpr(target, value):
            cx.store(target, cx.value(value))
            return _name(cx, target.id)
    raise Refusal(
        {ast.Lambda: "a lambda as a value", ast.Starred: "unpacking with *"}.get(type(node), type(node).__name__)
    )


def _constant(value: object) -> Expr:
    match value:
        case None:
            return UNIT
        case bool():
            return TRUE if value else FALSE
        case int():
            return number(value)
        case float() if value.is_integer() and abs(value) <= 1e18:
            return number(int(value))
        case str() if value.isascii():
            return character(value) if len(value) == 1 else text(value)
    raise Refusal("a string outside ASCII" if isinstance(value, str) else f"{type(value).__name__} arithmetic")


def _name(cx: Context, id_: str) -> Expr:
    if id_ in cx.module.functions:
        raise Refusal("a function as a value")
    if "#" in id_ or "$" in id_:
        return cx.constants.get(id_) or var(id_, cx.types.get(id_, UNKNOWN))
    if id_ not in _LIBRARY_VALUES:
        raise Refusal(f"the name {id_}")
    return _LIBRARY_VALUES[id_]


def container(cx: Context, node: ast.AST, items: list[Expr]) -> Expr:
    """A list if `node` is one; otherwise a tuple, unless the program uses it as a sequence."""
    is_tuple = len(items) > 1 and not isinstance(node, ast.List)
    shape = cx.shape(node, "tuple", len(items)) if is_tuple else cx.shape(node, "list")
    shape.layout.frozen |= not isinstance(node, ast.List)
    for position, item in enumerate(items):
        shape.widen(position, item.type)
    types = shape.items * len(items)
    arguments = tuple(own(coerce(cx, item, type_)) for item, type_ in zip(items, types, strict=False))
    return Expr("tuple" if shape.kind == "tuple" else "vec", "", arguments, shape)


def _branch(cx: Context, condition: Expr, holds: bool, lower: Callable[[], Expr]) -> tuple[Block, Expr]:
    before = cx.facts.copy()
    cx.facts.assume(condition, holds)
    block, expr = cx.nested(lower)
    cx.facts = before
    cx.forget(written_in(block) | writes(expr))
    return block, expr


def choose(cx: Context, condition: Expr, then: Callable[[], Expr], otherwise: Callable[[], Expr]) -> Expr:
    if condition in (TRUE, FALSE):
        return then() if condition == TRUE else otherwise()
    branches = [_branch(cx, condition, True, then), _branch(cx, condition, False, otherwise)]
    type_: Type = join(*[expr.type for _, expr in branches])
    results = []
    for block, expr in branches:
        extra, result = cx.nested(partial(coerce, cx, expr, type_))
        block += extra
        results.append(own(result))
    if not any(block for block, _ in branches):
        return Expr("if", "", (condition, *results), type_)
    chosen = var(f"chosen${next(cx.numbers)}", type_)
    cx.emit(
        when(
            condition, *[[*block, assign(chosen, result)] for (block, _), result in zip(branches, results, strict=True)]
        )
    )
    return chosen


def lazily(cx: Context, op: str, left: Expr, right: Callable[[], Expr]) -> Expr:
    """`left && right` or `left || right`, where `right` may need statements."""
    if left in (TRUE, FALSE):
        return right() if (left == TRUE) == (op == "&&") else left
    block, expr = _branch(cx, left, op == "&&", right)
    if not block:
        return binary(op, left, expr)
    holds = cx.bind("holds", left)
    cx.emit(when(holds if op == "&&" else negation(holds), [*block, assign(holds, expr)]))
    return holds


def lower_condition(cx: Context, node: ast.expr) -> Expr:
    if isinstance(node, ast.BoolOp):
        op = "&&" if isinstance(node.op, ast.And) else "||"
        first, *rest = node.values
        return reduce(lambda left, part: lazily(cx, op, left, partial(cx.condition, part)), rest, cx.condition(first))
    return truth(cx, cx.value(node))


def _either(cx: Context, node: ast.BoolOp, start: int = 0) -> Expr:
    """`and` and `or` give one of their operands."""
    left = cx.lenient(node.values[start])
    if start == len(node.values) - 1:
        return left
    rest = partial(_either, cx, node, start + 1)
    is_and = isinstance(node.op, ast.And)
    if left.type is UNKNOWN:
        cx.failures.append(Pending())
        return rest()
    if left.type is BOOL and all(_is_boolean(cx, part) for part in node.values[start + 1 :]):
        return lazily(cx, "&&" if is_and else "||", left, rest)
    left = cx.simple("first", left)
    if is_and:
        return choose(cx, truth(cx, left), rest, lambda: left)
    return choose(cx, truth(cx, left), lambda: present(left), rest)


def _is_boolean(cx: Context, node: ast.expr) -> bool:
    try:
        return isinstance(node, ast.Compare) or cx.type_of(node) is BOOL
    except Pending:
        return True


def _chain(cx: Context, node: ast.Compare) -> Expr:
    left, right = cx.values(node.left, node.comparators[0])

    def links(position: int, left: Expr, right: Expr) -> Expr:
        if position + 1 == len(node.ops):
            return compare(cx, node.ops[position], left, right)
        right = cx.simple("middle", right)

        def rest() -> Expr:
            return links(
                position + 1, *cx.sequence([([], right), cx.nested(partial(cx.value, node.comparators[position + 1]))])
            )

        return lazily(cx, "&&", compare(cx, node.ops[position], left, right), rest)

    return links(0, left, right)
