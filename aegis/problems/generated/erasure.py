"""What is left of a program without its names, or without its constants as well."""

from typing import NamedTuple

from aegis.rust.syntax import Edit, edited, parse, walk

_NAMES = ("identifier", "type_identifier", "primitive_type")
_CONSTANTS = ("integer_literal", "char_literal", "boolean_literal")


class Erasure(NamedTuple):
    unnamed: str
    """Without the names of variables, functions and types."""
    shape: str
    """Without constants either."""


def erase(rust: str) -> Erasure:
    nodes = list(walk(parse(rust)))
    names, constants = (
        [Edit(node.start_byte, node.end_byte, "_") for node in nodes if node.type in kinds]
        for kinds in (_NAMES, _CONSTANTS)
    )
    return Erasure(edited(rust, names), edited(rust, names + constants))
