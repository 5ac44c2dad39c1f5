"""Lowers the statements that no idiom covers."""

import ast
from functools import partial

from aegis.problems.reference.library.idioms import is_iterator
from aegis.problems.reference.lower.context import Context
from aegis.problems.reference.lower.conversions import coerce, discard, integer, present, truth
from aegis.problems.reference.lower.loops import lower_for, lower_while
from aegis.problems.reference.lower.operators import arithmetic, minus
from aegis.problems.reference.lower.places import detached, locate, set_place, store, store_all, update
from aegis.problems.reference.tree import (
    FALSE,
    PANIC,
    TRUE,
    UNIT,
    Expr,
    Stmt,
    assign,
    base_name,
    constant,
    leaves,
    mentions,
    method,
    own,
    ref,
    root,
    when,
    writes,
    written_in,
)
from aegis.problems.reference.types import (
    BOOL,
    CHAR,
    EXTENDED,
    INT,
    NAT,
    NONE,
    STR,
    TEXTS,
    UNKNOWN,
    Pending,
    Refusal,
    is_a,
    is_copy,
    join,
)

MIN_NAMED_CONSTANT = 1000


def lower_statement(cx: Context, node: ast.stmt) -> None:
    match node:
        case ast.Pass() | ast.Global() | ast.Nonlocal() | ast.FunctionDef():
            pass
        case ast.Expr(ast.Tuple(parts)):
            cx.statements([cx.once(part, partial(ast.Expr, part)) for part in parts])
        case ast.Expr(value):
            discard(cx, cx.value(value))
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
            store_all(cx, targets, cx.sequence([cx.nested(partial(cx.lenient, value)) for value in values]))
        case ast.Assign(targets, value):
            _assign(cx, targets, value)
        case ast.AugAssign():
            _augment(cx, node)
        case ast.If():
            _if(cx, node)
        case ast.While():
            lower_while(cx, node)
        case ast.For():
            lower_for(cx, node)
        case ast.Break():
            label, finished = cx.loops[-1]
            cx.emit(*[assign(finished, FALSE)] if finished else [], Stmt("break", label=label))
        case ast.Continue():
            cx.emit(Stmt("continue"))
        case ast.Return(value):
            give(cx, cx.value(value) if value else UNIT)
        case ast.Assert(test):
            cx.emit(Stmt("do", [Expr("call", "assert!", (cx.condition(test),), NONE)]))
        case ast.Raise():
            cx.emit(Stmt("return", [PANIC]))
        case _:
            raise Refusal(
                {ast.Delete: "this form of del", ast.ClassDef: "a nested class"}.get(
                    type(node), type(node).__name__.lower()
                )
            )


def give(cx: Context, value: Expr) -> None:
    function = cx.function
    if function is cx.module.entry and cx.expected is BOOL:
        value = truth(cx, value)
    function.returns = join(function.returns, value.type)
    if function.returns is NONE:
        discard(cx, value)
    cx.emit(Stmt("return", [] if function.returns is NONE else [own(coerce(cx, value, function.returns))]))


def _assign(cx: Context, targets: list[ast.expr], node: ast.expr) -> None:
    value = cx.value(node)
    if isinstance(first := targets[0], ast.Name) and len(targets) == 1:
        kept = "#" in first.id and first.id not in cx.module.read_once
        if kept and is_iterator(node) and not ast.unparse(node).startswith("range("):
            raise Refusal("an iterator that is kept and may be used twice")
        name, known = base_name(first.id), constant(value)
        if known is not None and cx.module.stores[first.id] == 1 and abs(known) >= MIN_NAMED_CONSTANT:
            cx.constants[first.id] = Expr("const", f"{name.upper()}#{first.id}", (value,), value.type)
            return
    if len(targets) > 1 and (mentions(value) or not (is_copy(value.type) or value.type is STR)):
        value = cx.bind("value", value)
    for target in targets:
        store(cx, target, value)


def _augment(cx: Context, node: ast.AugAssign) -> None:
    if isinstance(target := node.target, ast.Subscript) and isinstance(node.op, ast.Add | ast.Sub):
        table = cx.type_of(target.value)
        counts = is_a(table, "dict") and table.layout.name and table.items[1] in (UNKNOWN, NAT, INT)
        if (
            counts
            and is_a(table, "dict")
            and (table.layout.missing is None or ast.unparse(table.layout.missing) == "int()")
        ):
            owner, key, amount = cx.values(target.value, target.slice, node.value)
            if (amount := integer(cx, amount)).type is not EXTENDED:
                update(cx, "add", owner, key, amount if isinstance(node.op, ast.Add) else minus(amount))
                return
    before, (place, widen) = cx.nested(partial(locate, cx, target))
    cx.block += before
    if place.type is UNKNOWN:
        raise Pending
    block, amount = cx.nested(partial(cx.value, node.value))
    place = cx.pinned(place, lambda index: writes(index) or mentions(index) & (written_in(block) | writes(amount)))
    if place.type in TEXTS and isinstance(node.op, ast.Add):
        cx.block += block
        _append(cx, place.typed(widen(STR)), present(amount))
    else:
        old = place.typed(NAT) if place.type is INT and cx.facts.at_least(place, 0) else place
        result = arithmetic(cx, node.op, *cx.sequence([([], old), (block, amount)], True))
        set_place(
            cx, place, widen, result.typed(NAT) if result.type is INT and cx.facts.at_least(result, 0) else result
        )


def _append(cx: Context, place: Expr, piece: Expr) -> None:
    piece = ref(piece if piece.type is CHAR else coerce(cx, piece, STR))
    piece = detached(cx, piece) if root(place) in mentions(piece) else piece
    cx.emit(Stmt("do", [method("push" if piece.type is CHAR else "extend_from_slice", NONE, cx.mutable(place), piece)]))


def _if(cx: Context, node: ast.If) -> None:
    condition = cx.condition(node.test)
    if condition in (TRUE, FALSE):
        cx.statements(node.body if condition == TRUE else node.orelse)
        return
    before, branches, onward = cx.facts, [], []
    for holds, body in ((True, node.body), (False, node.orelse)):
        cx.facts = before.copy()
        cx.facts.assume(condition, holds)
        branches.append(cx.nested(partial(cx.statements, body))[0])
        onward += [] if leaves(branches[-1]) else [cx.facts]
    cx.block.append(when(condition, *branches))
    cx.facts = onward[0].common(onward[-1]) if onward else before
