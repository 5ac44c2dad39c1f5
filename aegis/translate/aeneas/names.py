"""Keeps a program's names from breaking its Lean. Aeneas guards only variables, and only against some words."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from aegis.core.lean_text import KEYWORDS, escape, fresh_name
from aegis.rust.syntax import Edit, edited, field, parse, text, walk

_SHADOWED_BY_ANY = frozenset({"alloc", "core", "lift", "loop", "massert", "sorry"})
_SHADOWED_BY_FUNCTIONS = frozenset({"cont", "done", "fail", "none", "ok", "panic", "some"})
"""What Aeneas's output uses unqualified. It renames a variable of such a name by itself."""

_WRITTEN_BY_AENEAS = frozenset(
    "Type by def do else end fun if inductive let match mutual partial_fixpoint structure then where with".split()  # noqa: SIM905
)
_TOKEN = re.compile(r'"[^"]*"|«[^»]*»|\w+')


class Names:
    """Charon reads `source`, in which the names that would clash have aliases. No line moves."""

    def __init__(self, rust: str) -> None:
        root = parse(rust)
        self._words = set(re.findall(r"\w+", rust))
        functions = {name_of(field(node, "name")) for node in walk(root) if node.type == "function_item"}
        clashing = (self._words & _SHADOWED_BY_ANY) | (functions & (_SHADOWED_BY_FUNCTIONS | KEYWORDS))
        self._aliases = {name: fresh_name(name, self._words) for name in sorted(clashing)}
        self._keywords = {alias: name for name, alias in self._aliases.items() if name in KEYWORDS & functions}
        self.source = edited(rust, self._renamings(root))

    def alias(self, name: str) -> str:
        return self._aliases.get(name, name)

    def in_lean(self, lean: str) -> str:
        """Escapes what Lean reserves, and gives a function whose name is a keyword that name back."""
        return _TOKEN.sub(lambda token: self._token(token[0]), lean)

    def _token(self, token: str) -> str:
        function, loop, number = token.partition("_loop")
        if function in self._keywords:
            return escape(self._keywords[function] + loop + number)
        if token[0] not in '"«' and not token.isascii():
            return f"«{token}»"
        is_variable = token in self._words and token not in _WRITTEN_BY_AENEAS and token not in self._aliases
        return escape(token) if is_variable else token

    def _renamings(self, root: Node) -> Iterator[Edit]:
        for node in walk(root):
            if node.type in ("identifier", "shorthand_field_identifier") and name_of(node) in self._aliases:
                around = {text(other) for other in (node.prev_sibling, node.next_sibling) if other}
                is_macro = node.next_sibling is not None and text(node.next_sibling) == "!"
                if "::" not in around and not is_macro and not _is_method(node):
                    yield Edit(node.start_byte, node.end_byte, self._aliases[name_of(node)])


def name_of(identifier: Node) -> str:
    return text(identifier).removeprefix("r#")


def _is_method(name: Node) -> bool:
    """Where an `impl` declares one, or a macro's arguments call one. Its Lean name is qualified, so it is safe."""
    owner = name.parent.parent if name.parent else None
    declared = owner is not None and owner.type == "declaration_list"
    return declared or (name.prev_sibling is not None and text(name.prev_sibling) == ".")
