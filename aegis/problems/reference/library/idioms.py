"""Reads the table of idioms, and rewrites the Python that matches a row.

A row is `pattern => replacement`. The replacement is an expression, or indented statements that end in one; it may
use other idioms, and `rust.name(…)` for a primitive or a Rust helper. Upper-case names are holes. A hole named after
a row of `_GUARDS`, perhaps with a digit, takes only such values; `*REST` takes the remaining arguments. The first
row that matches wins.
"""

from __future__ import annotations

import ast
import re
import textwrap
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, NamedTuple

from aegis.problems.reference.python.displays import spell_out_displays
from aegis.problems.reference.python.scopes import bound, names
from aegis.problems.reference.types import (
    BOOL,
    CHAR,
    EXTENDED,
    INT,
    LINKED,
    NAT,
    NUMBERS,
    TEXTS,
    TREE,
    Type,
    is_a,
    required,
)

if TYPE_CHECKING:
    from aegis.problems.reference.lower.context import Context

MAX_SPELT_OUT = 4

_AS_WRITTEN = ("F", "REST", "TUPLE", "FLAG")
"""Other holes are evaluated once, before the replacement."""
_ITERATORS = ("range", "enumerate", "zip", "pairwise", "reversed", "map", "filter")
_GUARDS: dict[str, Callable[[Type], bool]] = {
    "INT": lambda type_: type_ in NUMBERS,
    "BOOL": lambda type_: type_ is BOOL,
    "CHAR": lambda type_: type_ is CHAR,
    "STR": lambda type_: type_ in TEXTS,
    "LIST": lambda type_: is_a(type_, "list", "tuple"),
    "TUPLE": lambda type_: is_a(type_, "list", "tuple") and type_.layout.frozen,
    "SEQ": lambda type_: type_ in TEXTS or is_a(type_, "list", "tuple"),
    "PLAIN": lambda type_: is_a(type_, "list") and type_.items[0] in (NAT, INT, EXTENDED, CHAR),
    "INTS": lambda type_: is_a(type_, "list", "set") and type_.items[0] in (NAT, INT),
    "CHARS": lambda type_: is_a(type_, "list") and type_.items[0] is CHAR,
    "SET": lambda type_: is_a(type_, "set"),
    "DICT": lambda type_: is_a(type_, "dict"),
    "COUNTER": lambda type_: is_a(type_, "dict") and type_.layout.name == "Counter",
    "TREE": lambda type_: type_ is TREE,
    "LINKED": lambda type_: type_ is LINKED,
}
_FORMS: dict[str, Callable[[ast.expr], bool]] = {
    "ITERATOR": lambda node: is_iterator(node),
    "INDEX": lambda node: not any(isinstance(part, ast.Subscript | ast.Call) for part in ast.walk(node)),
    "FEW": lambda node: isinstance(node, ast.Tuple | ast.List) and 1 < len(node.elts) <= MAX_SPELT_OUT,
}


class Expansion(ast.expr):
    """Statements, then a value."""

    _fields = ("body", "value")

    def __init__(self, body: list[ast.stmt], value: ast.expr) -> None:
        self.body, self.value = body, value


class Row(NamedTuple):
    pattern: ast.AST
    replacement: list[ast.stmt]


def is_iterator(node: ast.expr) -> bool:
    match node:
        case ast.Call(ast.Name(name)):
            return name in _ITERATORS
        case ast.Call(ast.Attribute(attr="items" | "keys" | "values"), []):
            return True
    return isinstance(node, ast.GeneratorExp)


def _head(node: ast.AST) -> object:
    match node:
        case ast.Call(ast.Name(name)):
            return name
        case ast.Call(ast.Attribute(attr=name)) | ast.Attribute(attr=name):
            return type(node), name
        case ast.BinOp(op=op) | ast.AugAssign(op=op) | ast.Compare(ops=[op]):
            return type(node), type(op)
        case ast.Subscript(slice=index) | ast.Assign([ast.Subscript(slice=index)]):
            return type(node), isinstance(index, ast.Slice)
    return type(node)


@cache
def table() -> dict[object, list[Row]]:
    rows = defaultdict(list)
    for file in sorted(files(__package__).joinpath("idioms").iterdir(), key=lambda file: file.name):
        for left, inline, indented in re.findall(r"^([^#\s].*?) =>(.*)\n((?: .*\n)*)", file.read_text(), re.MULTILINE):
            [statement] = ast.parse(left).body
            pattern = statement.value if isinstance(statement, ast.Expr) else statement
            replacement = ast.parse(inline.strip() or textwrap.dedent(indented)).body
            rows[_head(pattern)].append(Row(pattern, spell_out_displays(replacement)))
    return dict(rows)


