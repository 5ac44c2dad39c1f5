"""What rewrites share: finding their way in a function, and adding statements to it."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeAlias

from tree_sitter import Node

from aegis.core.lean_text import fresh_name
from aegis.rust.syntax import Edit, field, text

LOOPS = frozenset({"for_expression", "loop_expression", "while_expression"})

_OWN_BODIES = frozenset({"function_item", "closure_expression", "async_block", "const_block"})


class Site:
    """The function to rewrite, and the last line of the complaint about it."""

    def __init__(self, source: str, function: Node, line: int | None) -> None:
        self.source, self.function, self.line = source, function, line
        self._bytes = source.encode()
        self._taken = set(re.findall(r"\w+", source))

    def nodes(self, *types: str, within: Node | None = None) -> Iterator[Node]:
        """Those of the function itself, not of a closure or a function inside it, in source order."""
        pending = [within or field(self.function, "body")]
        while pending:
            node = pending.pop()
            if node.type in types:
                yield node
            pending.extend(child for child in reversed(node.named_children) if child.type not in _OWN_BODIES)

    def fresh(self, name: str) -> str:
        """A name that the file does not hold, so it can neither hide another nor be hidden."""
        name = fresh_name(name, self._taken)
        self._taken.add(name)
        return name

    def around(self, node: Node, before: Sequence[str] = (), after: Sequence[str] = ()) -> list[Edit]:
        """Puts lines before and after an expression whose value is `()`, in braces unless it is a statement."""
        statement = _statement(node)
        if statement is None:
            opening, closing = (
                " ".join(["{", *before, ""]),
                " ".join([";" if after else "", *map(str.strip, after), "}"]),
            )
            return [insertion(node.start_byte, opening), insertion(node.end_byte, closing)]
        gap = self._gap(statement)
        ending = ";" if after and statement == node and node.type not in LOOPS else ""
        following = "".join(gap + (line if "\n" in gap else line.strip()) for line in after)
        leading = "".join(line + gap for line in before)
        return [insertion(statement.start_byte, leading), insertion(statement.end_byte, ending + following)]

    def first_in(self, block: Node, lines: Sequence[str]) -> Edit:
        gap = self._gap(block.children[1])
        return insertion(block.start_byte + 1, "".join(gap + line for line in lines))

    def _gap(self, statement: Node) -> str:
        """What goes between it and a statement beside it: its indentation, unless it shares its line."""
        margin = self._bytes[: statement.start_byte].rpartition(b"\n")[2].decode()
        return " " if margin.strip() else f"\n{margin}"


Rewrite: TypeAlias = Callable[[Site], Iterable[Edit]]


def insertion(position: int, new: str) -> Edit:
    return Edit(position, position, new)


def ancestors(node: Node) -> Iterator[Node]:
    """From the parent out to the function or closure that holds the node."""
    while node.parent and node.type not in _OWN_BODIES:
        node = node.parent
        yield node


def label(node: Node) -> Node | None:
    """Of a loop, a block, a `break` or a `continue`."""
    first = node.named_children[:1]
    return first[0] if first and first[0].type == "label" else None


def loops_around(node: Node) -> list[Node]:
    """From the innermost out. What a `for` iterates over is evaluated outside it."""
    return [
        loop
        for loop in ancestors(node)
        if loop.type in LOOPS and (loop.type != "for_expression" or field(loop, "body").start_byte <= node.start_byte)
    ]


def target(jump: Node) -> Node | None:
    """The loop or block that a `break` or `continue` belongs to, or None for a `return`."""
    if jump.type == "return_expression":
        return None
    if wanted := label(jump):
        return next(node for node in ancestors(jump) if (name := label(node)) and text(name) == text(wanted))
    return loops_around(jump)[0]


def is_broken_out_of(loop: Node, site: Site) -> bool:
    return any(target(jump) == loop for jump in site.nodes("break_expression", within=loop))


def declaration(name: str, use: Node) -> Node | None:
    """The nearest `let` or parameter before `use` that binds this name."""
    for scope in ancestors(use):
        parameters = scope.child_by_field_name("parameters")
        for node in reversed((parameters or scope).named_children):
            is_earlier = node.type in ("let_declaration", "parameter") and node.end_byte <= use.start_byte
            if is_earlier and name in re.findall(r"\w+", text(field(node, "pattern"))):
                return node
    return None


def root_variable(place: Node) -> str | None:
    """`grid`, of `grid[i][j].count`."""
    while place.type in ("index_expression", "field_expression", "parenthesized_expression", "unary_expression"):
        place = place.named_children[0]
    return text(place) if place.type == "identifier" else None


def is_literal(node: Node) -> bool:
    return re.fullmatch(r"-?\d\w*|true|false|None", text(node)) is not None


def _statement(node: Node) -> Node | None:
    if node.parent is None or node.parent.type not in ("expression_statement", "block"):
        return None
    return node if node.parent.type == "block" else node.parent
