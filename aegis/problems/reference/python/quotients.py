"""Lets `/` stand in the entry function's result, where a quotient that is not whole could not be returned anyway."""

import ast
from collections import Counter

from aegis.problems.reference.python.scopes import in_scope
from aegis.problems.reference.python.variables import Module


def allow_whole_quotients(module: Module) -> None:
    if module.loads[module.entry.id]:
        return
    nodes = list(in_scope(module.entry.node.body))
    results: list[ast.Return | ast.Assign] = [node for node in nodes if isinstance(node, ast.Return)]
    returned = Counter(node.value.id for node in results if isinstance(node.value, ast.Name))
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)]) if returned[name] == module.loads[name]:
                results.append(node)
    for result in results:
        if isinstance(result.value, ast.BinOp) and isinstance(result.value.op, ast.Div):
            dividend = _call("precise", result.value.left)
            result.value = _call("exact_div", dividend, result.value.right)


def _call(helper: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Attribute(ast.Name("rust", ast.Load()), helper, ast.Load()), list(arguments), [])
