"""Finds the entry function of a reference, and keeps the part of the module that it depends on."""

import ast
import warnings
from dataclasses import dataclass

from aegis.problems.names import snake_case
from aegis.problems.reference.python.classes import without_classes
from aegis.problems.reference.python.plain import plain
from aegis.problems.reference.python.scopes import bound, free
from aegis.problems.reference.types import Refusal

MAX_CHARACTERS = 100_000
MAX_NODES = 8000
MAX_DEPTH = 100
MAX_LOOP_DEPTH = 8
TOO_DEEP = "code or data that is nested too deeply"

_BUILT_IN = ("inf", "ListNode", "TreeNode")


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
            module = ast.parse(text)
    except (SyntaxError, ValueError) as error:
        raise Refusal(f"invalid Python: {error}") from None
    except (RecursionError, MemoryError):
        raise Refusal(TOO_DEEP) from None
    _check_size(module)
    return module


def _check_size(module: ast.Module) -> None:
    nodes: list[tuple[ast.AST, int, int]] = [(module, 0, 0)]
    for node, depth, loops in nodes:
        if depth > MAX_DEPTH or loops > MAX_LOOP_DEPTH:
            raise Refusal(TOO_DEEP)
        if len(nodes) > MAX_NODES:
            raise Refusal(f"more than {MAX_NODES} syntax nodes")
        nodes += [
            (child, depth + 1, loops + isinstance(child, ast.For | ast.While)) for child in ast.iter_child_nodes(node)
        ]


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
    module = plain(parse(text))
    function, _ = find_entry(module, entry)
    body, classes = without_classes([node for node in module.body if not _is_built_in(node)])
    return Source(_needed(body, function), function, classes)


def _is_built_in(node: ast.stmt) -> bool:
    if isinstance(node, ast.FunctionDef):
        # The recipe for what Python 3.10 added to itertools.
        return node.name == "pairwise" and {"tee", "next", "zip"} <= {n.removeprefix("library.") for n in free(node)}
    return isinstance(node, ast.ClassDef) and node.name in _BUILT_IN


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
