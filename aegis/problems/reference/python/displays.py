"""Rewrites comprehensions, displays and formatted strings as calls, for which there are idioms."""

import ast
import re
from functools import reduce

from aegis.problems.reference.python.scopes import names
from aegis.problems.reference.types import Refusal

_PURE = ("len", "set", "list", "dict", "Counter", "defaultdict", "deque", "float", "rust.repeat")


def spell_out_displays(body: list[ast.stmt]) -> list[ast.stmt]:
    """Rewrites in place."""
    _Displays().generic_visit(ast.Module(body, []))
    return body


def _call(name: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.parse(name, mode="eval").body, list(arguments), [])


def _is_spread(node: ast.expr) -> bool:
    """An idiom's `*REST` is no unpacking."""
    return isinstance(node, ast.Starred) and ast.unparse(node) != "*REST"


def _sum(parts: list[ast.expr]) -> ast.expr:
    return reduce(lambda left, right: ast.BinOp(left, ast.Add(), right), parts)


def _shown(value: ast.expr, form: str | None = None) -> ast.expr:
    if form and (padded := re.fullmatch(r"0(\d+)([bdx]?)", form)):
        method = ast.Attribute(_shown(value, padded[2] or "d"), "zfill", ast.Load())
        return ast.Call(method, [ast.Constant(int(padded[1]))], [])
    return _call("format", value, ast.Constant(form)) if form else _call("str", value)


def _formatted(pieces: list[str], values: list[ast.expr]) -> ast.expr:
    parts: list[ast.expr] = [ast.Constant(pieces[0])]
    for value, piece in zip(values, pieces[1:], strict=True):
        parts += [value, ast.Constant(piece)]
    return _sum([part for part in parts if not (isinstance(part, ast.Constant) and part.value == "")] or parts)


class _Displays(ast.NodeTransformer):
    """It runs after variables have their ids, so the names that it adds are the library's."""

    def visit(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        match node:
            case ast.ListComp(item, [ast.comprehension(ast.Name(name), ast.Call(ast.Name("range"), [times]), [])]) if (
                name not in names(item)
                and all(ast.unparse(n.func) in _PURE for n in ast.walk(item) if isinstance(n, ast.Call))
                and not any(isinstance(n, ast.Subscript | ast.NamedExpr) for n in ast.walk(item))
            ):
                return _call("rust.repeat_shared" if isinstance(item, ast.Name) else "rust.repeat", item, times)
            case ast.ListComp(item, generators) | ast.SetComp(item, generators):
                return _call("list" if isinstance(node, ast.ListComp) else "set", ast.GeneratorExp(item, generators))
            case ast.DictComp(key, value, generators):
                return _call("dict", ast.GeneratorExp(ast.Tuple([key, value], ast.Load()), generators))
            case ast.Call(ast.Name("any" | "all"), [ast.GeneratorExp(ast.BoolOp()) as generator]):
                generator.elt = _call("bool", generator.elt)
            case ast.Delete([_, _, *_] as targets):
                return ast.If(ast.Constant(True), [ast.Delete([target]) for target in targets], [])
            case ast.Set(items):
                return _call("set", ast.List(items, ast.Load()))
            case ast.Dict([_, *_] as keys, values):
                if None in keys:
                    raise Refusal("unpacking with **")
                pairs: list[ast.expr] = [ast.Tuple([k, v], ast.Load()) for k, v in zip(keys, values, strict=True) if k]
                return _call("dict", ast.List(pairs, ast.Load()))
            case ast.List(items) | ast.Tuple(items) if isinstance(node.ctx, ast.Load) and any(map(_is_spread, items)):
                return _sum(
                    [_call("list", i.value) if isinstance(i, ast.Starred) else ast.List([i], node.ctx) for i in items]
                )
            case ast.FormattedValue(value, -1, None):
                return _shown(value)
            case ast.FormattedValue(value, -1, ast.Constant(str(form))) | ast.Call(
                ast.Name("format"), [value, ast.Constant(str(form))]
            ):
                return _shown(value, form)
            case ast.JoinedStr(parts):
                return _sum(parts or [ast.Constant("")])
            case ast.Call(ast.Attribute(ast.Constant(str(text)), "format"), values, []):
                pieces = re.split(r"\{(\d?)(?::(\w+))?\}", text)
                positions = [int(given or at) for at, given in enumerate(pieces[1::3])]
                if positions == list(range(len(values))) and not re.search("[{}]", "".join(pieces[::3])):
                    return _formatted(pieces[::3], list(map(_shown, values, pieces[2::3])))
            case ast.BinOp(ast.Constant(str(text)), ast.Mod(), given):
                values = given.elts if isinstance(given, ast.Tuple) else [given]
                if len(pieces := re.split("%[sdi]", text)) == len(values) + 1 and "%" not in "".join(pieces):
                    return _formatted(pieces, list(map(_shown, values)))
        return node
