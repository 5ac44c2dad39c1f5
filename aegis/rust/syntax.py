"""Parses and edits Rust source. Whatever reads or rewrites a solution's syntax starts here."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import tree_sitter_rust
from tree_sitter import Language, Node, Parser

_RUST = Language(tree_sitter_rust.language())


class Edit(NamedTuple):
    """Puts `text` in place of the bytes from `start` to `end`."""

    start: int
    end: int
    text: str


def parse(source: str) -> Node:
    return Parser(_RUST).parse(source.encode()).root_node


def text(node: Node) -> str:
    return (node.text or b"").decode()


def line(node: Node) -> int:
    return node.start_point.row + 1


def field(node: Node, name: str) -> Node:
    """A child that the grammar requires."""
    child = node.child_by_field_name(name)
    if child is None:
        raise ValueError(f"line {line(node)}: this {node.type} has no {name}")
    return child


def children(node: Node) -> list[Node]:
    """The named children, without comments and attributes."""
    return [child for child in node.named_children if not child.is_extra and child.type != "attribute_item"]


def walk(root: Node) -> Iterator[Node]:
    """`root` and the named nodes below it, in source order."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(node.named_children))


def edited(source: str, edits: Iterable[Edit]) -> str:
    """The source after edits that do not overlap. Insertions at one place keep their order."""
    old, pieces, position = source.encode(), [], 0
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        if edit.start < position:
            raise ValueError(f"edits overlap at byte {edit.start}")
        pieces += [old[position : edit.start], edit.text.encode()]
        position = edit.end
    return b"".join([*pieces, old[position:]]).decode()
