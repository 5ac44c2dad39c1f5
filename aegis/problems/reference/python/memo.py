"""Spells out `@cache`: a dict, a function that consults it, and the original under another name."""

import ast
import copy
from importlib.resources import files

from aegis.problems.reference.python.scopes import parameters
from aegis.problems.reference.python.source import Source
from aegis.problems.reference.types import Refusal

_CACHES = ("cache", "lru_cache")
_TEMPLATE = files(__package__).joinpath("memo.txt").read_text()


def spell_out_caches(source: Source) -> None:
    _Caches(source.entry).generic_visit(module := ast.Module(source.body, []))
    source.body = module.body


class _Caches(ast.NodeTransformer):
    def __init__(self, entry: ast.FunctionDef) -> None:
        self.entry = entry

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        arguments = node.args
        if arguments.vararg or arguments.kwarg or arguments.kwonlyargs or arguments.posonlyargs:
            raise Refusal("a function with *, / or ** among its parameters")
        for decorator in node.decorator_list:
            if (name := ast.unparse(decorator).partition("(")[0].removeprefix("library.")) not in _CACHES:
                raise Refusal(f"the decorator @{name}")
        cached, node.decorator_list = bool(node.decorator_list), []
        # The entry is called once.
        if not cached or node is self.entry:
            return node
        if not arguments.args:
            raise Refusal("a cached function with no parameters")
        listed = ", ".join(parameters(node))
        table, wrapper = ast.parse(_TEMPLATE.format(arguments=listed)).body
        renamed = {"TABLE": f"{node.name}.memo", "COMPUTE": f"{node.name}_uncached"}
        for name_node in (*ast.walk(table), *ast.walk(wrapper)):
            if isinstance(name_node, ast.Name):
                name_node.id = renamed.get(name_node.id, name_node.id)
        assert isinstance(wrapper, ast.FunctionDef)
        wrapper.name, wrapper.args, node.name = node.name, copy.deepcopy(arguments), renamed["COMPUTE"]
        return [table, node, wrapper]

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node.func:
            case ast.Attribute(ast.Name(name), "cache_clear"):
                node.func = ast.Attribute(ast.Name(f"{name}.memo", ast.Load()), "clear", ast.Load())
        return self.generic_visit(node)
