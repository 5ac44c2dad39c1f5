"""Where Python gives an object a second holder, chooses a move, a borrow, the object's own path, or a clone.

`aliasing` then checks that no clone can be told from the object that it copies.
"""

from collections import Counter

from aegis.problems.reference.passes.aliasing import Mutations
from aegis.problems.reference.passes.liveness import Live, live_before
from aegis.problems.reference.passes.passing import assignments, shared_root
from aegis.problems.reference.tree import (
    PROJECTIONS,
    Block,
    Expr,
    Function,
    Stmt,
    assign,
    expressions,
    mentioned_in,
    mentions,
    ref,
    rewrite,
    rewritten,
    root,
    statements,
    subexpressions,
    substitute,
    var,
    written_in,
)
from aegis.problems.reference.types import NODES, NONE, STR, layouts


def choose_ownership(function: Function, mutations: Mutations) -> None:
    _borrow_nodes(function)
    _mark_moves(function)
    _Aliases(function, mutations).block(function.body)


def _borrow_nodes(function: Function) -> None:
    """A variable that only walks over the nodes that were lent to the function needs no nodes of its own."""
    assigned = [(to.text, shared_root(value)) for to, value in assignments(function.body) if to.type in NODES]
    lent = {name for name, mode in function.modes.items() if mode == "ref"}
    cursors = {name for name, _ in assigned} - {*function.parameters, *function.captured} - _lent_mutably(function)
    while owning := {name for name, source in assigned if source not in cursors | lent} & cursors:
        cursors -= owning
    function.modes.update(dict.fromkeys(cursors, "ref"))
    for statement in statements(function.body):
        if statement.kind == "assign" and function.modes.get(statement.exprs[0].text) == "ref":
            statement.exprs[1] = ref(statement.exprs[1].args[0])


def _lent_mutably(function: Function) -> set[str]:
    return {root(part.args[0]) for part in expressions(function.body) if part.op == "mut"}


def _mark_moves(function: Function) -> None:
    def visit(statement: Stmt, live: Live) -> None:
        head = Expr("tuple", "", tuple(to for to in statement.exprs if to.op != "var"), NONE)

        def mark(expr: Expr) -> Expr:
            if expr.op != "share" or (source := expr.args[0]).op != "var":
                return expr
            movable = source.text not in live and source.text not in function.modes and _uses(head, source) == 1
            return Expr("share", "move" if movable else "", expr.args, expr.type)

        statement.exprs = [rewritten(expr, mark) for expr in statement.exprs]

    live_before(function.body, visit)


def _uses(expr: Expr, variable: Expr) -> int:
    """How often one evaluation reads a variable. A condition is finished with before its branch starts."""
    counts = [_uses(arg, variable) for arg in expr.args]
    return max(counts) if expr.op == "if" else sum(counts) + (expr == variable)


def _moved_in(block: Block) -> set[str]:
    return {part.args[0].text for part in expressions(block) if part.op == "share" and part.text == "move"}


class _Aliases:
    """Treats each variable that is assigned once, from a place that lives on."""

    def __init__(self, function: Function, mutations: Mutations) -> None:
        self.function, self.mutations = function, mutations
        self.stores = Counter(to.text for to, _ in assignments(function.body))
        self.stores.update(function.parameters + function.captured)

    def block(self, block: Block) -> None:
        for statement in list(block):
            for inner in statement.blocks:
                self.block(inner)
            if statement.kind == "assign" and statement.exprs[0].op == "var":
                target, value = statement.exprs
                if shared_root(value) and value.text != "move" and self.stores[target.text] == 1:
                    self.alias(block, statement)

    def window(self, rest: Block, name: str) -> Block:
        """The statements during which `name`, or what may borrow from it, is in use."""
        holders = {name}
        for to, value in assignments(rest):
            if shared_root(value) in holders and self.stores[to.text] == 1:
                holders.add(to.text)
        return rest[
            : max((at + 1 for at, statement in enumerate(rest) if holders & mentioned_in([statement])), default=0)
        ]

    def alias(self, block: Block, statement: Stmt) -> None:
        target, place = statement.exprs[0], statement.exprs[1].args[0]
        name, position = target.text, block.index(statement)
        window = self.window(block[position + 1 :], name)
        uses = [sum(part == target for part in expressions(part_of)) for part_of in (window, self.function.body)]
        if uses[0] + 1 != uses[1]:
            return
        written, moved = written_in(window), _moved_in(window)
        if name not in written and root(place) not in written | moved:
            self.function.modes[name] = "ref"
            statement.exprs[1] = ref(place)
            _unmove(window, target)
            return
        own = set(layouts(target.type))
        kept = any(
            part.op in ("share", "shallow") and name in mentions(part) and own & set(layouts(part.type))
            for part in expressions(window)
        )
        if target.type is STR or not own & self.mutations.within(window):
            if not kept:
                statement.exprs[1] = Expr("clone", "", (place,), place.type)
        elif root(place) not in moved | {to.text for to, _ in assignments(window)} and self.stays(place, window):
            pins: Block = []
            _unmove(window, target)
            substitute(window, name, _pinned(place, written, pins, name))
            block[position : position + 1] = pins

    def stays(self, place: Expr, window: Block) -> bool:
        """Whether the path leads to the same object throughout."""
        reshaped = self.mutations.within(window, growing=False)
        if root(place) in self.mutations.rebound_by_calls(window):
            return False
        while place.op in PROJECTIONS:
            place = place.args[0]
            if next(layouts(place.type), None) in reshaped:
                return False
        return True


def _unmove(block: Block, variable: Expr) -> None:
    rewrite(block, lambda e: Expr("share", "", e.args, e.type) if e.op == "share" and e.args[0] == variable else e)


def _pinned(place: Expr, written: set[str], pins: Block, name: str) -> Expr:
    if place.op not in PROJECTIONS:
        return place
    inner, indices = _pinned(place.args[0], written, pins, name), list(place.args[1:])
    if indices and (
        mentions(indices[0]) & (written | {root(place)}) or any(p.op == "call" for p in subexpressions(indices[0]))
    ):
        pins.append(assign(held := var(f"at%{name}{len(pins)}", indices[0].type), indices[0]))
        indices = [held]
    return place.over(inner, *indices)
