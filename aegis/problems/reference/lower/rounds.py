"""Lowers every function that the entry reaches, again and again, until the types stop widening.

An expression whose type is not known yet fails quietly and is tried again in the next round. What still fails in
the last round is the reason for refusing the reference.
"""

import ast
from collections.abc import Iterable

from aegis.problems.reference.library.idioms import expand, is_iterator, listed
from aegis.problems.reference.lower.context import Context
from aegis.problems.reference.lower.expressions import lower_condition, lower_expression
from aegis.problems.reference.lower.facts import Facts
from aegis.problems.reference.lower.places import store
from aegis.problems.reference.lower.statements import lower_statement
from aegis.problems.reference.passes.passing import choose_passing
from aegis.problems.reference.python.scopes import in_scope
from aegis.problems.reference.python.variables import Module
from aegis.problems.reference.tree import MISSING, PANIC, Expr, Function, Stmt, leaves
from aegis.problems.reference.types import (
    BOOL,
    CHAR,
    INT,
    NAT,
    NODES,
    NONE,
    UNKNOWN,
    Maybe,
    Pending,
    Refusal,
    Scalar,
    Type,
    fingerprint,
    is_a,
    required,
)

MAX_ROUNDS = 40
MAX_WORK = 100_000
"""How many expressions may be lowered, in all rounds together."""


class _Lowering(Context):
    work = 0

    def lenient(self, node: ast.expr) -> Expr:
        self.work += 1
        try:
            if self.work > MAX_WORK:
                raise Refusal("a program too large to infer types for")
            replacement = expand(self, node) or (listed(self, node) if is_iterator(node) else None)
            expr = self.lenient(replacement) if isinstance(replacement, ast.expr) else lower_expression(self, node)
            if expr.type is INT and self.facts.at_least(expr, 0):
                expr = expr.typed(NAT)
        except Refusal as failure:
            self.failures.append(failure)
            expr = MISSING
        self.seen[node] = expr.type
        return expr

    def condition(self, node: ast.expr) -> Expr:
        try:
            return lower_condition(self, node)
        except Refusal as failure:
            self.failures.append(failure)
            return MISSING.typed(BOOL)

    def statements(self, nodes: Iterable[ast.stmt]) -> None:
        for node in nodes:
            if leaves(self.block):
                return
            try:
                replacement = expand(self, node)
                lower_statement(self, ast.Expr(replacement) if isinstance(replacement, ast.expr) else node)
            except Refusal as failure:
                self.failures.append(failure)
                if isinstance(node, ast.Return):
                    self.emit(Stmt("return", [MISSING]))

    def store(self, target: ast.expr, value: Expr) -> None:
        store(self, target, value)


def lower_module(module: Module, parameters: list[Type], given: Facts, expected: Type) -> Context:
    cx = _Lowering(module, expected)
    entry = module.entry
    cx.types.update(zip(entry.parameters, parameters, strict=False))
    if isinstance(expected, Scalar | Maybe) and expected is not BOOL:
        # What looks like a list in a test may be a tuple or a node.
        entry.returns = expected if isinstance(required(expected), Scalar) else NONE
    is_recursive = module.loads[entry.id] > 0
    known: object = None
    for _ in range(MAX_ROUNDS):
        cx.failures, cx.seen = [], {}
        done: set[str] = set()
        while pending := [function for function in cx.called.values() if function.id not in done]:
            done.add(pending[0].id)
            _lower_function(cx, pending[0], given if pending[0] is entry and not is_recursive else Facts())
        _conform(entry.returns, expected)
        if known != (known := _knowledge(cx)):
            continue
        definite = [failure for failure in cx.failures if not isinstance(failure, Pending)]
        if definite or not _guess(cx):
            if cx.failures:
                raise (definite or cx.failures)[0]
            return cx
    raise Pending


def _lower_function(cx: Context, function: Function, facts: Facts) -> None:
    cx.function, cx.block, cx.facts = function, [], facts.copy()
    is_entry = function is cx.module.entry
    gives_values = any(isinstance(node, ast.Return) and node.value for node in in_scope(function.node.body))
    if not gives_values:
        function.returns = NONE
    cx.statements([*cx.module.prelude, *function.node.body] if is_entry else function.node.body)
    if is_entry and gives_values and not (isinstance(cx.expected, Maybe) or cx.expected in NODES):
        # No test expects None, so the result is no Option.
        cx.emit(*[] if leaves(cx.block) else [Stmt("return", [PANIC])])
    else:
        cx.statements([ast.Return(None)])
    function.body = cx.block
    choose_passing(function, cx.called.values(), cx.types, is_entry)


def _conform(returned: Type, expected: Type) -> None:
    """Where the tests expect a wider kind of item than the program makes, the program's type follows."""
    if is_a(returned, "list") and is_a(expected, "list"):
        if returned.items[0] in (UNKNOWN, BOOL, CHAR):
            returned.widen(0, expected.items[0])
        _conform(returned.items[0], expected.items[0])


def _knowledge(cx: Context) -> object:
    types = [*cx.types.values(), *cx.shapes.values(), *(function.returns for function in cx.called.values())]
    passing = [dict(function.modes) for function in cx.called.values()]
    return list(map(fingerprint, types)), passing, len(cx.constants), sum(map(len, cx.loop_writes.values()))


def _guess(cx: Context) -> bool:
    """Containers that never receive an item may as well hold integers."""
    holes = [(shape, at) for shape in cx.shapes.values() for at, item in enumerate(shape.items) if item is UNKNOWN]
    for shape, position in holes:
        shape.widen(position, NAT)
    return bool(holes)
