"""A typed tree over rustc's `-Zunpretty=thir-flat` dump, which is `Debug` output with one field on each line."""

from __future__ import annotations

import re
from functools import cached_property

from aegis.translate.builtin.source.types import Type, item_path, read_type

_HEADER = re.compile(r"^(DefId\(.*\)):$", re.MULTILINE)
_SPAN = re.compile(r"solution\.rs:(\d+):(\d+)")
_VARIABLES = {"Binding": "var", "VarRef": "id", "UpvarRef": "var_hir_id"}
_TRANSPARENT = {
    "Scope": "value",
    "Use": "source",
    "NeverToAny": "source",
    "PlaceTypeAscription": "source",
    "ValueTypeAscription": "source",
}


def split(dump: str) -> dict[str, str]:
    """The text of each body, by its item's path."""
    pieces = _HEADER.split(dump)
    return {item_path(header): text for header, text in zip(pieces[1::2], pieces[2::2], strict=True)}


class Entry:
    """A line of the dump, with the lines nested in it."""

    __slots__ = ("closer", "items", "line")

    def __init__(self, line: str) -> None:
        self.line = line
        self.items: list[Entry] = []
        self.closer = ""

    def __getitem__(self, key: str) -> Entry:
        prefix = f"{key}: "
        for item in self.items:
            if item.line.startswith(prefix):
                return Entry.unlabelled(item, len(prefix))
        raise KeyError(f"{key} in {self.line}")

    def unlabelled(self, start: int) -> Entry:
        entry = Entry(self.line[start:])
        entry.items, entry.closer = self.items, self.closer
        return entry

    @property
    def head(self) -> str:
        return self.line.rstrip(" {([,")

    @property
    def text(self) -> str:
        return self._whole().removesuffix(",")

    @property
    def optional(self) -> Entry | None:
        return None if self.head == "None" else self.items[0]

    def _whole(self) -> str:
        return "".join([self.line, *(item._whole() for item in self.items), self.closer])


def parse(text: str) -> Entry:
    open_entries = [Entry("")]
    for line in map(str.lstrip, text.strip().split("\n")):
        if line[0] in ")]}":
            open_entries.pop().closer = line
            continue
        entry = Entry(line)
        open_entries[-1].items.append(entry)
        if line[-1] in "([{":
            open_entries.append(entry)
    return open_entries[0].items[0]


class Body:
    """A function, closure or constant, with types put for its generic parameters."""

    def __init__(self, path: str, dump: Entry, generics: tuple[Type, ...]) -> None:
        self.path = path
        self.generics = generics
        self.tables = {table[0]: dump[table].items for table in ("exprs", "blocks", "arms", "stmts")}
        self._parameters = dump["params"].items

    @cached_property
    def value(self) -> Node:
        return self.node(Entry(f"e{len(self.tables['e']) - 1}"))

    @cached_property
    def returns(self) -> Type:
        return Node(self, self.tables["e"][-1]).type

    @cached_property
    def parameters(self) -> list[Node]:
        """Without a closure's hidden first one."""
        return [Node(self, entry) for entry in self._parameters if entry["pat"].optional]

    def node(self, entry: Entry) -> Node:
        """The node that `entry` is or refers to, past wrappers that mean nothing at run time."""
        scope = ""
        while not entry.items:
            node = Node(self, self.tables[entry.head[0]][int(entry.head[1:])], scope)
            if entry.head[0] != "e" or node.kind not in _TRANSPARENT:
                return node
            if node.kind == "Scope":
                scope = node.fields["region_scope"].text
            entry = node.fields[_TRANSPARENT[node.kind]]
        return Node(self, entry)


class Node:
    """An expression, pattern, statement, block, arm or parameter. Its kinds and fields have rustc's names."""

    def __init__(self, body: Body, entry: Entry, scope: str = "") -> None:
        self.body = body
        self.entry = entry
        self.scope = scope
        """What a `break` calls this node, if it is a loop."""
        self.fields = entry["kind"] if entry.head in ("Expr", "Pat", "Stmt") else entry
        self.kind = self.fields.head
        if self.fields.line.endswith("("):
            self.fields = self.fields.items[0]

    @cached_property
    def type(self) -> Type:
        return read_type(self.entry["ty"].text).substitute(self.body.generics)

    @property
    def position(self) -> tuple[int, int]:
        """Line and column, from 1. Zeros inside a macro of the standard library."""
        found = _SPAN.match(self.entry["span"].line)
        return (int(found[1]), int(found[2])) if found else (0, 0)

    @property
    def line(self) -> int:
        """Inside a macro of the standard library, that of the last expression before it in the program's own text."""
        table = self.body.tables["e"]
        earlier = table[: table.index(self.entry)] if self.entry in table else []
        return next(filter(None, (Node(self.body, entry).position[0] for entry in (self.entry, *earlier[::-1]))), 0)

    @property
    def name(self) -> str:
        """That of a binding."""
        return self.text("name").strip('"')

    @property
    def variable(self) -> str:
        """Which variable a binding declares or an expression reads, within its function."""
        return self.text(_VARIABLES[self.kind]).rpartition(".")[2].rstrip("),")

    def __getitem__(self, key: str) -> Node:
        return self.body.node(self.fields[key])

    def get(self, key: str) -> Node | None:
        entry = self.fields[key].optional
        return self.body.node(entry) if entry else None

    def all(self, key: str) -> list[Node]:
        return [self.body.node(entry) for entry in self.fields[key].items]

    def text(self, key: str) -> str:
        return self.fields[key].text

    def number(self, key: str) -> int:
        return int(self.text(key), 0)
