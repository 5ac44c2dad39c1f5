"""What idioms can name as `rust.…` besides helpers: operations that lower to a Rust expression."""

import ast
from collections.abc import Callable
from functools import partial

from aegis.problems.reference.lower.context import Context
from aegis.problems.reference.lower.conversions import call, character, coerce, count, finite, integer, present
from aegis.problems.reference.lower.operators import compare
from aegis.problems.reference.tree import FALSE, TRUE, Expr, binary, cast, constant, method, number, own, shallow, size
from aegis.problems.reference.types import (
    BOOL,
    CHAR,
    EXTENDED,
    INT,
    LINKED,
    NAT,
    SIZE,
    STR,
    TREE,
    UNKNOWN,
    Maybe,
    Pending,
    Refusal,
    Type,
    is_a,
    join,
    layouts,
    noun,
)


def _empty(kind: str, cx: Context, node: ast.Call) -> Expr:
    shape = cx.shape(node, "set") if kind == "set" else cx.shape(node, "dict", 2, kind)
    if node.args:
        shape.layout.missing = shape.layout.missing or node.args[0]
    return Expr("vec", "", (), shape)


def _repeat(shared: bool, cx: Context, node: ast.Call) -> Expr:
    """`shared` says that Python puts one object in every position."""
    item, times = cx.values(*node.args)
    shape = cx.shape(node, "list")
    item = own(coerce(cx, item, shape.widen(0, item.type)))
    times = integer(cx, times)
    made = Expr("repeat", "", (item, size(times if times.type is NAT else _extreme("max", times, number(0)))), shape)
    return shallow(made, item.type) if shared and any(layouts(item.type)) else made


def _extreme(name: str, left: Expr, right: Expr) -> Expr:
    if left.op == right.op == "number":
        return (max if name == "max" else min)(left, right, key=lambda side: int(side.text))
    type_ = join(left.type, right.type)
    return Expr(
        "call", name, (left, right), NAT if name == "max" and type_ is INT and NAT in (left.type, right.type) else type_
    )


def _extremes(name: str, cx: Context, node: ast.Call) -> Expr:
    values = cx.sequence([cx.nested(partial(cx.lenient, argument)) for argument in node.args], True)
    if len(known := [value for value in values if value.type is not UNKNOWN]) < 2:
        # A recursive function's first type may come from the other operand.
        cx.failures.append(Pending())
        return (known or values)[0]
    if values[0].type is values[1].type is BOOL:
        return binary("|" if name == "max" else "&", *values)  # type: ignore[arg-type]
    return _extreme(name, *[value if value.type is CHAR else integer(cx, value) for value in values])


def _ord(cx: Context, letter: Expr) -> Expr:
    return cast(coerce(cx, letter, CHAR), NAT)


def _chr(cx: Context, code: Expr) -> Expr:
    known = constant(code)
    return (
        character(chr(known))
        if known is not None and 0 <= known < 128
        else call(cx, "character", CHAR, integer(cx, code))
    )


def _abs(cx: Context, value: Expr) -> Expr:
    value = integer(cx, value)
    return value if value.type is NAT else method("abs", EXTENDED if value.type is EXTENDED else NAT, value)


def _node(type_: Type, cx: Context, payload: Expr, *links: Expr) -> Expr:
    boxes = [Expr("call", "Box::new", (own(coerce(cx, link, type_)),), type_) for link in links]
    return Expr("call", "Tree::Node" if type_ is TREE else "ListNode::Cons", (finite(cx, payload), *boxes), type_)


def _child(accessor: str, cx: Context, node: Expr) -> Expr:
    return Expr("child", cx.helpers.use(accessor, ()), (node,), node.type)


def _has(cx: Context, items: Expr, item: Expr) -> Expr:
    """Membership in a short literal, spelt out."""
    item = cx.simple("item", item)
    found = FALSE
    for option in items.args:
        equal = compare(cx, ast.Eq(), item, option.args[0] if option.op == "share" else option)
        found = equal if found == FALSE else binary("||", found, equal)
    return found


def _isinstance(cx: Context, node: ast.Call) -> Expr:
    type_, wanted = cx.type_of(node.args[0]), ast.unparse(node.args[1]).strip("()[]").replace(",", " ").split()
    if (
        isinstance(type_, Maybe)
        or type_ is EXTENDED
        or (is_a(type_, "list", "tuple") and {"list", "tuple"} & {*wanted})
    ):
        raise Refusal("a test of a value's type")
    return TRUE if noun(type_) in wanted else FALSE


def _text(cx: Context, letters: Expr) -> Expr:
    return Expr("clone", "", (letters,), STR) if own(letters).op == "share" else letters.typed(STR)


def _position(cx: Context, index: Expr, length: Expr) -> Expr:
    index = integer(cx, index)
    return index if index.type is NAT else cast(call(cx, "wrap", SIZE, index, size(length)), NAT)


def _frozen(cx: Context, items: Expr) -> Expr:
    next(layouts(items.type)).frozen = True
    return items


def _on_values(lower: Callable[..., Expr]) -> Callable[[Context, ast.Call], Expr]:
    return lambda cx, node: lower(cx, *cx.values(*node.args))


PRIMITIVES: dict[str, Callable[[Context, ast.Call], Expr]] = {
    "set": partial(_empty, "set"),
    "Counter": partial(_empty, "Counter"),
    "defaultdict": partial(_empty, "defaultdict"),
    "repeat": partial(_repeat, False),
    "repeat_shared": partial(_repeat, True),
    "max": partial(_extremes, "max"),
    "min": partial(_extremes, "min"),
    "isinstance": _isinstance,
    "bool": lambda cx, node: cx.condition(node.args[0]),
    "len": _on_values(lambda _, value: count(value)),
    "int": _on_values(finite),
    "present": _on_values(lambda _, value: present(value)),
    "string": _on_values(lambda cx, value: coerce(cx, value, STR)),
    "text": _on_values(_text),
    "ord": _on_values(_ord),
    "chr": _on_values(_chr),
    "abs": _on_values(_abs),
    "position": _on_values(_position),
    "frozen": _on_values(_frozen),
    "one_of": _on_values(_has),
    "TreeNode": _on_values(partial(_node, TREE)),
    "ListNode": _on_values(partial(_node, LINKED)),
    **{accessor: _on_values(partial(_child, accessor)) for accessor in ("left_of", "right_of", "next_of")},
}
