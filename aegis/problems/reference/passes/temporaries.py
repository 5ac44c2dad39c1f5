"""Removes the variables that idioms introduce where the code reads as well without them, and those never read."""

from collections import Counter

from aegis.problems.reference.tree import (
    Block,
    Expr,
    Function,
    Stmt,
    blocks,
    expressions,
    is_place,
    mentioned_in,
    mentions,
    reads,
    rewritten,
    statements,
    subexpressions,
    substitute,
    writes,
)
from aegis.problems.reference.types import rust_type


def remove_temporaries(function: Function) -> None:
    while _drop_unread(function):
        pass
    counts = _counts(function.body)
    for block in blocks(function.body):
        position = 1
        while position < len(block):
            if _inline(block, position, counts):
                position = max(position - 1, 1)
            elif not _coalesce(block, position, counts):
                position += 1


def _counts(block: Block) -> Counter[str]:
    return Counter(part.text for part in expressions(block) if part.op == "var")


def _drop_unread(function: Function) -> bool:
    read = {name for statement in statements(function.body) for name in reads(statement)} | set(function.captured)
    dropped = False
    for block in blocks(function.body):
        for statement in list(block):
            if statement.kind == "assign" and statement.exprs[0].op == "var" and statement.exprs[0].text not in read:
                dropped = True
                if writes(statement.exprs[1]):
                    statement.kind, statement.exprs = "do", statement.exprs[1:]
                else:
                    block.remove(statement)
    return dropped


def _always_evaluated(expr: Expr, name: str) -> bool:
    strict = expr.args[:1] if expr.op == "if" or expr.text in ("&&", "||") else expr.args
    return expr.text == name or any(_always_evaluated(arg, name) for arg in strict)


def _inline(block: Block, position: int, counts: Counter[str]) -> bool:
    """`t = value`, then a single use in the next statement."""
    first, user = block[position - 1 : position + 1]
    if first.kind != "assign" or user.kind in ("while", "for"):
        return False
    target, value = first.exprs
    name = target.text
    if target.op != "var" or "$" not in name or counts[name] != 2 or name not in reads(user):
        return False
    changed = writes(*user.exprs)
    stored_in = user.exprs[0] if user.kind == "assign" else target
    if changed & {name, *mentions(value)} or (stored_in.args and name in mentions(stored_in)):
        return False
    lazy = not any(_always_evaluated(expr, name) for expr in user.exprs)
    if writes(value) and (lazy or changed or writes(value) & mentions(*user.exprs)):
        return False
    borrowed = any(part.op == "child" for expr in user.exprs for part in subexpressions(expr))
    if borrowed and value.op != "share":
        return False

    def put(expr: Expr) -> Expr:
        if expr.op == "share" and not is_place(expr.args[0]):
            return expr.args[0]
        return (value.args[0] if value.op == "share" else value) if expr.op == "var" and expr.text == name else expr

    user.exprs = [rewritten(expr, put) for expr in user.exprs]
    del block[position - 1]
    return True


def _coalesce(block: Block, position: int, counts: Counter[str]) -> bool:
    """`t` is built up, then `x = t`: build `x` instead."""
    last: Stmt = block[position]
    if last.kind != "assign" or last.exprs[0].op != "var":
        return False
    target, value = last.exprs
    source = value.args[0] if value.op == "share" else value
    if source.op != "var" or "#" in source.text or rust_type(source.type) != rust_type(target.type):
        return False
    start = next((at for at in range(position) if source.text in mentioned_in([block[at]])), position)
    inside = _counts(block[start:position])
    if inside[source.text] != counts[source.text] - 1 or inside[target.text] or start == position:
        return False
    substitute(block[start:position], source.text, target)
    counts[target.text] += counts[source.text] - 2
    del block[position]
    return True
