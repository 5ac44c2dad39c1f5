"""A call of a standard function, and the kinds of row that describe one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NoReturn, TypeAlias

from aegis.translate.builtin.ir import NOTHING, Apply, Effect, Term
from aegis.translate.builtin.lowering import places
from aegis.translate.builtin.lowering.arithmetic import scalar_name
from aegis.translate.builtin.lowering.builder import Builder
from aegis.translate.builtin.lowering.values import Closure, Place, Reference, Value, as_closure, none
from aegis.translate.builtin.refusal import Unsupported
from aegis.translate.builtin.source.crate import type_advice
from aegis.translate.builtin.source.types import BOOL, Type, tuple_type


@dataclass(frozen=True)
class Call:
    b: Builder
    owner: str
    """The function's trait, or its module."""
    name: str
    args: Sequence[Value]
    generics: tuple[Type, ...]
    signature: Type | None

    def __getitem__(self, index: int) -> Term:
        return places.load(self.b, self.args[index])

    @property
    def declared(self) -> Type:
        """The result's type in Rust."""
        if self.signature is None:
            raise Unsupported(f"passing `{self.name}` as a value", "use a closure")
        return self.signature.args[-1]

    @property
    def type(self) -> Type:
        return self.b.crate.erase(self.declared)

    @property
    def none(self) -> Value:
        return none(self.b, self.declared)

    def place(self, index: int = 0) -> Place:
        """What an argument points to. Behind a `&`, that cannot be assigned."""
        argument = self.args[index]
        return argument.place if isinstance(argument, Reference) else Place(argument)

    def borrow(self, place: Place) -> Value:
        """A reference of the same kind as the first argument."""
        return Reference(place) if isinstance(self.args[0], Reference) else places.read(self.b, place)

    def closure(self, index: int) -> Closure:
        return as_closure(self.args[index])

    def change(self, new: Callable[[Term], Term]) -> Value:
        """Replaces what the first argument points to."""
        old, store = places.open_place(self.b, self.place())
        store(new(old))
        return NOTHING

    def refuse(self, advice: str = "write it as a loop, or with the methods listed in docs/rust.md") -> NoReturn:
        types = tuple_type([*self.generics, *(self.signature.args if self.signature else ())])
        raise type_advice(types) or Unsupported(f"`{self.owner}::{self.name}`", advice)


Row: TypeAlias = Callable[[Call], Value]
Table: TypeAlias = dict[str, Row]
"""By `owner::name`, where either may list several, as in `vec|vec_deque::len|capacity`."""


def clone_instance(type_: Type) -> Term:
    if type_.integer or type_ == BOOL:
        return Apply(f"core.clone.Clone{scalar_name(type_) if type_.integer else 'Bool'}", (), type_)
    if type_.name == "Vec":
        return Apply("core.clone.CloneallocvecVec {}", (clone_instance(type_.inner),), type_)
    return Apply("BuiltinClone {}", (type_,), type_)


def _application(c: Call, head: str, first: Term, type_: Type) -> Apply:
    """In `head`, `INT` is the first argument's type, `NAME` the function's name, and `CLONE` clones an item."""
    head = head.replace("NAME", c.name)
    if "INT" in head:
        head = head.replace("INT", scalar_name(first.type))
    instances = [clone_instance(first.type.inner)] if "CLONE" in head else []
    arguments = [first, *(c[index] for index in range(1, len(c.args)))]
    return Apply(head.replace("CLONE", "{}") + " {}" * len(arguments), (*instances, *arguments), type_)


def function(head: str, effect: Effect = "partial", returns: Type | None = None) -> Row:
    """The library function `head`, on the same arguments."""

    def row(c: Call) -> Value:
        first = c[0]
        return c.b.bind(_application(c, head, first, returns or c.type), effect)

    return row


def operation(head: str, effect: Effect = "partial") -> Row:
    """The same, for one that returns the type of its first argument."""
    return lambda c: function(head, effect, c.b.crate.erase(c[0].type))(c)


def mutator(head: str, effect: Effect = "partial") -> Row:
    """One that returns the new value behind its first argument, a `&mut`."""
    return lambda c: c.change(lambda old: c.b.bind(_application(c, head, old, old.type), effect))


def extractor(head: str) -> Row:
    """One that returns its result, then the new value behind its first argument."""

    def row(c: Call) -> Value:
        old, store = places.open_place(c.b, c.place())
        result, new = c.b.unpack(_application(c, head, old, tuple_type([c.type, old.type])), "partial")
        store(new)
        return result

    return row
