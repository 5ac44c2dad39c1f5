"""The typed Rust tree that lowering builds and the passes rewrite.

A variable's id is its name, a mark and a number. The mark says where it comes from: `#` the source, `$` an idiom
(it may be inlined), `%` the lowering (it fixes an order of evaluation, and stays).
"""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from aegis.problems.reference.types import BOOL, INT, NAT, NONE, SIZE, UNKNOWN, Type, is_copy

Op: TypeAlias = Literal[
    "var", "const", "number", "literal", "bytes", "binary", "unary", "cast", "if", "call", "method",
    "tuple", "vec", "repeat", "struct",
    "index", "field",
    "entry",  # the key (text "0") or value ("1") at a position of a dict
    "child",  # a link of a node, through the accessor named by the text
    "ref",
    "mut",  # the text is "function" for a call of the program's own, and "grow" if items are only added at the end
    "share",  # a second holder of a place's object: `ownership` makes it a move, a borrow or a clone
    "shallow",  # a new container whose items, of the type of the second argument, Python would not have copied
    "clone",
]  # fmt: skip
Mode: TypeAlias = Literal["value", "ref", "mut"]
PROJECTIONS = ("index", "field", "entry", "child")


@dataclass(frozen=True, slots=True)
class Expr:
    op: Op
    text: str
    args: tuple[Expr, ...]
    type: Type = field(compare=False)

    def typed(self, type_: Type) -> Expr:
        return Expr(self.op, self.text, self.args, type_)

    def over(self, *args: Expr) -> Expr:
        return Expr(self.op, self.text, args, self.type)


@dataclass(eq=False, slots=True)
class Stmt:
    """`assign` and `let` have a target and a value; `for` a counter and its bounds; `while` a body and a step."""

    kind: Literal["assign", "let", "do", "if", "while", "for", "break", "continue", "return"]
    exprs: list[Expr] = field(default_factory=list)
    blocks: list[list[Stmt]] = field(default_factory=list)
    label: int = 0
    """Names a loop, and the loop that a `break` leaves."""
    reverse: bool = False


Block: TypeAlias = list[Stmt]


@dataclass(eq=False)
class Function:
    id: str
    node: ast.FunctionDef
    parameters: list[str]
    captured: list[str] = field(default_factory=list)
    """The variables of enclosing scopes that it uses. They are passed after its parameters."""
    returns: Type = UNKNOWN
    body: Block = field(default_factory=list)
    modes: dict[str, Mode] = field(default_factory=dict)
    """The variables that hold references."""
    rebound: set[str] = field(default_factory=set)
    """The variables that it gives a new value."""


MISSING = Expr("literal", "?", (), UNKNOWN)
TRUE, FALSE = Expr("literal", "true", (), BOOL), Expr("literal", "false", (), BOOL)
PANIC = Expr("literal", "panic!()", (), NONE)
UNIT = Expr("literal", "()", (), NONE)
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
COMPARISONS = tuple(_OPPOSITE)


def var(id_: str, type_: Type) -> Expr:
    return Expr("var", id_, (), type_)


def base_name(id_: str) -> str:
    return re.split("[#$%]", id_)[0].rpartition(".")[2]


def number(value: int) -> Expr:
    return Expr("number", str(value), (), NAT if value >= 0 else INT)


def constant(expr: Expr) -> int | None:
    return constant(expr.args[0]) if expr.op == "const" else int(expr.text) if expr.op == "number" else None


def binary(op: str, left: Expr, right: Expr, type_: Type = BOOL) -> Expr:
    return Expr("binary", op, (left, right), type_)


def plus(expr: Expr, amount: int, type_: Type = INT) -> Expr:
    if expr.op == "number":
        return number(int(expr.text) + amount)
    if expr.op == "binary" and expr.text in "+-" and expr.args[1].op == "number":
        return plus(expr.args[0], int(expr.text + "1") * int(expr.args[1].text) + amount, type_)
    return binary("+" if amount > 0 else "-", expr, number(abs(amount)), type_) if amount else expr


def negation(expr: Expr) -> Expr:
    if expr in (TRUE, FALSE):
        return TRUE if expr == FALSE else FALSE
    if expr.op == "unary":
        return expr.args[0]
    if expr.op == "binary" and expr.text in _OPPOSITE:
        return Expr("binary", _OPPOSITE[expr.text], expr.args, BOOL)
    return Expr("unary", "!", (expr,), BOOL)


def cast(expr: Expr, type_: Type) -> Expr:
    return Expr("cast", "", (expr,), type_)


