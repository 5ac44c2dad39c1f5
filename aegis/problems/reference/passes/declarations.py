"""Declares each variable in the innermost block that can hold it, and finds those that need `mut`."""

from aegis.problems.reference.passes.liveness import live_before
from aegis.problems.reference.passes.passing import assignments
from aegis.problems.reference.tree import (
    FALSE,
    Block,
    Expr,
    Function,
    Stmt,
    base_name,
    blocks,
    expressions,
    is_loop,
    mentioned_in,
    mentions,
    number,
    reads,
    root,
    statements,
    targets,
    writes,
)
from aegis.problems.reference.types import BOOL, CHAR, LINKED, NONE, STR, TREE, Maybe, Refusal, Shape, Type

_DEFAULTS = {NONE: "()", CHAR: " ", TREE: "Tree::Leaf", LINKED: "ListNode::Nil"}


def declare(function: Function) -> None:
    counters = {loop.exprs[0].text for loop in statements(function.body) if loop.kind == "for"}
    known = {*function.parameters, *function.captured, *counters}
    local = {to.text: to for to, _ in assignments(function.body) if to.text not in known}
    if unknown := sorted(mentioned_in(function.body) - known - set(local)):
        raise Refusal(f"the variable {base_name(unknown[0])}, used where it is not defined")
    _declare(function.body, local)


def _declare(block: Block, variables: dict[str, Expr]) -> None:
    used = [mentioned_in([statement]) for statement in block]
    here: dict[Stmt, list[Expr]] = {}
    deeper: dict[tuple[Stmt, int], dict[str, Expr]] = {}
    for name, variable in variables.items():
        first, *others = [statement for statement, names in zip(block, used, strict=True) if name in names]
        inner = [at for at, branch in enumerate(first.blocks) if name in mentioned_in(branch)]
        if (
            not others
            and len(inner) == 1
            and name not in mentions(*first.exprs)
            and name not in live_before(first.blocks[inner[0]])
        ):
            deeper.setdefault((first, inner[0]), {})[name] = variable
        else:
            here.setdefault(first, []).append(variable)
    for statement, declared in here.items():
        position = block.index(statement)
        assigned = targets(statement) if statement.kind == "assign" else ()
        if assigned and all(to in declared and to.text not in reads(statement) for to in assigned):
            statement.kind = "let"
            declared = [variable for variable in declared if variable not in assigned]
        unset = live_before(block[position:]) if declared else frozenset()
        block[position:position] = [Stmt("let", [v, _default(v.type)] if v.text in unset else [v]) for v in declared]
    for (statement, at), inner_variables in deeper.items():
        _declare(statement.blocks[at], inner_variables)


def _default(type_: Type) -> Expr:
    """For a variable that Rust cannot see to be set. Python would raise if it were not."""
    if isinstance(type_, Shape) and type_.kind in ("tuple", "object"):
        return Expr("tuple" if type_.kind == "tuple" else "struct", "", tuple(map(_default, type_.items)), type_)
    if isinstance(type_, Shape) or type_ is STR:
        return Expr("vec", "", (), type_)
    if isinstance(type_, Maybe) or type_ in _DEFAULTS:
        return Expr("literal", "None" if isinstance(type_, Maybe) else _DEFAULTS[type_], (), type_)
    return FALSE if type_ is BOOL else number(0).typed(type_)


def mutable_variables(function: Function) -> set[str]:
    found = {root(part.args[0]) for part in expressions(function.body) if part.op == "mut"}
    found.update(root(to) for statement in statements(function.body) for to in targets(statement) if to.op != "var")
    deferred = {}
    for block in blocks(function.body):
        for position, statement in enumerate(block):
            if statement.kind == "assign":
                found.update(to.text for to in targets(statement) if to.op == "var")
            elif statement.kind == "let" and len(statement.exprs) == 1:
                deferred[statement.exprs[0].text] = block[position + 1 :]
    once = {name for name, rest in deferred.items() if _most_writes(rest, name) == 1}
    return found - once - {name for name, mode in function.modes.items() if mode == "mut"}


def _most_writes(block: Block, name: str) -> int:
    total = 0
    for statement in block:
        total += (name in writes(*statement.exprs)) + any(root(to) == name for to in targets(statement))
        inner = max((_most_writes(branch, name) for branch in statement.blocks), default=0)
        total += 2 * inner if is_loop(statement) else inner
    return total
