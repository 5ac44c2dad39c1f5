"""Lowers `for` and `while`. Ranges, `enumerate`, `zip` and the like become a counter; generators are fused."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial, reduce

from aegis.problems.reference.library.idioms import Expansion, expand
from aegis.problems.reference.lower.context import Context, OpenLoop
from aegis.problems.reference.lower.conversions import coerce, count, finite, present
from aegis.problems.reference.lower.expressions import container
from aegis.problems.reference.lower.operators import arithmetic
from aegis.problems.reference.lower.places import item_at, store_all, value_at, variable
from aegis.problems.reference.tree import (
    TRUE,
    Block,
    Expr,
    Stmt,
    assign,
    binary,
    constant,
    expressions,
    mentions,
    negation,
    number,
    plus,
    var,
    when,
    written_in,
)
from aegis.problems.reference.types import CHAR, INT, NAT, STR, Refusal, element, is_a, join, layouts, required

Item = Expr | tuple[ast.AST, list["Item"]]
"""A value, or the parts of a tuple that need not be built if the loop unpacks it."""


class Fused(ast.For):
    """An inner loop of a generator. A `break` in it leaves the outermost one."""


@dataclass(frozen=True)
class View:
    """The items `at(i)` for `i` from `low` up to `high`."""

    low: Expr
    high: Expr
    at: Callable[[Expr], Item]
    reverse: bool = False
    lists: tuple[Expr, ...] = ()
    """The containers whose lengths `high` depends on."""


def lower_while(cx: Context, node: ast.While) -> None:
    def lower(label: int) -> None:
        cx.forget(cx.loop_writes.get(node, set()))
        before, condition = cx.nested(partial(cx.condition, node.test))
        body = _body(cx, node, lambda: cx.facts.assume(condition))
        if before:
            condition, body = TRUE, [*before, when(negation(condition), [Stmt("break", label=label)]), *body]
        _finish(cx, node, Stmt("while", [condition], [body, []], label))

    _with_exits(cx, node, lower)


def lower_for(cx: Context, node: ast.For) -> None:
    iterable = _expanded(cx, node.iter)
    if isinstance(iterable, ast.GeneratorExp):
        lower_for(cx, cx.once((node, iterable), partial(_fused, node, iterable)))
    elif (step := _step(iterable)) is not None:
        _with_exits(cx, node, partial(_stepped, cx, node, *step))
    else:
        _with_exits(cx, node, partial(_counted, cx, node, iterable))


def _expanded(cx: Context, iterable: ast.expr) -> ast.expr:
    while (replacement := expand(cx, iterable)) and not isinstance(replacement, Expansion):
        iterable = replacement
    return iterable


def _fused(node: ast.For, generator: ast.GeneratorExp) -> ast.For:
    body: list[ast.stmt] = [ast.Assign([node.target], generator.elt), *node.body]
    for clause in reversed(generator.generators):
        if clause.ifs:
            body = [ast.If(ast.BoolOp(ast.And(), clause.ifs), body, [])]
        body = [Fused(clause.target, clause.iter, body, [])]
    outer = body[0]
    assert isinstance(outer, ast.For)
    return type(node)(outer.target, outer.iter, outer.body, node.orelse)


def _with_exits(cx: Context, node: ast.For | ast.While, lower: Callable[[int], None]) -> None:
    label = next(cx.numbers)
    finished = cx.bind("finished", TRUE) if node.orelse else None
    outer = cx.loops
    cx.loops = outer if isinstance(node, Fused) else [*outer, OpenLoop(label, finished)]
    try:
        lower(label)
    finally:
        cx.loops = outer
    if finished:
        facts = cx.facts.copy()
        block, _ = cx.nested(partial(cx.statements, node.orelse))
        cx.facts = facts
        cx.emit(when(finished, block))


def _body(cx: Context, node: ast.For | ast.While, begin: Callable[[], None]) -> Block:
    outside = cx.facts.copy()
    cx.forget(cx.loop_writes.get(node, set()))

    def lower() -> None:
        begin()
        cx.statements(node.body)

    try:
        return cx.nested(lower)[0]
    finally:
        cx.facts = outside


def _finish(cx: Context, node: ast.AST, loop: Stmt) -> None:
    changed = written_in([loop] if isinstance(node, ast.While) else loop.blocks[0])
    cx.loop_writes.setdefault(node, set()).update(changed & cx.types.keys())
    cx.emit(loop)


def _steady(cx: Context, node: ast.For, name: str, expr: Expr) -> Expr:
    """Python evaluates a loop's bounds once."""
    assigned = {inner.id for inner in ast.walk(node.target) if isinstance(inner, ast.Name)}
    if mentions(expr) & (cx.loop_writes.get(node, set()) | assigned):
        held = cx.bind(name, expr)
        if cx.facts.at_least(expr, 1):
            cx.facts.order(number(1), held)
        return held
    return cx.simple(name, expr)