def method(name: str, type_: Type, *args: Expr) -> Expr:
    return Expr("method", name, args, type_)


def length(expr: Expr) -> Expr:
    return number(len(expr.text)) if expr.op == "bytes" else cast(method("len", SIZE, expr), NAT)


def size(expr: Expr) -> Expr:
    """A natural number as a `usize`."""
    if expr.op == "cast" and expr.args[0].type is SIZE:
        return expr.args[0]
    return expr.typed(SIZE) if expr.op == "number" else expr if expr.type is SIZE else cast(expr, SIZE)


def is_place(expr: Expr) -> bool:
    return expr.op == "var" or expr.op in PROJECTIONS


def root(expr: Expr) -> str:
    """The variable that a place is part of, or "" if it is part of a temporary value."""
    while expr.op in PROJECTIONS:
        expr = expr.args[0]
    return expr.text if expr.op == "var" else ""


def own(expr: Expr) -> Expr:
    return Expr("share", "", (expr,), expr.type) if is_place(expr) and not is_copy(expr.type) else expr


def shallow(copy: Expr, shared: Type) -> Expr:
    return Expr("shallow", "", (copy, Expr("literal", "", (), shared)), copy.type)


def ref(expr: Expr) -> Expr:
    return expr if is_copy(expr.type) else Expr("ref", "", (expr,), expr.type)


def subexpressions(expr: Expr) -> Iterator[Expr]:
    pending = [expr]
    while pending:
        yield (expr := pending.pop())
        pending += expr.args


def statements(block: Iterable[Stmt]) -> Iterator[Stmt]:
    for statement in block:
        yield statement
        for inner in statement.blocks:
            yield from statements(inner)


def blocks(block: Block) -> Iterator[Block]:
    """`block` and all within it, innermost first. The caller may edit each in place."""
    for statement in block:
        for inner in statement.blocks:
            yield from blocks(inner)
    yield block


def expressions(block: Iterable[Stmt]) -> Iterator[Expr]:
    return (part for statement in statements(block) for expr in statement.exprs for part in subexpressions(expr))


def mentions(*exprs: Expr) -> set[str]:
    return {part.text for expr in exprs for part in subexpressions(expr) if part.op == "var"}


def writes(*exprs: Expr) -> set[str]:
    return {root(part.args[0]) for expr in exprs for part in subexpressions(expr) if part.op == "mut"}


def targets(statement: Stmt) -> tuple[Expr, ...]:
    if statement.kind not in ("assign", "let", "for"):
        return ()
    return target.args if (target := statement.exprs[0]).op == "tuple" else (target,)


def reads(statement: Stmt) -> list[str]:
    """The variables that a statement reads, apart from its blocks, once for each time."""
    exprs = statement.exprs
    if assigned := targets(statement):
        exprs = [*(target for target in assigned if target.op != "var"), *exprs[1:]]
    return [part.text for expr in exprs for part in subexpressions(expr) if part.op == "var"]


def mentioned_in(block: Iterable[Stmt]) -> set[str]:
    return {part.text for part in expressions(block) if part.op == "var"}


def written_in(block: Iterable[Stmt]) -> set[str]:
    found: set[str] = set()
    for statement in statements(block):
        found.update(writes(*statement.exprs), map(root, targets(statement)))
    return found


def rewritten(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """Applies `change` from the leaves up."""
    return change(expr.over(*[rewritten(arg, change) for arg in expr.args]) if expr.args else expr)


def rewrite(block: Iterable[Stmt], change: Callable[[Expr], Expr]) -> None:
    for statement in statements(block):
        statement.exprs = [rewritten(expr, change) for expr in statement.exprs]


def substitute(block: Iterable[Stmt], id_: str, replacement: Expr) -> None:
    rewrite(block, lambda expr: replacement if expr.op == "var" and expr.text == id_ else expr)


def assign(target: Expr, value: Expr) -> Stmt:
    return Stmt("assign", [target, value])


def when(condition: Expr, then: Block, otherwise: Block | None = None) -> Stmt:
    return Stmt("if", [condition], [then, otherwise or []])


def is_loop(statement: Stmt) -> bool:
    return statement.kind in ("while", "for")


def leaves(block: Block) -> bool:
    """Whether control never reaches the end of the block."""
    if not block:
        return False
    last = block[-1]
    if last.kind == "while" and last.exprs[0] == TRUE:
        return not any(inner.kind == "break" and inner.label == last.label for inner in statements([last]))
    return all(map(leaves, last.blocks)) if last.kind == "if" else last.kind in ("break", "continue", "return")
