"""The state of lowering: what inference has learnt so far, and the block that is being written."""

from __future__ import annotations

import ast
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable
from itertools import count
from typing import NamedTuple, TypeVar

from aegis.problems.reference.library.instances import Instances
from aegis.problems.reference.lower.facts import Facts
from aegis.problems.reference.python.variables import Module
from aegis.problems.reference.tree import (
    PROJECTIONS,
    Block,
    Expr,
    Stmt,
    assign,
    is_place,
    mentioned_in,
    mentions,
    own,
    root,
    subexpressions,
    var,
    writes,
    written_in,
)
from aegis.problems.reference.types import STR, UNKNOWN, Kind, Layout, Pending, Refusal, Shape, Type, is_copy, layouts

T = TypeVar("T")
Node = TypeVar("Node", bound=ast.AST)


class OpenLoop(NamedTuple):
    label: int
    finished: Expr | None
    """The flag that a `break` clears, if the loop has an `else`."""


class Context(ABC):
    def __init__(self, module: Module, expected: Type) -> None:
        self.module = module
        self.expected = expected
        """The type of the results that the tests expect."""
        self.helpers = Instances()

        # These grow from round to round, until they are stable.
        self.types: dict[str, Type] = {}
        self.shapes: dict[Hashable, Shape] = {}
        self.constants: dict[str, Expr] = {}
        self.loop_writes: dict[ast.AST, set[str]] = {}
        self.called = {module.entry.id: module.entry}
        self.expansions: dict[Hashable, ast.AST] = {}

        self.function = module.entry
        self.block: Block = []
        self.facts = Facts()
        self.loops: list[OpenLoop] = []
        self.failures: list[Refusal] = []
        self.seen: dict[ast.AST, Type] = {}
        self.numbers = count(1)

    @abstractmethod
    def lenient(self, node: ast.expr) -> Expr:
        """Lowers an expression. A failure is recorded, and gives a value of unknown type."""

    @abstractmethod
    def condition(self, node: ast.expr) -> Expr:
        """Lowers an expression for its truth."""

    @abstractmethod
    def statements(self, nodes: Iterable[ast.stmt]) -> None: ...

    @abstractmethod
    def store(self, target: ast.expr, value: Expr) -> None: ...

    def value(self, node: ast.expr) -> Expr:
        if (expr := self.lenient(node)).type is UNKNOWN:
            raise Pending
        return expr

    def type_of(self, node: ast.expr) -> Type:
        """The type that `node` has in this round. It writes no code."""
        if node not in self.seen:
            facts = self.facts.copy()
            self.nested(lambda: self.lenient(node))
            self.facts = facts
        if self.seen[node] is UNKNOWN:
            raise Pending
        return self.seen[node]

    def emit(self, *statements: Stmt) -> None:
        self.block += statements
        self.forget(written_in(statements))

    def reach(self, variables: Collection[str]) -> set[str | Layout]:
        """The variables, and the classes of their containers, which stand for whatever may be an alias."""
        return {*variables, *(layout for name in variables for layout in layouts(self.types.get(name, UNKNOWN)))}

    def forget(self, variables: set[str]) -> None:
        self.facts.forget(self.reach(variables))

    def nested(self, lower: Callable[[], T]) -> tuple[Block, T]:
        outer, self.block = self.block, []
        try:
            result = lower()
            return self.block, result
        finally:
            self.block = outer

    def once(self, key: Hashable, build: Callable[[], Node]) -> Node:
        """The same Python in every round, so that what is inferred about it is kept."""
        if key not in self.expansions:
            self.expansions[key] = build()
        return self.expansions[key]  # type: ignore[return-value]

    def shape(self, key: Hashable, kind: Kind, size: int = 1, name: str = "") -> Shape:
        """The type of the containers that one place in the source makes."""
        if (key := (key, kind, size)) not in self.shapes:
            self.shapes[key] = Shape(kind, [UNKNOWN] * size, name)
        return self.shapes[key]

    def temporary(self, name: str, type_: Type) -> Expr:
        return var(f"{name}%{next(self.numbers)}", type_)

    def bind(self, name: str, expr: Expr) -> Expr:
        held = self.temporary(name, expr.type)
        self.emit(assign(held, own(expr)))
        return held

    def simple(self, name: str, expr: Expr) -> Expr:
        """The same value, in a form that may be evaluated any number of times."""
        costly = any(part.op in ("call", "mut", "if", "vec", "repeat") for part in subexpressions(expr))
        if is_place(expr) and root(expr) and not is_copy(expr.type):
            return self.pinned(expr, writes) if writes(expr) else expr
        return self.bind(name, expr) if costly else expr

    def pinned(self, place: Expr, unstable: Callable[[Expr], object]) -> Expr:
        """The same place, with its `unstable` indices evaluated now."""
        if place.op not in PROJECTIONS:
            return place
        inner = self.pinned(place.args[0], unstable)
        return place.over(inner, *[self.bind("at", index) if unstable(index) else index for index in place.args[1:]])

    def writable(self, place: Expr) -> Expr:
        """Rust cannot read a container to compute an index at which it is being changed."""
        return self.pinned(place, lambda index: root(place) in mentions(index))

    def mutable(self, place: Expr, by: str = "") -> Expr:
        self.forget({root(place)})
        return Expr("mut", by, (self.writable(place),), place.type)

    def values(self, *nodes: ast.expr, in_order: bool = False) -> list[Expr]:
        exprs = self.sequence([self.nested(lambda node=node: self.lenient(node)) for node in nodes], in_order)  # type: ignore[misc]
        if any(expr.type is UNKNOWN for expr in exprs):
            raise Pending
        return exprs

    def sequence(self, parts: list[tuple[Block, Expr]], in_order: bool = False) -> list[Expr]:
        """Emits operands so that their effects come in Python's order, whatever the caller does with them.

        `in_order` promises that the caller evaluates each once, from left to right.
        """
        changed = [written_in(block) | writes(expr) for block, expr in parts]
        inline = in_order and not any(block for block, _ in parts[1:]) and all(is_copy(e.type) for _, e in parts)
        if inline or len(parts) == 1 or not any(changed):
            self.block += [statement for block, _ in parts for statement in block]
            return [expr for _, expr in parts]
        used = [mentioned_in(block) | mentions(expr) for block, expr in parts]
        found = []
        for position, (block, expr) in enumerate(parts):
            self.block += block
            later = set().union(*changed[position + 1 :])
            others = set().union(*used[:position], *used[position + 1 :])
            if self.reach(writes(expr)) & self.reach(others) or self.reach(mentions(expr)) & self.reach(later):
                by_reference = is_place(expr) and root(expr) and not is_copy(expr.type) and expr.type is not STR
                expr = self.pinned(expr, mentions) if by_reference else self.bind("value", expr)
            found.append(expr)
        return found
