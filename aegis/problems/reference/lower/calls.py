"""Calls of the program's own functions, and of the primitives and Rust helpers that idioms name as `rust.…`."""

import ast
import re
from collections.abc import Callable
from functools import partial

from aegis.problems.reference.lower.context import Context
from aegis.problems.reference.lower.conversions import coerce
from aegis.problems.reference.lower.helper_calls import call_helper
from aegis.problems.reference.lower.places import detached, variable
from aegis.problems.reference.lower.primitives import PRIMITIVES
from aegis.problems.reference.tree import Expr, Function, base_name, is_place, mentions, own, ref, root, shallow, var
from aegis.problems.reference.types import UNKNOWN, Pending, Refusal, is_a, noun, required


def lower_call(cx: Context, node: ast.Call) -> Expr:
    match node.func:
        case ast.Attribute(ast.Name("rust"), name):
            primitive: Callable[[Context, ast.Call], Expr] = PRIMITIVES.get(name, partial(call_helper, name))
            return primitive(cx, node)
        case ast.Name(id_) if id_ in cx.module.functions:
            return _call_function(cx, cx.module.functions[id_], node.args, node.keywords)
        case ast.Name(id_) if id_.startswith("object."):
            return _construct(cx, id_.removeprefix("object."), node.args)
        case ast.Lambda(arguments, body) if len(arguments.args) == len(node.args):
            for parameter, value in zip(arguments.args, cx.values(*node.args), strict=True):
                cx.store(ast.Name(parameter.arg, ast.Store()), value)
            return cx.lenient(body)
        case ast.Attribute(receiver, name):
            type_ = required(cx.type_of(receiver))
            for function in cx.module.functions.values() if is_a(type_, "object") else ():
                if function.id.startswith(f"{noun(type_)}.{name}#"):
                    return _call_function(cx, function, [receiver, *node.args], node.keywords)
            raise Refusal(f"{noun(type_)}.{name}{_keywords(node)}")
        case ast.Name(id_) if "#" not in id_:
            raise Refusal(f"{id_}{_keywords(node)}")
    raise Refusal("a function as a value")


def _keywords(node: ast.Call) -> str:
    return f"({', '.join(f'{keyword.arg}=…' for keyword in node.keywords)})"


def _construct(cx: Context, name: str, nodes: list[ast.expr]) -> Expr:
    shape = cx.shape(name, "object", len(nodes), name)
    shape.layout.fields = cx.module.classes[name]
    values = [cx.lenient(node) for node in nodes]
    fields = [own(coerce(cx, value, shape.widen(position, value.type))) for position, value in enumerate(values)]
    return Expr("struct", "", tuple(fields), shape)


def _spread(cx: Context, function: Function, given: list[ast.expr]) -> list[ast.expr]:
    """`f(*pair, x)` is `f(pair[0], pair[1], x)`."""
    nodes: list[ast.expr] = []
    for node in given:
        if isinstance(node, ast.Starred) and isinstance(node.value, ast.Name) and not function.node.args.defaults:
            for at in range(len(function.parameters) - len(given) + 1):
                nodes.append(cx.once((node, at), partial(ast.Subscript, node.value, ast.Constant(at), ast.Load())))
        else:
            nodes.append(node)
    return nodes


def _arguments(function: Function, given: list[ast.expr], keywords: list[ast.keyword]) -> list[ast.expr]:
    defaults = dict(zip(reversed(function.parameters), reversed(function.node.args.defaults), strict=False))
    named = {keyword.arg: keyword.value for keyword in keywords}
    nodes = list(given)
    for parameter in function.parameters[len(given) :]:
        if base_name(parameter) in named:
            nodes.append(named[base_name(parameter)])
        elif parameter in defaults and re.fullmatch(r"-?\w+|'.*'", ast.unparse(defaults[parameter])):
            nodes.append(defaults[parameter])
        else:
            raise Refusal("a default argument that is not a constant" if parameter in defaults else "unpacking with *")
    if len(nodes) != len(function.parameters):
        raise Refusal("a call with too many arguments")
    return nodes


def _call_function(cx: Context, function: Function, given: list[ast.expr], keywords: list[ast.keyword]) -> Expr:
    cx.called.setdefault(function.id, function)
    nodes = _arguments(function, _spread(cx, function, given), keywords)
    values = cx.sequence([cx.nested(partial(cx.lenient, node)) for node in nodes], True)
    types = [variable(cx, name)[1](value.type) for name, value in zip(function.parameters, values, strict=True)]
    if any(value.type is UNKNOWN for value in values):
        raise Pending
    values = [coerce(cx, value, type_) for value, type_ in zip(values, types, strict=True)]
    captured = [name for name in function.captured if name not in cx.constants]
    values += [var(name, cx.types.get(name, UNKNOWN)) for name in captured]
    modes = [function.modes.get(name, "value") for name in (*function.parameters, *captured)]
    changed = [root(value) for value, mode in zip(values, modes, strict=True) if mode == "mut"]
    if len(set(changed) - {""}) < len([name for name in changed if name]):
        raise Refusal("aliasing: one object passed twice to a function that changes it")
    arguments: list[Expr] = []
    borrowed: set[str] = set()
    for position, (value, mode) in enumerate(zip(values, modes, strict=True)):
        if mode == "mut":
            arguments.append(cx.mutable(cx.pinned(value, lambda index: mentions(index) & borrowed), by="function"))
            borrowed.add(root(value))
        elif mode == "ref" and is_place(value) and root(value) and root(value) in changed:
            arguments.append(ref(cx.bind("value", shallow(Expr("clone", "", (value,), value.type), value.type))))
        else:
            argument = ref(value) if mode == "ref" else own(value)
            early = mentions(value) & borrowed and position < len(function.parameters)
            arguments.append(detached(cx, argument) if early else argument)
    return Expr("call", function.id, tuple(arguments), function.returns)
