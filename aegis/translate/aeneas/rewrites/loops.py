"""Rewrites of how a loop iterates, and of the state that it starts from."""

import re
from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Node

from aegis.rust.syntax import Edit, children, field, text
from aegis.translate.aeneas.complaints import covers
from aegis.translate.aeneas.rewrites.editing import (
    LOOPS,
    Site,
    declaration,
    insertion,
    is_broken_out_of,
    root_variable,
)

_ADAPTER = re.compile(r"\.(iter|iter_mut|into_iter|rev|enumerate|step_by|zip|skip|take|copied|cloned|windows|chunks)$")
_POSTFIX = ("identifier", "call_expression", "field_expression", "index_expression", "parenthesized_expression")
_COMPUTED = ("binary_expression", "index_expression", "type_cast_expression")
_IDENTITY = Path(__file__).with_name("identity.rs").read_text()


def while_for_broken_loops(site: Site) -> Iterator[Edit]:
    """`for x in a` becomes `let mut iter = a; while let Some(x) = iter.next()`, where the loop has a `break`."""
    for loop in site.nodes("for_expression"):
        if is_broken_out_of(loop, site):
            yield from _while_let(loop, site)


def while_for_all_loops(site: Site) -> Iterator[Edit]:
    for loop in site.nodes("for_expression"):
        yield from _while_let(loop, site)


def _while_let(loop: Node, site: Site) -> Iterator[Edit]:
    name, value = site.fresh("iter"), field(loop, "value")
    if not any(site.nodes("for_expression", within=value)):
        keyword = next(child for child in loop.children if child.type == "for")
        opening, closing = site.around(loop, before=[f"let mut {name} = {_iterator(value)};"])
        yield opening
        yield Edit(
            keyword.start_byte, value.end_byte, f"while let Some({text(field(loop, 'pattern'))}) = {name}.next()"
        )
        yield closing


def _iterator(value: Node) -> str:
    is_adapted = value.type == "call_expression" and _ADAPTER.search(text(field(value, "function")))
    if is_adapted or value.type == "range_expression":
        return text(value)
    return f"{text(value)}.into_iter()" if value.type in _POSTFIX else f"({text(value)}).into_iter()"


def hide_initial_values(site: Site) -> Iterator[Edit]:
    """`let mut best = 0` becomes `let mut best = identity(0)`, where a loop copies a value into `best`.

    Aeneas runs a loop's body twice to learn what changes. It misses a variable that gets its old value on the
    first run, unless that value is hidden behind a call.
    """
    name, values = _identity(site), {}
    for loop in _loops_at_fault(site):
        for assignment in site.nodes("assignment_expression", within=loop):
            if field(assignment, "right").type not in _COMPUTED:
                for _, declared in _changed(assignment, loop, site):
                    value = declared.child_by_field_name("value")
                    if value and value.type not in _COMPUTED and not text(value).startswith(f"{name}("):
                        values[value.start_byte] = value
    for value in values.values():
        yield from (insertion(value.start_byte, f"{name}("), insertion(value.end_byte, ")"))
    if values:
        yield from _define_identity(name, site)


def hide_loop_state(site: Site) -> Iterator[Edit]:
    """Puts `x = identity(x)` before a loop, for each variable that the loop assigns."""
    name = _identity(site)
    for loop in _loops_at_fault(site)[-1:]:
        assignments = site.nodes("assignment_expression", "compound_assignment_expr", within=loop)
        changed = (found for assignment in assignments for found in _changed(assignment, loop, site))
        variables = dict.fromkeys(variable for variable, declared in changed if _can_be_reset(variable, declared))
        lines = [f"{variable} = {name}({variable});" for variable in variables]
        if lines and not site.source.encode()[: loop.start_byte].decode().rstrip().endswith(lines[-1]):
            yield from site.around(loop, before=lines)
            yield from _define_identity(name, site)


def _can_be_reset(variable: str, declared: Node) -> bool:
    has_value = declared.type == "parameter" or declared.child_by_field_name("value") is not None
    return has_value and re.search(rf"\bmut\s+{variable}\b", text(declared)) is not None


def _loops_at_fault(site: Site) -> list[Node]:
    """The innermost at the complaint's line. A loop that returns is reported as reaching to the function's end."""
    loops = list(site.nodes(*LOOPS))
    around = [loop for loop in loops if site.line and covers(loop, site.line)]
    return [loop for loop in around if loop.start_point.row == around[-1].start_point.row] or loops


def _changed(assignment: Node, loop: Node, site: Site) -> Iterator[tuple[str, Node]]:
    """The variables from outside the loop that the assignment changes, with their declarations."""
    left = field(assignment, "left")
    for place in children(left) if left.type == "tuple_expression" else [left]:
        variable = root_variable(place) or ""
        declared = declaration(variable, assignment)
        if declared and declared.end_byte <= loop.start_byte and not any(site.nodes("index_expression", within=place)):
            yield variable, declared


def _identity(site: Site) -> str:
    defined = re.search(re.escape(_IDENTITY).replace("identity", r"(identity\d*)"), site.source)
    return defined[1] if defined else site.fresh("identity")


def _define_identity(name: str, site: Site) -> Iterator[Edit]:
    if (definition := _IDENTITY.replace("identity", name)) not in site.source:
        yield insertion(len(site.source.encode()), ("\n" if site.source.endswith("\n") else "\n\n") + definition)
