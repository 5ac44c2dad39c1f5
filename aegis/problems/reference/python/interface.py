"""The types of the entry function's parameters and result, from its annotations and the problem's tests."""

import ast
from collections import Counter
from collections.abc import Sequence
from typing import Any

from aegis.core.records import Example
from aegis.problems.reference.python.scopes import bound, free, parameters
from aegis.problems.reference.python.source import Source
from aegis.problems.reference.types import (
    BOOL,
    CHAR,
    INT,
    LINKED,
    STR,
    TREE,
    UNKNOWN,
    Maybe,
    Refusal,
    Shape,
    Type,
)

MIN_CHARACTERS = 4
"""How many strings of one character the tests must show before a list of strings is read as characters."""

_ANNOTATIONS = {"int": INT, "bool": BOOL, "str": STR, "TreeNode": TREE, "ListNode": LINKED}


def parameter_types(function: ast.FunctionDef, examples: Sequence[Example]) -> list[Type]:
    """One type for each parameter that the tests pass."""
    counts = Counter(len(example.args) for example in examples)
    count = counts.most_common(1)[0][0] if counts else len(function.args.args)
    if not len(function.args.args) - len(function.args.defaults) <= count <= len(function.args.args):
        raise Refusal("tests that do not fit the function's parameters")
    rows = [example.args for example in examples if len(example.args) == count]
    return [
        type_of(argument.annotation, [row[position] for row in rows])
        for position, argument in enumerate(function.args.args[:count])
    ]


def fit_entry(source: Source, passed: int) -> None:
    """Leaves an entry function that takes just the arguments that the tests pass, and sets up any outer state once."""
    entry = source.entry
    is_recursive = any(entry.name in free(node) for node in source.body)
    has_state = any(isinstance(node, ast.Assign) for node in source.body) or any(
        name.startswith("self.") for name in bound(entry.body)
    )
    if is_recursive and (has_state or entry.decorator_list or len(entry.args.args) > passed):
        listed = ", ".join(parameters(entry)[:passed])
        [outer] = ast.parse(f"def entry({listed}): return inner({listed})").body
        assert isinstance(outer, ast.FunctionDef)
        next(node for node in ast.walk(outer) if isinstance(node, ast.Call)).func = ast.Name(entry.name, ast.Load())
        outer.name, source.entry = f"{entry.name} outer", outer
        source.body.append(outer)
        return
    while len(entry.args.args) > passed:
        entry.body.insert(0, ast.Assign([ast.Name(entry.args.args.pop().arg, ast.Store())], entry.args.defaults.pop()))


def type_of(annotation: ast.expr | None, values: list[Any], *, nested: bool = False) -> Type:
    """What most of `values` are. The annotation tells nodes from lists, and fills in where values are lacking."""
    name, inner = _read(annotation)
    if name in ("TreeNode", "ListNode"):
        return _ANNOTATIONS[name]
    present = [value for value in values if value is not None]
    if present and len(present) < len(values) and name not in (*_ANNOTATIONS, "list"):
        return Maybe(type_of(inner if name == "optional" else None, present, nested=nested))
    if name == "optional":
        return type_of(inner, present, nested=nested)
    kinds = Counter(type(value).__name__ for value in present)
    kind = name if name in kinds or not kinds else kinds.most_common(1)[0][0]
    values = [value for value in present if type(value).__name__ == kind]
    if kind in ("float", "dict"):
        raise Refusal(f"a {kind} in the signature")
    if kind == "str" and nested and len(values) >= MIN_CHARACTERS and all(len(value) == 1 for value in values):
        return CHAR
    if kind != "list":
        return _ANNOTATIONS.get(kind, UNKNOWN)
    patterns = {tuple(type(item) for item in value) for value in values}
    if len(patterns) == 1 and len(set(pattern := patterns.pop()) - {type(None)}) > 1:
        return Shape("tuple", [type_of(None, [value[i] for value in values]) for i in range(len(pattern))])
    items = [item for value in values for item in value]
    return Shape("list", [type_of(inner, items, nested=True)])


def _read(annotation: ast.expr | None) -> tuple[str, ast.expr | None]:
    """An annotation's outermost name and its argument."""
    match annotation:
        case ast.Constant(str(text)):
            try:
                return _read(ast.parse(text, mode="eval").body)
            except SyntaxError:
                return "", None
        case ast.Name(name) | ast.Attribute(attr=name):
            name = name.partition("#")[0].removeprefix("library.")
            return "list" if name in ("List", "Sequence") else "optional" if name == "Optional" else name, None
        case ast.Subscript(outer, inner):
            return _read(outer)[0], inner
        case ast.BinOp(inner, ast.BitOr(), ast.Constant(None)):
            return "optional", inner
    return "", None
