"""Makes a solution count its steps, so that a budget and not a clock decides which calls are too long."""

from collections.abc import Iterator

from tree_sitter import Node

from aegis.rust.syntax import Edit, edited, parse

_STEP = "::aegis_harness::step();"
_REPEATABLE = {"function_item", "closure_expression", "while_expression", "for_expression", "loop_expression"}


def counting_steps(source: str) -> str:
    """The source with a step taken in each function, closure and loop body. No line moves."""
    return edited(source, _edits(parse(source)))


def _edits(root: Node) -> Iterator[Edit]:
    pending = [root]
    while pending:
        node = pending.pop()
        if _is_constant(node):
            continue
        pending.extend(node.named_children)
        if node.type in _REPEATABLE and (body := node.child_by_field_name("body")):
            yield Edit(body.start_byte, body.start_byte, f"{{ {_STEP} ")
            yield Edit(body.end_byte, body.end_byte, " }")


def _is_constant(node: Node) -> bool:
    """Whether rustc may run it while compiling, where there is no counter."""
    modifiers = [word.type for child in node.children if child.type == "function_modifiers" for word in child.children]
    return node.type in ("const_item", "static_item", "const_block") or "const" in modifiers
