"""Removes module prefixes, annotations of variables, and statements that do nothing to the result."""

import ast

_USUAL_MODULES = ("math", "collections", "heapq", "bisect", "itertools", "functools", "operator", "string", "sys")


def plain(module: ast.Module) -> ast.Module:
    _Plain(module).visit(module)
    return module


class _Plain(ast.NodeTransformer):
    def __init__(self, module: ast.Module) -> None:
        self.modules, self.aliases = set(_USUAL_MODULES), {}
        for node in ast.walk(module):
            if isinstance(node, ast.Import):
                self.modules.update(alias.asname or alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                self.aliases.update({alias.asname: alias.name for alias in node.names if alias.asname})
        self.modules -= {node.arg for node in ast.walk(module) if isinstance(node, ast.arg)}
        self.modules -= {n.id for n in ast.walk(module) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Name(self.aliases.get(node.id, node.id), node.ctx)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.value, ast.Name) and node.value.id in self.modules:
            return ast.Name(f"library.{node.attr}", ast.Load())
        return self.generic_visit(node)

    def visit_Import(self, node: ast.AST) -> ast.AST:
        return ast.Pass()

    visit_ImportFrom = visit_Import

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        return self.visit_Assign(ast.Assign([node.target], node.value)) if node.value else ast.Pass()

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        match node:
            case ast.Assign([ast.Name(name)], ast.Lambda(arguments, result)):
                function = ast.parse("def f(): pass").body[0]
                assert isinstance(function, ast.FunctionDef)
                function.name, function.args, function.body = name, arguments, [ast.Return(result)]
                return self.generic_visit(function)
        return self.generic_visit(node)

    def visit_Expr(self, node: ast.Expr) -> ast.AST:
        match node.value:
            case ast.Constant() | ast.Call(ast.Name("setrecursionlimit") | ast.Attribute(attr="setrecursionlimit")):
                return ast.Pass()
            case ast.Call(ast.Name("print"), arguments):
                effects = [
                    argument for argument in arguments if any(isinstance(n, ast.Call) for n in ast.walk(argument))
                ]
                return self.generic_visit(ast.Expr(ast.Tuple(effects, ast.Load()))) if effects else ast.Pass()
        return self.generic_visit(node)
