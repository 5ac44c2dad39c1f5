"""Chooses Rust names: the source's own in snake case, numbered only where two would clash."""

import re
from collections.abc import Iterable, Iterator
from itertools import count

from aegis.problems.names import snake_case
from aegis.problems.reference.tree import Block, Function, base_name, mentioned_in, reads, statements, targets

_KEYWORDS = frozenset(
    re.findall(
        r"\w+",
        "abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen "
        "if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait "
        "true try type typeof unsafe unsized use virtual where while yield",
    )
)


def rust_name(name: str) -> str:
    name = re.sub(r"[^a-z0-9_]", "x", snake_case(name)).strip("_") or "i"
    return "this" if name == "self" else f"{name}_" if name in _KEYWORDS else f"v{name}" if name[0].isdigit() else name


def unused(name: str, taken: Iterable[str]) -> str:
    """`name`, or the first variation of it that is not taken."""
    names = set(taken)
    return next(variation for variation in _variations(name) if variation not in names)


def _variations(name: str) -> Iterator[str]:
    yield from "ijk" if name == "i" else [name]
    yield from (f"{name}{'_' * name[-1].isdigit()}{number}" for number in count(2))


def name_variables(function: Function, outer: list[str], reserved: set[str]) -> dict[str, str]:
    """`outer` has the variables in the function's signature, and `reserved` the functions that it calls."""
    names: dict[str, str] = {}
    for id_ in outer:
        names[id_] = unused(rust_name(base_name(id_)), [*reserved, *names.values()])
    _Namer(names, reserved).block(function.body, list(outer))
    read = {id_ for statement in statements(function.body) for id_ in reads(statement)}
    return {id_: name if id_ in read or id_ in outer else "_" for id_, name in names.items()}


def _is_counter(id_: str) -> bool:
    return base_name(id_) == "_" or (base_name(id_) == "i" and "#" not in id_)


class _Namer:
    def __init__(self, names: dict[str, str], reserved: set[str]) -> None:
        self.names, self.reserved = names, reserved

    def block(self, block: Block, visible: list[str]) -> None:
        for position, statement in enumerate(block):
            declared = [to.text for to in targets(statement)] if statement.kind in ("let", "for") else []
            scope = block[position + 1 :] if statement.kind == "let" else statement.blocks[0] if declared else []
            # A name may be shadowed once its variable is no longer needed.
            needed = mentioned_in(scope) if declared else set()
            for at, id_ in enumerate(declared):
                hidden = [*(other for other in visible if other in needed or _is_counter(id_)), *declared[:at]]
                taken = self.reserved | {self.names[other] for other in hidden}
                if "#" not in id_:
                    taken |= {rust_name(base_name(other)) for other in needed if "#" in other}
                self.names.setdefault(id_, unused(rust_name(base_name(id_)), taken))
            for inner in statement.blocks:
                self.block(inner, visible + declared)
            if statement.kind == "let":
                visible = visible + declared
