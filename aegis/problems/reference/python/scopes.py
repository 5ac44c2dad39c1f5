"""Which names a piece of Python binds, and which it takes from outside."""

import ast
from collections.abc import Iterable, Iterator

COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def parameters(function: ast.FunctionDef | ast.Lambda) -> list[str]:
    return [argument.arg for argument in function.args.args]


def names(node: ast.AST) -> list[str]:
    return [inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)]


def in_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """Walks without entering nested functions or the targets of comprehensions."""
    for node in nodes:
        yield node
        if isinstance(node, ast.comprehension):
            yield from in_scope([node.iter, *node.ifs])
        elif not isinstance(node, ast.FunctionDef):
            yield from in_scope(ast.iter_child_nodes(node))


def bound(body: Iterable[ast.AST]) -> set[str]:
    found: set[str] = set()
    outer: set[str] = set()
    for node in in_scope(body):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            found.add(node.id)
        elif isinstance(node, ast.FunctionDef):
            found.add(node.name)
        elif isinstance(node, ast.Nonlocal | ast.Global):
            outer.update(node.names)
    return found - outer


def free(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id}
    found = {name for child in ast.iter_child_nodes(node) for name in free(child)}
    if isinstance(node, ast.FunctionDef):
        return found - {name for name in bound(node.body) if not name.startswith("self.")} - set(parameters(node))
    if isinstance(node, ast.Lambda):
        return found - set(parameters(node))
    if isinstance(node, COMPREHENSIONS):
        own = {name for generator in node.generators for name in names(generator.target)}
        return found - own | free(node.generators[0].iter)
    return found


def repetitions(module: ast.Module) -> dict[str, set[ast.AST]]:
    """For each name, the innermost loop, comprehension or function that repeats each mention of it."""
    found: dict[str, set[ast.AST]] = {}
    first_evaluated: dict[ast.AST, ast.AST] = {}
    pending: list[tuple[ast.AST, ast.AST]] = [(module, module)]
    while pending:
        node, around = pending.pop()
        around = first_evaluated.get(node, around)
        if isinstance(node, ast.Name):
            found.setdefault(node.id, set()).add(around)
        if isinstance(node, (ast.For, *COMPREHENSIONS)):
            first_evaluated[node.iter if isinstance(node, ast.For) else node.generators[0].iter] = around
        repeats = isinstance(node, (ast.For, ast.While, ast.FunctionDef, ast.Lambda, *COMPREHENSIONS))
        pending += [(child, node if repeats else around) for child in ast.iter_child_nodes(node)]
    return found
