"""Refuses a program in which a copy could behave differently from Python's shared object.

A copy is safe if no container that may be the copied one is changed afterwards. Changes through a private variable
do not count: its objects are all new, and it gives them away only when it has finished with them.
"""

from collections.abc import Iterable, Iterator, Sequence

from aegis.problems.reference.library.helpers import HELPERS
from aegis.problems.reference.passes.passing import assignments, changes
from aegis.problems.reference.tree import (
    Block,
    Expr,
    Function,
    Stmt,
    expressions,
    is_loop,
    root,
    statements,
    subexpressions,
)
from aegis.problems.reference.types import Layout, Refusal, layouts, noun


class Mutations:
    """Which classes of containers a piece of the program may change."""

    def __init__(self, functions: Sequence[Function]) -> None:
        self.functions = {function.id: function for function in functions}
        called = [f for f in functions if any(e.text == f.id for g in functions for e in expressions(g.body))]
        direct = [(place, by) for f in called for place, by in changes(f.body) if by != "function"]
        self.in_calls = {next(layouts(place.type)) for place, _ in direct}
        self.reshaped_in_calls = {next(layouts(place.type)) for place, by in direct if by != "grow"}
        self.called = called

    def within(
        self, block: Iterable[Stmt], *, growing: bool = True, private: frozenset[str] = frozenset()
    ) -> set[Layout]:
        found: set[Layout] = set()
        for place, by in changes(block):
            classes = list(layouts(place.type))
            if by == "function":
                changed = set(classes) & (self.in_calls if growing else self.reshaped_in_calls)
            else:
                changed = set(classes[:1]) if growing or by != "grow" else set()
            found |= changed - set(classes[:1] if place.op == "var" and place.text in private else ())
        return found

    def calls(self, block: Iterable[Stmt]) -> bool:
        return any(part.op == "call" and part.text in self.functions for part in expressions(block))

    def rebound_by_calls(self, block: Block) -> set[str]:
        return {name for f in self.called for name in f.rebound if name in f.captured} if self.calls(block) else set()


def check_aliasing(functions: Sequence[Function], mutations: Mutations) -> None:
    private = _private(functions, mutations)
    in_calls = set().union(*(mutations.within(function.body, private=private) for function in mutations.called))
    anywhere = in_calls | mutations.within(functions[0].body, private=private)
    if not anywhere:
        return
    for function in functions:
        for statement, later in _with_later(function.body, []):
            for copied in _copies(statement):
                if not (classes := set(layouts(copied.type)) & anywhere):
                    continue
                threats = mutations.within(later, private=private) | (in_calls if mutations.calls(later) else set())
                if function in mutations.called or classes & threats:
                    raise Refusal(f"aliasing: a {noun(copied.type)} that is changed while it has two holders")


def _copies(statement: Stmt) -> Iterator[Expr]:
    for part in (part for expr in statement.exprs for part in subexpressions(expr)):
        if part.op == "shallow":
            yield part.args[1]
        elif part.op == "share" and part.text != "move" and root(part.args[0]):
            yield part


def _with_later(block: Block, after: Block) -> Iterator[tuple[Stmt, Block]]:
    """Each statement, with those that may run after its values are computed."""
    for position, statement in enumerate(block):
        rest = block[position + 1 :]
        jumps = any(inner.kind in ("break", "continue") for inner in statements([statement, *rest]))
        rest += after if jumps or block[-1].kind != "return" else []
        yield statement, [statement, *rest]
        for inner in statement.blocks:
            yield from _with_later(inner, [statement, *rest] if is_loop(statement) else rest)


def _private(functions: Sequence[Function], mutations: Mutations) -> frozenset[str]:
    everything = [statement for function in functions for statement in function.body]
    assigned = list(assignments(everything))
    private = {to.text for to, _ in assigned}
    for function in functions:
        for name in function.parameters:
            # A change through `&mut` is counted where the function is called.
            is_private = function.modes.get(name) == "mut" or function not in mutations.called
            private = private | {name} if is_private else private - {name}
    private -= {part.args[0].text for part in expressions(everything) if part.op == "share" and part.text != "move"}
    copies = [part.args[0] for part in expressions(everything) if part.op == "shallow"]
    private -= {copy.args[0].text for copy in copies if copy.op == "clone"}
    while exposed := {to.text for to, value in assigned if not _is_new(value, private)} & private:
        private -= exposed
    return frozenset(private)


def _is_new(value: Expr, private: set[str]) -> bool:
    if value.op in ("share", "shallow"):
        return value.args[0].text in private if value.op == "share" else _is_new(value.args[0], private)
    if value.op == "if":
        return all(_is_new(branch, private) for branch in value.args[1:])
    helper = HELPERS.get(value.text.partition("@")[0]) if value.op in ("call", "method") else None
    return value.op in ("vec", "repeat", "struct") or bool(helper and helper.result and helper.result.items)
