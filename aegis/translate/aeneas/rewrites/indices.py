"""Turns a `for` over a slice's iterators into one over its indices, so that no borrow lives across iterations."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TypeAlias

from tree_sitter import Node

from aegis.rust.syntax import Edit, children, field, text
from aegis.translate.aeneas.rewrites.editing import Site, declaration, is_broken_out_of, root_variable

_INDEX = "\0"
"""Stands for the index in an item, until the loop's pattern has had its say on the name."""

Item: TypeAlias = "str | tuple[Item, Item]"


@dataclass(frozen=True)
class _Indexed:
    """An iterator that gives `item` for each index in `start..stop`."""

    item: Item
    stop: str
    setup: tuple[str, ...]
    start: str = "0"
    reversed: bool = False

    @property
    def from_zero(self) -> bool:
        return self.start == "0" and not self.reversed


def indices_for_broken_loops(site: Site) -> Iterator[Edit]:
    """`for &x in a.iter()` becomes `for i in 0..a.len() { let x = a[i]; … }`, where the loop has a `break`."""
    for loop in site.nodes("for_expression"):
        if is_broken_out_of(loop, site):
            yield from _rewrite(loop, site)


def indices_for_adapters(site: Site) -> Iterator[Edit]:
    for loop in site.nodes("for_expression"):
        if re.search(r"^&mut |\.(iter_mut|zip|skip|take|windows|copied|cloned)\(", text(field(loop, "value"))):
            yield from _rewrite(loop, site)


def indices_for_all_loops(site: Site) -> Iterator[Edit]:
    for loop in site.nodes("for_expression"):
        yield from _rewrite(loop, site)


def _rewrite(loop: Node, site: Site) -> Iterator[Edit]:
    pattern, value = field(loop, "pattern"), field(loop, "value")
    indexed = _Reader(loop, site).iterator(value)
    if indexed is None:
        return
    bindings = list(_bindings(text(pattern), pattern, indexed.item))
    named = next((name for name, item in bindings if item == _INDEX and name.isidentifier()), None)
    index = named or site.fresh("i")
    lets = [f"let {name} = {item.replace(_INDEX, index)};" for name, item in bindings if name != named]
    indices = ("({}..{}).rev()" if indexed.reversed else "{}..{}").format(indexed.start, indexed.stop)
    opening, closing = site.around(loop, before=indexed.setup)
    yield opening
    yield Edit(pattern.start_byte, value.end_byte, f"{index} in {indices}")
    yield site.first_in(field(loop, "body"), lets)
    yield closing


def _bindings(written: str, pattern: Node, item: Item) -> Iterator[tuple[str, str]]:
    if isinstance(item, tuple) and pattern.type == "tuple_pattern":
        parts = [part for part in pattern.children if not part.is_extra and text(part) not in "(),"]
        if len(parts) == 2 and ".." not in map(text, parts):
            for part, inner in zip(parts, item, strict=True):
                yield from _bindings(text(part), part, inner)
            return
    value = _written(item)
    if pattern.type == "reference_pattern" and not written.startswith("&mut "):
        written, value = (written[1:], value[1:]) if value.startswith("&") else (written, value)
    if written != "_":
        yield written, value


def _written(item: Item) -> str:
    return item if isinstance(item, str) else f"({', '.join(map(_written, item))})"


class _Reader:
    def __init__(self, loop: Node, site: Site) -> None:
        self._site = site
        assigned = (field(node, "left") for node in site.nodes("assignment_expression", within=loop))
        self._unstable = set(re.findall(r"\w+", text(field(loop, "pattern")))) | set(map(root_variable, assigned))

    def iterator(self, node: Node) -> _Indexed | None:
        if node.type == "reference_expression":
            return self._elements(field(node, "value"), "&mut " if text(node).startswith("&mut ") else "&")
        if node.type == "identifier":
            declared = declaration(text(node), node)
            form = declared and (declared.child_by_field_name("type") or declared.child_by_field_name("value"))
            borrow = re.match(r"&(mut )?", text(form)) if form else None
            # With no declaration, it is what an outer loop's pattern binds.
            return self._elements(node, borrow[0] if borrow else "&") if borrow or not declared else None
        method = node.child_by_field_name("function") if node.type == "call_expression" else None
        if method is None or method.type != "field_expression":
            return None
        receiver, name = field(method, "value"), text(field(method, "field"))
        match name, children(field(node, "arguments")):
            case "iter" | "iter_mut", []:
                return self._elements(receiver, "&" if name == "iter" else "&mut ")
            case "windows", [width] if re.fullmatch(r"[1-9]\d*", text(width)):
                sequence, setup = self._sequence(receiver, "&")
                item = f"&{sequence}[{_INDEX}..{_INDEX} + {text(width)}]"
                return _Indexed(item, f"{sequence}.len().saturating_sub({int(text(width)) - 1})", setup)
            case "zip", [other]:
                left, right = self.iterator(receiver), self.iterator(other)
                if left and right and left.from_zero and right.from_zero:
                    return _Indexed((left.item, right.item), _least(left.stop, right.stop), left.setup + right.setup)
            case _, arguments if name in _ADAPTERS and all(_is_pure(argument) for argument in arguments):
                inner = self.iterator(receiver)
                return inner and _ADAPTERS[name](inner, "".join(map(text, arguments)))
        return None

    def _elements(self, node: Node, borrow: str) -> _Indexed:
        sequence, setup = self._sequence(node, borrow)
        return _Indexed(f"{borrow}{sequence}[{_INDEX}]", f"{sequence}.len()", setup)

    def _sequence(self, node: Node, borrow: str) -> tuple[str, tuple[str, ...]]:
        """A name for it that means the same in every iteration, and what binds that name."""
        if node.type == "identifier" and text(node) not in self._unstable:
            return text(node), ()
        name = self._site.fresh("items")
        return name, (f"let {name} = {borrow}{'*' if node.type == 'identifier' else ''}{text(node)};",)


def _is_pure(argument: Node) -> bool:
    """So that it may be evaluated out of turn. Arithmetic may overflow, but that is a panic in any order."""
    return re.fullmatch(r"[\w +*/-]+", text(argument).replace(".len()", "")) is not None


def _least(first: str, second: str) -> str:
    return f"std::cmp::min({first}, {second})"


def _copied(inner: _Indexed, suffix: str) -> _Indexed | None:
    return replace(inner, item=inner.item[1:] + suffix) if isinstance(inner.item, str) else None


_ADAPTERS: dict[str, Callable[[_Indexed, str], _Indexed | None]] = {
    "rev": lambda inner, _: replace(inner, reversed=not inner.reversed),
    "enumerate": lambda inner, _: replace(inner, item=(_INDEX, inner.item)) if inner.from_zero else None,
    "skip": lambda inner, count: replace(inner, start=count) if inner.from_zero else None,
    "take": lambda inner, count: replace(inner, stop=_least(inner.stop, count)) if inner.from_zero else None,
    "copied": lambda inner, _: _copied(inner, ""),
    "cloned": lambda inner, _: _copied(inner, ".clone()"),
}
