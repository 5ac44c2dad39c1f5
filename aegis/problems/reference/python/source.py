"""Finds the entry function of a reference, and keeps the part of the module that it depends on.

Methods become functions named `Class.method`, and the attributes of `Solution` become module variables.
"""

import ast
import warnings
from dataclasses import dataclass

from aegis.problems.names import snake_case
from aegis.problems.reference.python.scopes import bound, free
from aegis.problems.reference.types import Refusal

MAX_CHARACTERS = 100_000

_BUILT_IN = ("inf", "ListNode", "TreeNode")
_USUAL_MODULES = ("math", "collections", "heapq", "bisect", "itertools", "functools", "operator", "string", "sys")


@dataclass
class Source:
    body: list[ast.stmt]
    entry: ast.FunctionDef
    classes: dict[str, tuple[str, ...]]
    """The fields of each class other than `Solution`."""


def parse(text: str) -> ast.Module:
    if len(text) > MAX_CHARACTERS:
        raise Refusal(f"more than {MAX_CHARACTERS} characters")
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError) as error:
        raise Refusal(f"invalid Python: {error}") from None


def find_entry(module: ast.Module, entry: str) -> tuple[ast.FunctionDef, bool]:
    """The function that `entry` names, and whether it is a method of `Solution`."""
    methods = [
        m for node in module.body if isinstance(node, ast.ClassDef) and node.name == "Solution" for m in node.body
    ]
    for spelling in (snake_case, lambda name: name.replace("_", "").lower()):
        for candidates in (methods, module.body):
            for node in reversed(candidates):
                if isinstance(node, ast.FunctionDef) and spelling(node.name) == spelling(entry):
                    return node, candidates is methods
    raise Refusal(f"no function or method of Solution named {entry}")


def read_source(text: str, entry: str) -> Source:
    module = parse(text)
    function, _ = find_entry(module, entry)
    body: list[ast.stmt] = []
    classes: dict[str, ast.ClassDef] = {}
    for node in module.body:
        if isinstance(node, ast.FunctionDef) and node.name == "pairwise" and {"tee", "next", "zip"} <= free(node):
            continue  # The recipe for what Python 3.10 added to itertools.
        if not isinstance(node, ast.ClassDef):
            body.append(node)
        elif node.name == "Solution":
            body += _members(node)
        elif node.name not in _BUILT_IN:
            classes[node.name] = node
    fields = {name: _fields(node) for name, node in classes.items()}
    body += [method for name, node in classes.items() for method in _methods(node, fields[name])]
    plain = _Plain(module)
    kept = _needed([plain.visit(node) for node in body], function)
    return Source(kept, function, fields)


def _members(solution: ast.ClassDef) -> list[ast.stmt]:
    found: list[ast.stmt] = []
    for node in solution.body:
        match node:
            case ast.FunctionDef(name="__init__"):
                found += map(_Attributes("self").visit, node.body)
            case ast.FunctionDef():
                static = [d for d in node.decorator_list if ast.unparse(d) == "staticmethod"]
                node.decorator_list = [d for d in node.decorator_list if d not in static]
                node.args.args = node.args.args if static else node.args.args[1:]
                node.name = f"self.{node.name}"
                found.append(_Attributes("self", "Solution").visit(node))
            case ast.Assign([ast.Name() as target]):
                target.id = f"self.{target.id}"
                found.append(node)
    assigned = {name for node in found for name in free(node) if name.startswith("self.")} - bound(found)
    return [ast.Global(sorted(assigned)), *found]


def _fields(class_: ast.ClassDef) -> tuple[str, ...]:
    found = {
        node.attr: None
        for node in ast.walk(class_)
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self"
    }
    return tuple(found)


def _methods(class_: ast.ClassDef, fields: tuple[str, ...]) -> list[ast.stmt]:
    """The constructor is named after the class. It sets a variable for each field, then builds the object."""
    found: list[ast.stmt] = []
    for node in class_.body:
        if not isinstance(node, ast.FunctionDef):
            continue
        if node.name == "__init__":
            node = _Attributes("self", prefix="new.").visit(node)
            node.name, node.args.args = class_.name, node.args.args[1:]
            values: list[ast.expr] = [ast.Name(f"new.{field}", ast.Load()) for field in fields]
            node.body.append(ast.Return(ast.Call(ast.Name(f"object.{class_.name}", ast.Load()), values, [])))
        else:
            node.name = f"{class_.name}.{node.name}"
            if node.decorator_list and ast.unparse(node.decorator_list[0]) == "staticmethod":
                node.decorator_list.pop(0)
                node.args.args.insert(0, ast.arg("self"))
        found.append(node)
    return found


def _needed(body: list[ast.stmt], entry: ast.FunctionDef) -> list[ast.stmt]:
    variables = bound(node for node in body if not isinstance(node, ast.FunctionDef))
    latest = {node.name: node for node in body if isinstance(node, ast.FunctionDef)}
    kept: set[ast.stmt] = {entry}
    wanted = free(entry)
    while True:
        called = {node.attr for function in kept for node in ast.walk(function) if isinstance(node, ast.Attribute)}
        new = {node for name, node in latest.items() if name in wanted} | {
            node
            for name, node in latest.items()
            if name.partition(".")[0] in wanted and name.partition(".")[2] in called
        }
        changing = wanted & variables - set(_BUILT_IN)
        others = {
            node
            for node in body
            if not isinstance(node, ast.FunctionDef)
            and (bound([node]) & changing or (free(node) & changing and not free(node) & {entry.name, "Solution"}))
        }
        if not (added := (new | others) - kept):
            return [node for node in body if node in kept or isinstance(node, ast.Global)]
        kept |= added
        wanted.update(*map(free, added))


class _Attributes(ast.NodeTransformer):
    """Turns `self.x` into a variable."""

    def __init__(self, *owners: str, prefix: str = "self.") -> None:
        self.owners, self.prefix = owners, prefix

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if isinstance(node.value, ast.Name) and node.value.id in self.owners:
            return ast.Name(self.prefix + node.attr, node.ctx)
        return self.generic_visit(node)


class _Plain(ast.NodeTransformer):
    """Removes module prefixes, annotations of variables, and statements that do nothing to the result."""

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