def _step(iterable: ast.expr) -> tuple[ast.expr, ast.expr, ast.expr] | None:
    match iterable:
        case ast.Call(ast.Name("range"), [start, stop, step]) if ast.unparse(step) not in ("1", "-1"):
            return start, stop, step
    return None


def _counter(cx: Context, target: ast.expr, type_: object) -> Expr | None:
    """The target itself can count, if nothing else assigns it or reads it afterwards."""
    if not isinstance(target, ast.Name) or target.id in cx.module.escaping:
        return None
    return var(target.id, variable(cx, target.id)[1](NAT if type_ is NAT else INT))


def _stepped(cx: Context, node: ast.For, first: ast.expr, last: ast.expr, by: ast.expr, label: int) -> None:
    start, stop, step = [finite(cx, bound) for bound in cx.values(first, last, by)]
    start = cx.simple("start", start)
    stop, step = _steady(cx, node, "end", stop), _steady(cx, node, "step", step)
    type_ = join(start.type, step.type)
    own_counter = _counter(cx, node.target, type_)
    counter = own_counter or cx.temporary("i", type_)
    up, down = binary("<", counter, stop), binary(">", counter, stop)
    if step.type is NAT or cx.facts.is_negative(step):
        condition = up if step.type is NAT else down
    else:
        condition = Expr("if", "", (binary(">", step, number(0)), up, down), up.type)

    def begin() -> None:
        cx.facts.assume(condition)
        if step.type is NAT and not mentions(start) & cx.loop_writes.get(node, set()):
            cx.facts.order(start, counter)
        if not own_counter:
            cx.store(node.target, counter)

    cx.emit(assign(counter, start))
    cx.forget({counter.text})
    advance = assign(counter, arithmetic(cx, ast.Add(), counter, step))
    _finish(cx, node, Stmt("while", [condition], [_body(cx, node, begin), [advance]], label))


def _counted(cx: Context, node: ast.For, iterable: ast.expr, label: int) -> None:
    view = _view(cx, node, iterable)
    type_ = NAT if view.low.type is NAT or cx.facts.at_least(view.low, 0) else INT
    probe = cx.temporary("i", type_)
    counter, target, item = probe, node.target, view.at(probe)
    if item == probe:
        counter = _counter(cx, target, type_) or probe
    elif isinstance(item, tuple) and item[1][0] == probe and isinstance(target, ast.Tuple):
        counter = _counter(cx, target.elts[0], type_) or probe

    def begin() -> None:
        cx.forget({counter.text})
        for low, high, gap in ((view.low, counter, 0), (counter, view.high, 1)):
            if not (mentions(low, high) - {counter.text}) & cx.loop_writes.get(node, set()):
                cx.facts.order(low, high, gap)
        pairs = [
            (to, value) for to, value in _matched(cx, target, view.at(counter)) if counter is probe or value != counter
        ]
        store_all(cx, [to for to, _ in pairs], [value for _, value in pairs])

    body = _body(cx, node, begin)
    changed = [
        part for part in expressions(body) if part.op == "mut" and not (view.reverse and part.text == "function")
    ]
    resized = {
        layout for part in changed for layout in list(layouts(part.type))[: None if part.text == "function" else 1]
    }
    grows = [items for items in view.lists if next(layouts(items.type)) in resized]
    if not grows or (view.reverse and not mentions(*grows) & written_in(body)):
        _finish(cx, node, Stmt("for", [counter, view.low, view.high], [body], label, view.reverse))
    elif view.reverse:
        raise Refusal("changing a list's length during a loop over its reverse")
    else:
        cx.emit(assign(counter, view.low))
        step = assign(counter, plus(counter, 1, type_))
        _finish(cx, node, Stmt("while", [binary("<", counter, view.high)], [body, [step]], label))


