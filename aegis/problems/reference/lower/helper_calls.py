"""Calls a Rust helper. Its signature says how arguments are passed and typed, and what type the result has."""

import ast

from aegis.problems.reference.library.helpers import HELPERS, Form
from aegis.problems.reference.lower.context import Context
from aegis.problems.reference.lower.conversions import call, coerce, present
from aegis.problems.reference.lower.places import detached, item_at
from aegis.problems.reference.tree import (
    UNIT,
    Expr,
    Stmt,
    assign,
    cast,
    length,
    mentions,
    method,
    number,
    own,
    ref,
    root,
    shallow,
    size,
)
from aegis.problems.reference.types import (
    BOOL,
    CHAR,
    EXTENDED,
    INT,
    LINKED,
    NAT,
    NONE,
    SIZE,
    STR,
    TEXTS,
    TREE,
    UNKNOWN,
    Refusal,
    Shape,
    Type,
    element,
    is_a,
    join,
    layouts,
    noun,
    rust_type,
    weakest,
)

_SCALARS: dict[str, Type] = {
    "i64": INT,
    "Nat": NAT,
    "Extended": EXTENDED,
    "usize": SIZE,
    "bool": BOOL,
    "u8": CHAR,
    "Str": STR,
    "Tree": TREE,
    "ListNode": LINKED,
}


def call_helper(name: str, cx: Context, node: ast.Call) -> Expr:
    helper = HELPERS[name]
    values = cx.values(*node.args)
    values = [present(value) if form.items else value for form, value in zip(helper.parameters, values, strict=True)]
    bound: dict[str, Type] = dict.fromkeys(helper.variables, UNKNOWN) | _SCALARS
    for form, value in zip(helper.parameters, values, strict=True):
        for inner, type_ in zip(form.items or (form,), _items(form, value), strict=True):
            if inner.name in helper.variables:
                bound[inner.name] = join(bound[inner.name], type_)
    arguments = [
        _pass(cx, form, value, bound, "grow" * (name == "push"))
        for form, value in zip(helper.parameters, values, strict=True)
    ]
    if arguments and arguments[0].op == "mut":
        # Rust lets a method's arguments read the variable that it changes.
        lenient = name in ("push", "insert", "remove") and values[0].op == "var"
        arguments[1:] = [
            detached(cx, argument)
            if root(values[0]) in mentions(argument) and (argument.op == "ref" or not lenient)
            else argument
            for argument in arguments[1:]
        ]
    types = tuple(bound[variable] for variable in helper.variables)
    result = method(name, NONE, *arguments) if helper.is_method else call(cx, name, NONE, *arguments, of=types)
    pairs = zip(helper.parameters, values, strict=True)
    if (
        helper.copies
        and any(root(value) and form.passing == "ref" for form, value in pairs)
        and any(layouts(types[-1]))
    ):
        result = shallow(result, types[-1])
    if helper.result is None:
        cx.emit(Stmt("do", [result]))
        return UNIT
    return _result(cx, node, helper.result, result, values[0].type, bound)


def _items(form: Form, value: Expr) -> list[Type]:
    if not form.items:
        return [value.type]
    if form.name != "Dict":
        if is_a(value.type, "dict"):
            raise Refusal("a dict used as a list")
        return [element(value.type)]
    if not is_a(value.type, "dict"):
        raise Refusal(f"{noun(value.type)} used as a dict")
    value.type.layout.observed = True
    return value.type.items


def _pass(cx: Context, form: Form, value: Expr, bound: dict[str, Type], by: str) -> Expr:
    if not form.items:
        value = size(coerce(cx, value, INT)) if form.name == "usize" else coerce(cx, value, bound[form.name])
    elif isinstance(value.type, Shape):
        for position, inner in enumerate(form.items):
            wanted = bound[inner.name]
            if rust_type(value.type.widen(position, wanted if form.passing == "mut" else weakest(wanted))) != rust_type(
                wanted
            ):
                raise Refusal(f"a {noun(value.type)} whose items are not {noun(wanted)}")
    elif bound[form.items[0].name] is CHAR:
        value = coerce(cx, value, STR)
    else:
        raise Refusal("a str used as a list of strings")
    return cx.mutable(value, by) if form.passing == "mut" else ref(value) if form.passing == "ref" else own(value)


def _typed(expr: Expr, type_: Type) -> Expr:
    return (
        expr.over(expr.args[0].typed(type_), expr.args[1]).typed(type_) if expr.op == "shallow" else expr.typed(type_)
    )


def _result(cx: Context, node: ast.Call, form: Form, result: Expr, first: Type, bound: dict[str, Type]) -> Expr:
    if not form.items:
        return cast(_typed(result, SIZE), NAT) if form.name == "usize" else _typed(result, bound[form.name])
    if form.name == "Seq" and first in TEXTS:
        return _typed(result, STR)
    shape = cx.shape(node, "set" if form.name == "Set" else "list")
    item = bound[form.items[0].name]
    if item is UNKNOWN or rust_type(shape.widen(0, item)) == rust_type(item):
        if is_a(first, "list", "set") and first.items[0] is UNKNOWN and len(bound) > len(_SCALARS):
            first.widen(0, weakest(shape.items[0]))
        return _typed(result, shape)
    # The program later stores wider items in the result, such as strings among characters.
    narrow = cx.bind("items", _typed(result, Shape("list", [item])))
    wide, position = cx.temporary("items", shape), cx.temporary("i", NAT)
    push = method("push", NONE, cx.mutable(wide), own(coerce(cx, item_at(narrow, position), shape.items[0])))
    loop = Stmt("for", [position, number(0), length(narrow)], [[Stmt("do", [push])]], next(cx.numbers))
    cx.emit(assign(wide, Expr("vec", "", (), shape)), loop)
    return wide
