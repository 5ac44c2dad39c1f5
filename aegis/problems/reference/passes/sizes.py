"""Makes a variable a `usize` where it is never negative and that saves casts."""

from aegis.problems.reference.passes.passing import assignments
from aegis.problems.reference.tree import (
    COMPARISONS,
    Expr,
    Function,
    Stmt,
    cast,
    expressions,
    rewritten,
    statements,
    subexpressions,
    targets,
)
from aegis.problems.reference.types import NAT, SIZE, Type

MAX_LITERAL = 2**32


def choose_sizes(function: Function, types: dict[str, Type]) -> None:
    every = list(statements(function.body))
    fixed = {*function.parameters, *function.captured}
    fixed.update(part.args[0].text for part in expressions(function.body) if part.op == "mut")
    fixed.update(to.text for statement in every if len(targets(statement)) > 1 for to in targets(statement))
    candidates = [to.text for to, _ in assignments(function.body) if types.get(to.text, to.type) is NAT]
    # A loop's upper bound may be negative although its counter never is.
    fixed.update(s.exprs[0].text for s in every if targets(s) and any(value.type is not NAT for value in s.exprs[1:]))
    chosen = set(candidates) - fixed
    cost = _casts(every, chosen)
    for name in [*reversed(dict.fromkeys(candidates))] * 2:
        if name in chosen and (other := _casts(every, chosen - {name})) <= cost:
            chosen, cost = chosen - {name}, other
    if chosen and _casts(every, set()) <= cost:
        chosen = set()
    for statement in every:
        statement.exprs = _converted(statement, chosen)


def _casts(every: list[Stmt], chosen: set[str]) -> int:
    converted = (expr for statement in every for expr in _converted(statement, chosen))
    return sum(part.op == "cast" for expr in converted for part in subexpressions(expr))


def _as_size(expr: Expr, chosen: set[str], *, grows: bool, natural: bool = False) -> Expr | None:
    """The same number computed in `usize`. Unless it `grows` only into an index or a comparison, it must not be
    able to pass `i64::MAX`, where a later cast would wrap.
    """
    if expr.type is SIZE or (expr.op == "var" and expr.text in chosen):
        return expr.typed(SIZE)
    if expr.op == "number":
        return expr.typed(SIZE) if 0 <= int(expr.text) < MAX_LITERAL else None
    if expr.op == "cast":
        return expr.args[0] if expr.args[0].type is SIZE else None
    small = any(arg.op == "number" for arg in expr.args)
    allowed = {"+": grows or small, "*": grows, "-": natural or expr.type is NAT}
    if expr.op in ("binary", "call") and allowed.get(expr.text, expr.text in ("/", "%", ">>", "min", "max")):
        shrinks = expr.text in ("/", ">>") and small and expr.args[0].text == "+"
        parts = [_as_size(arg, chosen, grows=grows or shrinks or expr.text == "%") for arg in expr.args]
        return expr.over(*filter(None, parts)).typed(SIZE) if all(parts) else None
    return None


def _converted(statement: Stmt, chosen: set[str]) -> list[Expr]:
    def change(expr: Expr) -> Expr:
        if expr.op == "var" and expr.text in chosen:
            return cast(expr.typed(SIZE), NAT)
        if expr.op == "cast" and expr.type is SIZE:
            return _as_size(expr.args[0], chosen, grows=True, natural=True) or expr
        if expr.op == "binary" and expr.text == ">>" and expr.args[1].op == "cast":
            return expr.over(expr.args[0], _as_size(expr.args[1], chosen, grows=True) or expr.args[1])
        if expr.op == "binary" and expr.text in COMPARISONS:
            sides = [_as_size(side, chosen, grows=True) for side in expr.args]
            return expr.over(*filter(None, sides)) if all(sides) else expr
        return expr

    exprs = [rewritten(expr, change) for expr in statement.exprs]
    if any(to.op == "var" and to.text in chosen for to in targets(statement)):
        return [_as_size(expr, chosen, grows=False) or cast(expr, SIZE) for expr in exprs]
    return exprs
