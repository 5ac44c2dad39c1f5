"""Gives every variable a unique id, splitting a name into the groups of assignments that reach a common use.

So a name that is reused for another purpose, or at another type, becomes several variables.
"""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import TypeAlias

from aegis.problems.reference.python.scopes import COMPREHENSIONS, bound, free, in_scope, names, parameters, repetitions
from aegis.problems.reference.python.source import Source
from aegis.problems.reference.tree import Function
from aegis.problems.reference.types import Refusal

Reaching: TypeAlias = dict[str, frozenset[Hashable]]
"""For each name, the assignments that may have given it its value."""


@dataclass
class Module:
    functions: dict[str, Function]
    entry: Function
    prelude: list[ast.stmt]
    """The module's own statements, which run at the start of the entry function."""
    classes: dict[str, tuple[str, ...]]
    stores: Counter[str]
    loads: Counter[str]
    read_once: set[str]
    """Variables that are read once for each time that they are assigned."""
    escaping: set[str]
    """Loop variables that are also assigned elsewhere, or read after their loop."""


@dataclass(eq=False)
class _Scope:
    parent: _Scope | None
    own: set[str]
    functions: set[str]
    captured: set[str]
    reaching: Reaching = field(default_factory=dict)
    exits: list[tuple[list[Reaching], list[Reaching]]] = field(default_factory=list)
    """For each open loop, the states at its `break`s and at its `continue`s."""


def _merge(*states: Reaching) -> Reaching:
    merged: Reaching = {}
    for state in states:
        for name, assignments in state.items():
            merged[name] = merged.get(name, frozenset()) | assignments
    return merged


class _Webs:
    def __init__(self) -> None:
        self.leader: dict[Hashable, Hashable] = {}
        self.group: dict[ast.Name | ast.arg | ast.FunctionDef, Hashable] = {}

    def find(self, item: Hashable) -> Hashable:
        while item in self.leader:
            item = self.leader[item]
        return item

    def unite(self, first: Hashable, others: Iterable[Hashable]) -> None:
        for other in others:
            if (a := self.find(first)) != (b := self.find(other)):
                self.leader[b] = a

    def scope(self, body: list[ast.stmt], arguments: list[ast.arg], parent: _Scope | None) -> None:
        nested = [node for node in in_scope(body) if isinstance(node, ast.FunctionDef)]
        functions = {node.name for node in nested}
        if len(functions) < len(nested):
            raise Refusal("a function that is defined twice")
        own = bound(body) | {argument.arg for argument in arguments}
        if parent:
            own = {name for name in own if not name.startswith("self.")}
        else:
            own.update(name for node in body if isinstance(node, ast.Global) for name in node.names)
            own.update(name for node in nested for name in free(node) if name.startswith("self."))
        scope = _Scope(parent, own, functions, own & set().union(*map(free, nested)) - functions)
        for argument in arguments:
            self.group[argument] = argument
            scope.reaching[argument.arg] = frozenset([argument])
        self.block(body, scope)
        if not parent:
            self.share_captured(scope)
        for node in nested:
            self.group[node] = (scope, node.name)
            self.scope(node.body, node.args.args, scope)

    def share_captured(self, scope: _Scope) -> None:
        """A nested function may run here, and read or assign what it captures."""
        for name in scope.captured:
            self.unite((scope, name), scope.reaching.get(name, ()))
            scope.reaching[name] = frozenset([(scope, name)])

    def block(self, body: list[ast.stmt], scope: _Scope) -> None:
        for node in body:
            self.statement(node, scope)

    def statement(self, node: ast.stmt, scope: _Scope) -> None:
        match node:
            case ast.FunctionDef():
                for default in node.args.defaults:
                    self.expression(default, scope, {})
            case ast.Assign(targets, value):
                for part in (value, *targets):
                    self.expression(part, scope, {})
            case ast.AugAssign(ast.Name() as target, _, value):
                self.expression(value, scope, {})
                self.name(target, scope, store=False)
            case ast.If(test, body, otherwise):
                self.expression(test, scope, {})
                before = dict(scope.reaching)
                self.block(body, scope)
                after, scope.reaching = scope.reaching, before
                self.block(otherwise, scope)
                scope.reaching = _merge(after, scope.reaching)
            case ast.For() | ast.While():
                self.loop(node, scope)
            case ast.Break() | ast.Continue():
                if not scope.exits:
                    raise Refusal("break or continue outside a loop")
                scope.exits[-1][isinstance(node, ast.Continue)].append(scope.reaching)
                scope.reaching = {}
            case _:
                self.expression(node, scope, {})
                if isinstance(node, ast.Return):
                    scope.reaching = {}

    def loop(self, node: ast.For | ast.While, scope: _Scope) -> None:
        if isinstance(node, ast.For):
            self.expression(node.iter, scope, {})
        scope.exits.append(([], []))
        head: Reaching | None = None
        while head != scope.reaching:
            head = dict(scope.reaching)
            self.expression(node.target if isinstance(node, ast.For) else node.test, scope, {})
            done = head if isinstance(node, ast.For) else dict(scope.reaching)
            self.block(node.body, scope)
            scope.reaching = _merge(head, scope.reaching, *scope.exits[-1][1])
        breaks, _ = scope.exits.pop()
        scope.reaching = dict(done)
        self.block(node.orelse, scope)
        scope.reaching = _merge(scope.reaching, *breaks)

    def expression(self, node: ast.AST, scope: _Scope, inner: dict[str, Hashable]) -> None:
        """`inner` has the variables of the comprehensions and lambdas around `node`."""
        if isinstance(node, ast.Name):
            if node.id in inner:
                self.group[node] = inner[node.id]
            else:
                self.name(node, scope, store=isinstance(node.ctx, ast.Store))
        elif isinstance(node, ast.Lambda):
            self.group.update({argument: argument for argument in node.args.args})
            self.expression(node.body, scope, inner | {argument.arg: argument for argument in node.args.args})
        elif isinstance(node, COMPREHENSIONS):
            for generator in node.generators:
                self.expression(generator.iter, scope, inner)
                inner = inner | {name: (generator, name) for name in names(generator.target)}
                for part in (generator.target, *generator.ifs):
                    self.expression(part, scope, inner)
            for part in (node.key, node.value) if isinstance(node, ast.DictComp) else (node.elt,):
                self.expression(part, scope, inner)
        elif isinstance(node, ast.NamedExpr):
            # It may sit in a branch that is skipped, so the earlier assignments still reach.
            self.expression(node.value, scope, inner)
            earlier = scope.reaching.get(node.target.id, frozenset())
            self.name(node.target, scope, store=True)
            scope.reaching = _merge(scope.reaching, {node.target.id: earlier})
        else:
            for child in (
                (node.test, node.body, node.orelse) if isinstance(node, ast.IfExp) else ast.iter_child_nodes(node)
            ):
                self.expression(child, scope, inner)

    def name(self, node: ast.Name, scope: _Scope, *, store: bool) -> None:
        owner: _Scope | None = scope
        while owner and node.id not in owner.own:
            owner = owner.parent
        if owner is None:
            return
        if owner is not scope or node.id in scope.functions:
            self.group[node] = (owner, node.id)
            if owner is scope:
                self.share_captured(scope)
        elif store:
            self.group[node] = node
            scope.reaching[node.id] = frozenset([node])
        else:
            self.group[node] = node
            self.unite(node, scope.reaching.get(node.id, ()))