def _matched(cx: Context, target: ast.expr, item: Item) -> list[tuple[ast.expr, Expr]]:
    if isinstance(item, tuple) and isinstance(target, ast.Tuple | ast.List) and len(target.elts) == len(item[1]):
        return [pair for to, part in zip(target.elts, item[1], strict=True) for pair in _matched(cx, to, part)]
    return [(target, _built(cx, item))]


def _built(cx: Context, item: Item) -> Expr:
    return item if isinstance(item, Expr) else container(cx, item[0], [_built(cx, part) for part in item[1]])


def _view(cx: Context, loop: ast.For, node: ast.expr) -> View:
    match node := _expanded(cx, node):
        case ast.Call(ast.Name("range"), bounds, []) if _step(node) is None:
            limits = [_steady(cx, loop, "end", finite(cx, bound)) for bound in cx.values(*bounds[:2])]
            start, stop = limits if len(limits) == 2 else (number(0), limits[0])
            if len(bounds) == 3 and ast.unparse(bounds[2]) == "-1":
                return View(plus(stop, 1, stop.type), plus(start, 1, start.type), lambda i: i, reverse=True)
            return View(start, stop, lambda i: i)
        case ast.Call(ast.Name("reversed"), [inner], []):
            view = _view(cx, loop, inner)
            return replace(view, reverse=not view.reverse)
        case ast.Call(ast.Name("enumerate"), [inner, *first], []):
            items = _from_zero(cx, _view(cx, loop, inner))
            offset = _steady(cx, loop, "start", finite(cx, cx.value(first[0]))) if first else number(0)
            return replace(items, at=lambda i: (node, [arithmetic(cx, ast.Add(), i, offset), items.at(i)]))
        case ast.Call(ast.Name("zip"), [_, _, *_] as inners, []):
            views = [_from_zero(cx, _view(cx, loop, inner)) for inner in inners]
            high = reduce(lambda a, b: Expr("call", "min", (a, b), join(a.type, b.type)), [view.high for view in views])
            lists = tuple(items for view in views for items in view.lists)
            return View(number(0), high, lambda i: (node, [view.at(i) for view in views]), lists=lists)
        case ast.Call(ast.Name("pairwise"), [inner], []):
            items = _from_zero(cx, _view(cx, loop, inner))
            if cx.reach(cx.loop_writes.get(loop, ())) & {next(layouts(held.type)) for held in items.lists}:
                raise Refusal("changing a list during a loop over its pairs")
            return replace(items, low=number(1), at=lambda i: (node, [items.at(plus(i, -1, NAT)), items.at(i)]))
        case ast.Call(ast.Attribute(owner, "items" | "values" | "keys" as part), [], []) if is_a(
            required(cx.type_of(owner)), "dict"
        ):
            table = _held(cx, loop, owner)
            key, value = partial(item_at, table), partial(value_at, table)
            at: Callable[[Expr], Item] = (
                key if part == "keys" else value if part == "values" else lambda i: (node, [key(i), value(i)])
            )
            return View(number(0), count(table), at)
    held = _held(cx, loop, node)
    element(held.type)
    return View(number(0), count(held), partial(item_at, held), lists=(held,) if is_a(held.type, "list") else ())


def _held(cx: Context, loop: ast.For, node: ast.expr) -> Expr:
    """A variable that holds the container throughout the loop."""
    items = present(cx.value(node))
    items = coerce(cx, items, STR) if items.type is CHAR else items
    rebound = items.op == "var" and any(
        isinstance(inner, ast.Name) and inner.id == items.text and isinstance(inner.ctx, ast.Store)
        for inner in ast.walk(loop)
    )
    return items if items.op in ("var", "bytes") and not rebound else cx.bind("items", items)


def _from_zero(cx: Context, view: View) -> View:
    if constant(view.low) == 0 and not view.reverse:
        return view

    def at(i: Expr) -> Item:
        position = binary("-", plus(view.high, -1), i, INT) if view.reverse else arithmetic(cx, ast.Add(), i, view.low)
        return view.at(position.typed(view.low.type))

    return View(number(0), arithmetic(cx, ast.Sub(), view.high, view.low), at, lists=view.lists)