def expand(cx: Context, node: ast.AST) -> ast.expr | None:
    for position, row in enumerate(table().get(_head(node), ())):
        holes: dict[str, Any] = {}
        if _matches(row.pattern, node, holes) and all(_admits(cx, name, value) for name, value in holes.items()):
            return cx.once((node, position), lambda: instance(cx, row, holes))  # noqa: B023
    return None


def listed(cx: Context, node: ast.expr) -> ast.expr:
    """An iterator that is needed as a value is run at once."""
    return cx.once((node, "listed"), lambda: ast.Call(ast.Name("list", ast.Load()), [node], []))


def _is_hole(node: object) -> bool:
    return isinstance(node, ast.Name) and node.id.isupper() and node.id.isalnum()


def _matches(pattern: object, node: object, holes: dict[str, Any]) -> bool:
    if isinstance(pattern, ast.Name) and _is_hole(pattern):
        if not isinstance(node, ast.expr) or isinstance(node, ast.Starred | ast.Slice):
            return False
        return (first := holes.setdefault(pattern.id, node)) is node or _matches(first, node, {})
    if isinstance(pattern, list) and isinstance(node, list):
        if pattern and isinstance(last := pattern[-1], ast.Starred) and ast.unparse(last) == "*REST":
            holes["REST"] = node[len(pattern) - 1 :]
            pattern, node = pattern[:-1], node[: len(pattern) - 1]
        if node and isinstance(node[0], ast.keyword):
            node = sorted(node, key=lambda keyword: keyword.arg or "")
        return len(pattern) == len(node) and all(_matches(p, n, holes) for p, n in zip(pattern, node, strict=True))
    if isinstance(pattern, ast.AST) and type(pattern) is type(node):
        fields = (name for name in pattern._fields if name not in ("ctx", "kind", "type_comment"))
        return all(_matches(getattr(pattern, name), getattr(node, name), holes) for name in fields)
    return type(pattern) is type(node) and pattern == node


def _admits(cx: Context, hole: str, node: ast.expr) -> bool:
    kind = hole.rstrip("0123456789")
    if kind in _GUARDS:
        is_module = isinstance(node, ast.Name) and node.id in ("rust", "str", "chain", "dict", "set")
        return not is_iterator(node) and not is_module and _GUARDS[kind](required(cx.type_of(node)))
    return kind not in _FORMS or _FORMS[kind](node)


def instance(cx: Context, row: Row, holes: dict[str, Any]) -> ast.expr:
    suffix = f"${next(cx.numbers)}"
    template = ast.Module(row.replacement, [])
    own = bound(row.replacement) | {
        name for node in ast.walk(template) if isinstance(node, ast.comprehension) for name in names(node.target)
    }
    repeated = [name for node in ast.walk(template) for part in _repeated(node) for name in names(part)]
    before: list[ast.stmt] = []
    for hole, node in holes.items():
        is_plain = hole in _AS_WRITTEN or isinstance(node, ast.Name | ast.Constant)
        if not is_plain and (names(template).count(hole) > 1 or hole in repeated):
            holes[hole] = held = ast.Name(
                f"{_HELD_AS.get(hole.rstrip('0123456789'), 'value')}{suffix}{hole}", ast.Store()
            )
            before.append(ast.Assign([held], node))

    def fill(part: Any) -> Any:
        if isinstance(part, list):
            spliced = [
                holes["REST"] if isinstance(item, ast.Starred) and ast.unparse(item) == "*REST" else [fill(item)]
                for item in part
            ]
            return [item for items in spliced for item in items]
        if isinstance(part, ast.Name):
            return holes[part.id] if _is_hole(part) else ast.Name(part.id + suffix * (part.id in own), part.ctx)
        return (
            type(part)(**{name: fill(value) for name, value in ast.iter_fields(part)})
            if isinstance(part, ast.AST)
            else part
        )

    filled: list[ast.stmt] = fill(row.replacement)
    *body, last = before + filled
    if not isinstance(last, ast.Expr):
        return Expansion([*body, last], ast.Constant(None))
    return Expansion(body, last.value) if body else last.value


_HELD_AS = {
    "XS": "items",
    "YS": "others",
    "LIST": "items",
    "TUPLE": lambda type_: is_a(type_, "list", "tuple") and type_.layout.frozen,
    "SEQ": "items",
    "STR": "text",
    "DICT": "table",
    "SET": "members",
}


def _repeated(node: ast.AST) -> list[ast.AST]:
    """The parts of a loop that run more than once."""
    if isinstance(node, ast.For):
        return [*node.body]
    if isinstance(node, ast.GeneratorExp):
        return [node.elt, *node.generators[0].ifs, *node.generators[1:]]
    return [node] if isinstance(node, ast.While) else []