def resolve(source: Source) -> Module:
    """Renames in place. A name that keeps no id belongs to Python's library."""
    module = ast.Module(source.body, [])
    webs = _Webs()
    webs.scope(source.body, [], None)
    numbers: dict[Hashable, int] = {}
    stores: Counter[str] = Counter()
    loads: Counter[str] = Counter()
    functions: dict[str, Function] = {}
    for node in ast.walk(module):
        if isinstance(node, ast.Name | ast.arg | ast.FunctionDef) and node in webs.group:
            suffix = f"#{numbers.setdefault(webs.find(webs.group[node]), len(numbers))}"
            if isinstance(node, ast.Name):
                node.id += suffix
                (stores if isinstance(node.ctx, ast.Store) else loads)[node.id] += 1
            elif isinstance(node, ast.arg):
                node.arg += suffix
                stores[node.arg] += 1
            else:
                node.name += suffix
                functions[node.name] = Function(node.name, node, [])
        elif isinstance(node, ast.Name):
            node.id = node.id.removeprefix("library.")
            if node.id == "rust":
                raise Refusal("the name rust")
    prelude = [node for node in source.body if not isinstance(node, ast.FunctionDef)]
    _capture(functions, functions[source.entry.name], prelude)
    escaping = {
        name
        for loop in ast.walk(module)
        if isinstance(loop, ast.For)
        for name in names(loop.target)
        if stores[name] > 1 or loads[name] > sum(names(node).count(name) for node in loop.body)
    }
    read_once = {name for name, scopes in repetitions(module).items() if loads[name] == 1 and len(scopes) == 1}
    entry = functions[source.entry.name]
    return Module(functions, entry, prelude, source.classes, stores, loads, read_once, escaping)


def _capture(functions: dict[str, Function], entry: Function, prelude: list[ast.stmt]) -> None:
    """Finds the outer variables that each function needs, for itself or for those that it calls."""
    used: dict[str, dict[str, None]] = {}
    owner: dict[str, str] = {}
    # Outer functions come first, and a variable belongs to the outermost that mentions it.
    for function in sorted(functions.values(), key=lambda function: function is not entry):
        function.parameters = parameters(function.node)
        nodes = list(in_scope([*prelude, *function.node.body] if function is entry else function.node.body))
        used[function.id] = {node.id: None for node in nodes if isinstance(node, ast.Name) and "#" in node.id}
        attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)}
        methods = [id_ for id_ in functions if not id_.startswith("self.") and "." in id_]
        used[function.id] |= {id_: None for id_ in methods if id_.partition(".")[2].partition("#")[0] in attributes}
        for name in (*function.parameters, *used[function.id]):
            owner.setdefault(name, entry.id if name.startswith("self.") else function.id)
    growing = True
    while growing:
        growing = False
        for function in functions.values():
            needed = [
                n for name in used[function.id] for n in (functions[name].captured if name in functions else [name])
            ]
            captured = [name for name in dict.fromkeys(function.captured + needed) if owner[name] != function.id]
            growing |= captured != function.captured
            function.captured = captured
