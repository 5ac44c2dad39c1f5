"""Small slips in Rust source: one table of edits, each of which keeps the program well typed as a rule.

Most edits have their inverse in the table, so that no token belongs to mutants more than to solutions.
"""

from collections.abc import Callable, Iterator

from tree_sitter import Node

from aegis.rust.syntax import Edit, children, field, text, walk

_SWAPS = {
    "<": ("<=", ">"), "<=": ("<", ">="), ">": (">=", "<"), ">=": (">", "<="), "==": ("!=",), "!=": ("==",),
    "+": ("-",), "-": ("+",), "+=": ("-=",), "-=": ("+=",), "/": ("%",), "%": ("/",),
    "&&": ("||",), "||": ("&&",), "&": ("|",), "|": ("&", "^"), "^": ("|",), "..": ("..=",), "..=": ("..",),
    "min": ("max",), "max": ("min",), "true": ("false",), "false": ("true",),
}  # fmt: skip


def mutations(function: Node) -> list[Edit]:
    """The edits within one function's body."""
    return [edit for node in walk(field(function, "body")) for edit in _EDITS.get(node.type, lambda _: ())(node)]


def _put(node: Node, new: str) -> Edit:
    return Edit(node.start_byte, node.end_byte, new)


def _swapped(token: Node) -> Iterator[Edit]:
    return (_put(token, new) for new in _SWAPS.get(text(token), ()))


def _operator(node: Node) -> Iterator[Edit]:
    operator, left, right = (field(node, name) for name in ("operator", "left", "right"))
    # After a cast, `<` would open a list of generic arguments.
    yield from (edit for edit in _swapped(operator) if not (edit.text == "<" and " as " in text(left)))
    if text(operator) in ("+", "-") and text(right) == "1":
        yield _put(node, text(left))


def _range(node: Node) -> Iterator[Edit]:
    if node.parent and node.parent.type == "for_expression" and len(node.children) == 3:
        yield from _swapped(node.children[1])
        if (end := node.children[2]).type in ("identifier", "call_expression"):
            yield _put(end, f"{text(end)} - 1")


def _call(node: Node) -> Iterator[Edit]:
    if children(field(node, "arguments")):
        yield from _swapped([*walk(field(node, "function"))][-1])


def _literal(node: Node) -> Iterator[Edit]:
    """Never makes `x + 0` or `x * 1`, which nobody writes."""
    operator = node.parent.child_by_field_name("operator") if node.parent else None
    symbol = text(operator).removesuffix("=") if operator else ""
    least = 2 if symbol in ("*", "/", "%") else 1 if symbol in ("+", "-", "<<", ">>", "&", "|", "^") else 0
    if text(node).isdecimal() and (value := int(text(node))) < 100:
        yield from (_put(node, str(new)) for new in (value - 1, value + 1) if new >= least)


_EDITS: dict[str, Callable[[Node], Iterator[Edit]]] = {
    "binary_expression": _operator,
    "compound_assignment_expr": _operator,
    "range_expression": _range,
    "call_expression": _call,
    "integer_literal": _literal,
    "boolean_literal": _swapped,
}
