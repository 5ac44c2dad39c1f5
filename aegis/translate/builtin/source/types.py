"""Rust types, and a reader for the form in which rustc dumps them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from aegis.core.types import INT_TYPES, IntType
from aegis.translate.builtin.refusal import Unsupported

CRATE = "solution::"


class Type(NamedTuple):
    """A constructor and its arguments. The program's own types are named by their path, parameters `#0`, `#1`, …

    An array's length and a function item's path are arguments too.
    """

    name: str
    args: tuple[Type, ...] = ()

    @property
    def inner(self) -> Type:
        return self.args[0]

    @property
    def integer(self) -> IntType | None:
        return INT_TYPES.get("u32" if self.name == "char" else self.name)

    @property
    def is_own(self) -> bool:
        return self.name.startswith(CRATE)

    def parts(self) -> Iterator[Type]:
        yield self
        for argument in self.args:
            yield from argument.parts()

    def substitute(self, generics: Sequence[Type]) -> Type:
        if not generics:
            return self
        if self.name.startswith("#"):
            if int(self.name[1:]) >= len(generics):
                raise Unsupported("a generic parameter that the method's signature leaves open", "use concrete types")
            return generics[int(self.name[1:])]
        return Type(self.name, tuple(argument.substitute(generics) for argument in self.args))

    def __str__(self) -> str:
        arguments = ", ".join(map(str, self.args))
        name = self.name.removeprefix(CRATE)
        return _SHOWN.get(name, f"{name}<{{}}>" if arguments else name).format(arguments)


BOOL, USIZE, U8, U32, CHAR = Type("bool"), Type("usize"), Type("u8"), Type("u32"), Type("char")
UNIT, NEVER, ORDERING, LIFETIME = Type("tuple"), Type("!"), Type("Ordering"), Type("'_")

VECTORS = frozenset({"Vec", "VecDeque", "BinaryHeap", "BTreeSet", "BTreeMap"})
"""Each is a `Vec` in Lean. The last three are kept sorted, and a map's one argument is its pair."""
SEQUENCES = VECTORS | {"slice", "array"}


def option(inner: Type) -> Type:
    return Type("Option", (inner,))


def tuple_type(items: Sequence[Type]) -> Type:
    return Type("tuple", tuple(items))


_SHOWN = {"&": "&{}", "&mut": "&mut {}", "tuple": "({})", "slice": "[{}]", "array": "[{}]", "closure": "closure"}
_STD = {
    f"std::{path}": path.rpartition("::")[2]
    for path in (
        *("boxed::Box", "vec::Vec", "option::Option", "result::Result", "cmp::Ordering", "cmp::Reverse"),
        *("collections::VecDeque", "collections::BinaryHeap", "collections::BTreeSet"),
        *("ops::Range", "ops::RangeFrom", "ops::RangeTo", "ops::RangeToInclusive", "ops::RangeFull"),
    )
}
_ITEM = re.compile(r"DefId\(\d+:\d+ ~ (\w+)\[\w+\]([^)]*)\)")
_IMPL_PARAMETER = re.compile(r"\bimpl [^/]*/")
_RAW = re.compile(r"\br#")
_TOKEN = re.compile(r"'[\w{}/#]+|->|(?:[\w{}#/]|::)+|\S")
_CLOSERS = {"(": ")", "[": "]", "<": ">"}


def item_path(text: str) -> str:
    """`core::mem::swap`, from text that holds its `DefId`."""
    found = _ITEM.search(text)
    assert found, text
    return _RAW.sub("", found[1] + found[2])


@lru_cache(maxsize=4096)
def read_type(text: str) -> Type:
    text = _IMPL_PARAMETER.sub("T/", _RAW.sub("", _ITEM.sub(r"\1\2", text)))
    return _type([*reversed(_TOKEN.findall(text))])


def _type(tokens: list[str]) -> Type:
    """Takes one type from the end of `tokens`."""
    token = tokens.pop()
    following = tokens[-1] if tokens else ""
    match token:
        case "&":
            if following.startswith("'"):
                tokens.pop()
            mutable = tokens[-1] == "mut" and tokens.pop()
            return Type("&mut" if mutable else "&", (_type(tokens),))
        case "(":
            return tuple_type(_list(tokens, ")"))
        case "[":
            items = _list(tokens, "]")
            return Type("slice" if len(items) == 1 else "array", items)
        case "FnDef" if following == "(":
            tokens.pop()
            path, _, _ = tokens.pop(), tokens.pop(), tokens.pop()
            generics = _list(tokens, "]")
            _list(tokens, ")")
            return Type("fn", (Type(path), *generics))
        case "fn" | "extern" | "for" | "dyn" | "*" | "unsafe":
            _skip(tokens)
            return Type({"dyn": "dyn", "*": "pointer"}.get(token, "function pointer"))
    if following == "(":
        _skip(tokens)
        return Type(token.lower())
    if token.startswith("'"):
        return LIFETIME
    if "/#" in token:
        return Type(token.partition("/")[2])
    if token[0].isdigit():
        return Type(token.partition("_")[0])
    arguments = _list(tokens, ">") if following == "<" and tokens.pop() else ()
    if token == "std::num::TryFromIntError":
        return UNIT
    if token == "std::collections::BTreeMap":
        return Type("BTreeMap", (tuple_type(arguments[:2]),))
    if token in _STD:
        return Type(_STD[token], tuple(item for item in arguments if item.name != "std::alloc::Global"))
    builtin = token in INT_TYPES or token in ("bool", "char", "str", "!", "f16", "f32", "f64", "f128")
    return Type(token if builtin or token.startswith(("std::", "core::", "alloc::")) else CRATE + token, arguments)


def _list(tokens: list[str], closer: str) -> tuple[Type, ...]:
    items = []
    while tokens[-1] != closer:
        items.append(_type(tokens))
        _skip(tokens)
        if tokens[-1] in (",", ";"):
            tokens.pop()
    tokens.pop()
    return tuple(items)


def _skip(tokens: list[str]) -> None:
    """Drops the rest of a type whose structure does not matter."""
    depth = 0
    while tokens and (depth or tokens[-1] not in (",", ";", *_CLOSERS.values())):
        token = tokens.pop()
        depth += (token in _CLOSERS) - (token in _CLOSERS.values())
