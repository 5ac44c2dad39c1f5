"""The types that inference gives to Python values, and how two of them merge.

A scalar type only widens along the flow of values. Containers that meet are unified instead, so a `Shape` also
stands for a class of objects that may be aliases of each other.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Literal, TypeAlias, TypeGuard

MAX_NESTING = 6


class Refusal(Exception):
    """The reference uses a construct whose meaning the compiler cannot keep. The message names it."""


class Pending(Refusal):
    """A type is not known yet. A later round of inference may supply it."""

    def __init__(self) -> None:
        super().__init__("a value whose type cannot be inferred")


class Scalar(Enum):
    UNKNOWN = "unknown"
    NONE = "None"
    BOOL = "bool"
    NAT = "natural"
    INT = "int"
    EXTENDED = "int or inf"
    SIZE = "index"
    CHAR = "character"
    STR = "str"
    TREE = "TreeNode"
    LINKED = "ListNode"


UNKNOWN, NONE, BOOL, NAT, INT, EXTENDED, SIZE, CHAR, STR, TREE, LINKED = Scalar
NUMBERS = (BOOL, NAT, INT, EXTENDED)
TEXTS = (CHAR, STR)
NODES = (TREE, LINKED)
_SELF_SIMILAR = "a container that holds containers of its own type"
_RUST = {NONE: "()", BOOL: "bool", SIZE: "usize", CHAR: "u8", STR: "Vec<u8>", TREE: "Tree", LINKED: "ListNode"}

Kind: TypeAlias = Literal["list", "set", "dict", "tuple", "object"]


@dataclass(frozen=True)
class Maybe:
    inner: Type


@dataclass(eq=False)
class Layout:
    """What all unified shapes share."""

    kind: Kind
    items: list[Type]
    name: str = ""
    """`Counter`, `defaultdict`, or an object's class."""
    fields: tuple[str, ...] = ()
    missing: ast.expr | None = None
    """What a `defaultdict` makes for an absent key."""
    observed: bool = False
    """Whether the program can tell which keys a dict has."""
    frozen: bool = False
    """Whether a list stands for a tuple, for which `+=` makes a new object."""
    merged: Layout | None = None


class Shape:
    """The type of a container."""

    def __init__(self, kind: Kind, items: list[Type], name: str = "", fields: tuple[str, ...] = ()) -> None:
        self._layout = Layout(kind, items, name, fields)

    @property
    def layout(self) -> Layout:
        while self._layout.merged:
            self._layout = self._layout.merged
        return self._layout

    @property
    def kind(self) -> Kind:
        return self.layout.kind

    @property
    def items(self) -> list[Type]:
        return self.layout.items

    def widen(self, position: int, type_: Type) -> Type:
        """Makes room for `type_` among the items, and gives the items' type. A list has a single position."""
        position = min(position, len(self.items) - 1)
        joined = join(self.items[position], type_)
        if self.layout in layouts(joined):
            raise Refusal(_SELF_SIMILAR)
        self.items[position] = joined
        return joined

    def flatten(self) -> None:
        """Turns a tuple that is used as a sequence into a list."""
        if self.kind == "tuple":
            item: Type = UNKNOWN
            for type_ in self.items:
                item = join(item, type_)
            self.layout.kind, self.layout.items, self.layout.frozen = "list", [item], True


Type: TypeAlias = Scalar | Maybe | Shape


def is_a(type_: Type, *kinds: Kind) -> TypeGuard[Shape]:
    return isinstance(type_, Shape) and type_.kind in kinds


def join(a: Type, b: Type) -> Type:
    if a is UNKNOWN or b is UNKNOWN or a == b:
        return b if a is UNKNOWN else a
    for chain in (NUMBERS, TEXTS):
        if a in chain and b in chain:
            return max(a, b, key=chain.index)
    if isinstance(a, Shape) and isinstance(b, Shape):
        return _unify(a, b)
    for optional, other in ((a, b), (b, a)):
        if optional is NONE:
            return other if other in NODES or isinstance(other, Maybe) else Maybe(other)
    if isinstance(a, Maybe) or isinstance(b, Maybe):
        return Maybe(join(required(a), required(b)))
    raise _conflict(a, b)


