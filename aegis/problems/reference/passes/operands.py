"""Names the operands that the borrow checker or Aeneas cannot take in place."""

from collections.abc import Callable
from itertools import count

from aegis.problems.reference.tree import (
    PROJECTIONS,
    Block,
    Expr,
    Function,
    Stmt,
    assign,
    blocks,
    mentions,
    root,
    var,
    writes,
)

_COMPOUND = ("+", "-", "*", "/", "%", "&", "|", "^", ">>")


def is_compound(statement: Stmt) -> bool:
    """Whether an assignment can be written as `target op= value`, where Rust evaluates the value first."""
    target, value = statement.exprs
    simple = value.op == "binary" and value.text in _COMPOUND and value.args[0] == target
    return simple and root(target) not in writes(value) and (target.op == "var" or value.text in "+-*")


def name_operands(function: Function) -> None:
    numbers = count()
    before: Block = []

    def bind(name: str, expr: Expr) -> Expr:
        before.append(assign(held := var(f"{name}%operand{next(numbers)}", expr.type), expr))
        return held

    for block in blocks(function.body):
        for statement in list(block):
            if statement.kind in ("do", "assign"):
                _name_in(statement, bind)
                block[block.index(statement) : block.index(statement)] = before
                before.clear()


def _name_in(statement: Stmt, bind: Callable[[str, Expr], Expr]) -> None:
    # An alias that became a path, such as `row` that became `grid[i]`, borrows more than it did.
    value = statement.exprs[-1]
    if value.op in ("call", "method") and value.args and value.args[0].op == "mut" and value.args[0].args[0].args:
        changed, *others = value.args
        clashes = [root(changed.args[0]) in mentions(arg) and arg.op not in ("ref", "mut") for arg in others]
        others = [bind("value", arg) if clash else arg for arg, clash in zip(others, clashes, strict=True)]
        statement.exprs[-1] = value = value.over(changed, *others)
    if statement.kind == "do" or (target := statement.exprs[0]).op not in PROJECTIONS:
        return
    # Aeneas fails on an operator whose result goes straight into a `Vec`.
    is_operator = value.op in ("binary", "unary", "if") and target.op != "field" and not is_compound(statement)
    if is_operator or _reads_itself(target):
        value = bind("value", value.typed(target.type)) if value.args else value
        statement.exprs = [_with_named_indices(target, bind), value]


def _reads_itself(place: Expr) -> bool:
    return place.op in PROJECTIONS and (root(place) in mentions(*place.args[1:]) or _reads_itself(place.args[0]))


def _with_named_indices(place: Expr, bind: Callable[[str, Expr], Expr]) -> Expr:
    if not _reads_itself(place):
        return place
    return place.over(_with_named_indices(place.args[0], bind), *[bind("at", index) for index in place.args[1:]])
