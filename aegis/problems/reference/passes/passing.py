"""Decides how each function takes its parameters and what it captures: by value, by `&` or by `&mut`."""

from collections.abc import Iterable, Iterator

from aegis.problems.reference.tree import Expr, Function, Stmt, root, statements, subexpressions, targets, written_in
from aegis.problems.reference.types import NODES, NONE, UNKNOWN, Shape, Type, is_copy, required


def changes(block: Iterable[Stmt]) -> Iterator[tuple[Expr, str]]:
    """The containers that are changed in place, each with the text of its `mut`."""
    for statement in statements(block):
        for target in targets(statement):
            if target.op != "var":
                yield target.args[0], ""
        for part in (part for expr in statement.exprs for part in subexpressions(expr) if part.op == "mut"):
            place = part.args[0]
            # A string is a value in Python, so changing one changes only its holder.
            if isinstance(required(place.type), Shape) and not is_copy(place.type):
                yield place, part.text
            elif place.op != "var" and place.args:
                yield place.args[0], ""


def assignments(block: Iterable[Stmt]) -> Iterator[tuple[Expr, Expr]]:
    """Each variable that is assigned, with the value that it is taken from."""
    for statement in statements(block):
        for target in targets(statement):
            if target.op == "var":
                yield target, statement.exprs[1]


def shared_root(value: Expr) -> str:
    return root(value.args[0]) if value.op == "share" else ""


def choose_passing(function: Function, functions: Iterable[Function], types: dict[str, Type], is_entry: bool) -> None:
    assigned = list(assignments(function.body))
    mutated = {root(place) for place, _ in changes(function.body)}
    while through_aliases := {shared_root(value) for to, value in assigned if to.text in mutated} - mutated:
        mutated |= through_aliases
    # A node that only steps to its own descendants can stay borrowed.
    function.rebound = {to.text for to, value in assigned if to.type not in NODES or shared_root(value) != to.text}
    written = written_in(function.body)
    rebound = (written - mutated - {to.text for to, _ in assigned}).union(*(other.rebound for other in functions))
    function.modes = {}
    for name in (*function.parameters, *function.captured):
        if name in function.captured and name in written | mutated:
            function.modes[name] = "mut"
        elif is_copy(types.get(name, UNKNOWN)) or (name in rebound and name not in function.captured):
            continue
        elif name not in mutated:
            function.modes[name] = "ref"
        elif not is_entry or function.returns is NONE:
            function.modes[name] = "mut"
