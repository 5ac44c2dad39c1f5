"""Turns methods into functions named `Class.method`, and the attributes of `Solution` into module variables."""

import ast
import copy

from aegis.problems.reference.python.scopes import bound, free


def without_classes(module: list[ast.stmt]) -> tuple[list[ast.stmt], dict[str, tuple[str, ...]]]:
    """Also gives the fields of each class other than `Solution`."""
    body: list[ast.stmt] = []
    classes: dict[str, tuple[str, ...]] = {}
    for node in module:
        if not isinstance(node, ast.ClassDef):
            body.append(node)
        elif node.name == "Solution":
            body += _members(node)
        else:
            classes[node.name] = _fields(node)
            body += _methods(node, classes[node.name])
    static = {node.name for node in body if isinstance(node, ast.FunctionDef) and _was_static(node)}
    return [_Static(static).visit(node) for node in body], classes


def _members(solution: ast.ClassDef) -> list[ast.stmt]:
    found: list[ast.stmt] = []
    for node in solution.body:
        match node:
            case ast.FunctionDef(name="__init__"):
                found += map(_Attributes("self").visit, node.body)
            case ast.FunctionDef():
                node.args.args = node.args.args if _was_static(node) else node.args.args[1:]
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
    """The constructor is named after the class."""
    found: list[ast.stmt] = []
    methods = [node for node in class_.body if isinstance(node, ast.FunctionDef)]
    if class_.bases or any(
        node.name.startswith("__") and node.name not in ("__init__", "__repr__", "__str__") for node in methods
    ):
        return []  # Its constructor is then an unknown name.
    for node in methods:
        if node.name == "__init__":
            node.name, node.args.args = class_.name, node.args.args[1:]
            node.body = _constructor(node.body, class_.name, fields)
        else:
            node.name = f"{class_.name}.{node.name}"
        found.append(node)
    return found


def _constructor(body: list[ast.stmt], name: str, fields: tuple[str, ...]) -> list[ast.stmt]:
    """Sets a variable for each field, and builds the object as soon as a method needs it."""

    def needs_object(node: ast.stmt) -> bool:
        return "self" in free(_Attributes("self", prefix="new.", only=fields).visit(copy.deepcopy(node)))

    split = next((at for at, node in enumerate(body) if needs_object(node)), len(body))
    values: list[ast.expr] = [ast.Name(f"new.{field}", ast.Load()) for field in fields]
    built = ast.Call(ast.Name(f"object.{name}", ast.Load()), values, [])
    setup = [_Attributes("self", prefix="new.").visit(node) for node in body[:split]]
    if split == len(body):
        return [*setup, ast.Return(built)]
    return [
        *setup,
        ast.Assign([ast.Name("self", ast.Store())], built),
        *body[split:],
        ast.Return(ast.Name("self", ast.Load())),
    ]


def _was_static(method: ast.FunctionDef) -> bool:
    """Removes the decorator."""
    decorators = method.decorator_list
    method.decorator_list = [decorator for decorator in decorators if ast.unparse(decorator) != "staticmethod"]
    return method.decorator_list != decorators


class _Attributes(ast.NodeTransformer):
    """Turns `self.x` into a variable."""

    def __init__(self, *owners: str, prefix: str = "self.", only: tuple[str, ...] | None = None) -> None:
        self.owners, self.prefix, self.only = owners, prefix, only

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        if (
            isinstance(node.value, ast.Name)
            and node.value.id in self.owners
            and node.attr in (self.only or [node.attr])
        ):
            return ast.Name(self.prefix + node.attr, node.ctx)
        return self.generic_visit(node)


class _Static(ast.NodeTransformer):
    """Turns a static method into the function of its full name."""

    def __init__(self, static: set[str]) -> None:
        self.static, self.within = static, ""

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.within = self.within or node.name.partition(".")[0]
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        owner = node.value.id if isinstance(node.value, ast.Name) else ""
        name = f"{self.within if owner == 'self' else owner}.{node.attr}"
        return ast.Name(name, ast.Load()) if name in self.static else self.generic_visit(node)
