"""Reads examples from a data set's Python asserts, without running them."""

import ast
import math
import operator
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from aegis.core.records import Example
from aegis.core.types import I64
from aegis.problems.sources.entry import BadTest, Malformed, too_deep

_BUILDERS = ("tree_node", "list_node")
"""LeetCodeDataset's helpers, which make a tree or a list from its array form."""
_COMPARERS = ("is_same_tree", "is_same_list")
_ARITHMETIC: dict[type[ast.operator], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Pow: operator.pow,
}  # fmt: skip
_ANNOTATED: dict[str, tuple[type, ...]] = {
    "int": (int,), "str": (str,), "bool": (bool,), "float": (float, int), "List": (list,), "list": (list,),
}  # fmt: skip


def parse_python(text: str, what: str) -> ast.Module:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(text)
    except (SyntaxError, ValueError) as error:
        raise Malformed(f"{what} is not valid Python: {error}") from None
    except (RecursionError, MemoryError):
        raise too_deep() from None


def tests(code: str, called: str, function: ast.FunctionDef, typed: bool) -> Iterator[Callable[[], Example]]:
    """A reader for each assert that calls `called`. With `typed`, the function's annotations are held to be true."""
    for statement in _asserts(code):
        if isinstance(statement, Malformed):
            yield partial(_unreadable, statement)
        elif _calls(statement.test, called):
            yield partial(_example, statement.test, called, function, typed)


def _asserts(code: str) -> Iterator[ast.Assert | Malformed]:
    try:
        yield from _statements(parse_python(code, "it").body)
    except Malformed:
        # One broken line must not take the others with it.
        for line in code.splitlines():
            try:
                yield from _statements(parse_python(line.strip(), "it").body if "assert" in line else [])
            except Malformed as error:
                yield error


def _statements(body: list[ast.stmt]) -> Iterator[ast.Assert]:
    for statement in body:
        if isinstance(statement, ast.Assert):
            yield statement
        elif isinstance(statement, ast.FunctionDef | ast.For):
            yield from _statements(statement.body)


def _unreadable(error: Malformed) -> Example:
    raise BadTest(str(error))


def _calls(test: ast.expr, name: str) -> bool:
    return any(isinstance(node, ast.Name) and node.id == name for node in ast.walk(test))


def _example(test: ast.expr, called: str, function: ast.FunctionDef, typed: bool) -> Example:
    call, expected = _sides(test, called)
    parameters = [parameter for parameter in function.args.args if parameter.arg != "self"]
    named = {keyword.arg: keyword.value for keyword in call.keywords}
    rest = [parameter.arg for parameter in parameters[len(call.args) :]]
    # Some tests name the arguments otherwise than the solution does, but in its order.
    keywords = [named[name] for name in rest] if set(named) == set(rest) else list(named.values())
    try:
        args, result = [_value(node) for node in (*call.args, *keywords)], _value(expected)
    except RecursionError:
        raise BadTest("an expression is nested too deeply") from None
    if not len(parameters) - len(function.args.defaults) <= len(args) <= len(parameters) and not function.args.vararg:
        raise BadTest(f"it passes {len(args)} arguments for {len(parameters)} parameters")
    if typed:
        for parameter, value in zip(parameters, args, strict=False):
            _check_type(value, parameter.annotation, f"`{parameter.arg}`")
        _check_type(result, function.returns, "the expected value")
    if result is None and function.returns and "Node" in ast.unparse(function.returns):
        result = []
    return Example(args, result)


def _sides(test: ast.expr, called: str) -> tuple[ast.Call, ast.expr]:
    match test:
        case ast.Compare(left, [ast.Eq() | ast.Is()], [right]):
            pairs = [(left, right), (right, left)]
        case ast.Call(ast.Name(name), [left, right]) if name in _COMPARERS:
            pairs = [(left, right)]
        case ast.UnaryOp(ast.Not(), operand):
            pairs = [(operand, ast.Constant(False))]
        case _:
            pairs = [(test, ast.Constant(True))]
    for call, expected in pairs:
        match call:
            case ast.Call(ast.Name("tuple" | "list"), [ast.Call(ast.Name(name)) as inner]) if name == called:
                return inner, expected
            case ast.Call(ast.Name(name)) if name == called:
                return call, expected
    raise BadTest("it does not compare one call with an exact value")


def _value(node: ast.expr) -> Any:
    match node:
        case ast.Constant(int(number)):
            return _fitting(number)
        case ast.Constant(float(number)) if math.isfinite(number):
            return number
        case ast.Constant(str() | None as constant):
            return constant
        case ast.List(items) | ast.Tuple(items):
            return [_value(item) for item in items]
        case ast.UnaryOp(ast.USub(), ast.Constant(int(number))):
            return _fitting(-number)
        case ast.UnaryOp(ast.USub(), operand) if isinstance(positive := _value(operand), int | float):
            return -positive
        case ast.Call(ast.Name(name), [array], []) if name in (*_BUILDERS, "tuple", "list"):
            if isinstance(elements := _value(array), list):
                return elements
        case ast.Dict(keys, values) if all(isinstance(k, ast.Constant) and isinstance(k.value, str) for k in keys):
            return {_value(key): _value(value) for key, value in zip(keys, values, strict=True) if key}
        case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
            a, b = _value(left), _value(right)
            if isinstance(a, int) and isinstance(b, int) and (not isinstance(op, ast.Pow) or 0 <= b < 64):
                return _fitting(_ARITHMETIC[type(op)](a, b))
    raise BadTest(f"`{ast.unparse(node)[:40]}` is not a finite number, a string, a list or None")


def _fitting(number: int) -> int:
    if not -(1 << 63) <= number < 1 << 63:
        raise BadTest(f"an integer does not fit in {I64.name}")
    return number


def _check_type(value: Any, annotation: ast.expr | None, what: str) -> None:
    match annotation:
        case ast.Subscript(ast.Name("List" | "list") as outer, element):
            _check_type(value, outer, what)
            # One element of each type stands for the others, unless they are lists themselves.
            for item in value if isinstance(element, ast.Subscript) else {type(x): x for x in value}.values():
                _check_type(item, element, what)
        case ast.Name(name) if name in _ANNOTATED and type(value) not in _ANNOTATED[name]:
            raise BadTest(f"{what} holds {repr(value)[:40]} where its type says {name}")