def _conflict(a: Type, b: Type) -> Refusal:
    return Refusal(f"a value that is sometimes {noun(a)} and sometimes {noun(b)}")


def _unify(a: Shape, b: Shape) -> Shape:
    if a.layout is b.layout:
        return a
    if {a.kind, b.kind} <= {"tuple", "list"} and (a.kind != b.kind or len(a.items) != len(b.items)):
        a.flatten()
        b.flatten()
    kept, gone = a.layout, b.layout
    defaults = {layout.missing and ast.dump(layout.missing) for layout in (kept, gone)}
    if (kept.kind, kept.name) != (gone.kind, gone.name) or len(defaults) > 1:
        raise _conflict(a, b)
    gone.merged = kept
    kept.observed |= gone.observed
    kept.frozen |= gone.frozen
    try:
        for position, item in enumerate(gone.items):
            a.widen(position, item)
    except Refusal:
        gone.merged = None
        raise
    return a


def weakest(type_: Type) -> Type:
    """The narrowest type with the same Rust form."""
    return NAT if type_ in (INT, EXTENDED) else type_


def required(type_: Type) -> Type:
    return type_.inner if isinstance(type_, Maybe) else type_


def element(type_: Type) -> Type:
    """What iterating over a value gives."""
    if type_ in TEXTS:
        return CHAR
    if is_a(type_, "list", "set", "dict", "tuple"):
        type_.flatten()
        return type_.items[0]
    raise Pending if type_ is UNKNOWN else Refusal(f"{noun(type_)} used as a sequence")


def is_copy(type_: Type) -> bool:
    if isinstance(type_, Shape):
        return type_.kind == "tuple" and all(map(is_copy, type_.items))
    return is_copy(type_.inner) if isinstance(type_, Maybe) else type_ not in (STR, TREE, LINKED)


def _check_depth(depth: int) -> None:
    if depth > MAX_NESTING:
        raise Refusal(_SELF_SIMILAR)


def layouts(type_: Type, depth: int = 0) -> Iterator[Layout]:
    """The containers in a value of this type, outermost first."""
    _check_depth(depth)
    if isinstance(type_ := required(type_), Shape):
        yield type_.layout
        for item in type_.items:
            yield from layouts(item, depth + 1)


def noun(type_: Type) -> str:
    if isinstance(type_, Shape):
        return type_.layout.name or type_.kind
    if isinstance(type_, Maybe):
        return f"optional {noun(type_.inner)}"
    return "int" if type_ in (NAT, EXTENDED) else "str" if type_ is CHAR else type_.value


def fingerprint(type_: Type, depth: int = 0) -> object:
    """Changes whenever inference learns something about the type."""
    _check_depth(depth)
    if isinstance(type_, Shape):
        return (
            type_.layout,
            type_.kind,
            type_.layout.observed,
            type_.layout.frozen,
            [fingerprint(item, depth + 1) for item in type_.items],
        )
    return [fingerprint(type_.inner, depth + 1)] if isinstance(type_, Maybe) else type_


def rust_type(type_: Type) -> str:
    if isinstance(type_, Scalar):
        return _RUST.get(type_, "i64")
    if isinstance(type_, Maybe):
        return f"Option<{rust_type(type_.inner)}>"
    if type_.kind == "object":
        return type_.layout.name
    items = ", ".join(map(rust_type, type_.items))
    return {"tuple": f"({items})", "dict": f"Vec<({items})>"}.get(type_.kind, f"Vec<{items}>")


def borrowed_type(type_: Type) -> str:
    """How a function takes a value that it only reads."""
    text = rust_type(type_)
    return text if is_copy(type_) else f"&[{text[4:-1]}]" if text.startswith("Vec<") else f"&{text}"
