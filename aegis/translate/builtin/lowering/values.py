"""What an expression stands for. Only a `Term` exists in Lean: the rest is resolved during translation."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NoReturn, Protocol, TypeAlias

from aegis.translate.builtin.ir import FALSE, TRUE, Block, Construct, Statement, Term, Var
from aegis.translate.builtin.lowering.builder import Builder, Jump
from aegis.translate.builtin.refusal import Unsupported
from aegis.translate.builtin.source.types import Type, option, tuple_type

Close: TypeAlias = Callable[[Term], Term]


class Step(Protocol):
    """From a value to a part of it."""

    def get(self, b: Builder, whole: Term) -> Term: ...

    def open(self, b: Builder, whole: Term) -> tuple[Term, Close]:
        """The part, and the pure term for the whole with another part in its place."""


@dataclass(frozen=True)
class Place:
    """A part of a mutable variable; or, with any other root, a value that cannot be assigned."""

    root: Value
    steps: tuple[Step, ...] = ()
    check: tuple[list[Statement], Block] | None = None
    """The bounds check of its last step, and where that stands."""


@dataclass(frozen=True)
class Roots:
    """Several mutable variables as one tuple, for a `&mut` that may point into any of them."""

    items: tuple[Var | Roots, ...]

    @property
    def type(self) -> Type:
        return tuple_type([item.type for item in self.items])


@dataclass(frozen=True)
class Reference:
    """A `&mut`. It means its place, as a pointer does, so it does not matter when the borrow ends."""

    place: Place


@dataclass(frozen=True)
class Group:
    """A tuple or array with an item that is not a term."""

    items: tuple[Value, ...]


@dataclass(frozen=True)
class Maybe:
    """An `Option` of something that is not a term."""

    present: Term
    payload: Value | None


@dataclass(frozen=True)
class Cursor:
    """A variable that holds a `&mut` into `root`, or an `Option` of one, and may be pointed elsewhere in it."""

    root: Var | Roots
    lens: Var
    present: Var | None


@dataclass(frozen=True)
class Closure:
    """Calling it writes its body."""

    call: Callable[[Sequence[Value]], Value]

    def __call__(self, *args: Value) -> Value:
        return self.call(args)


@dataclass(frozen=True)
class Text:
    """A string literal or the message of a panic."""

    content: bytes | None = None


Visit: TypeAlias = Callable[["Value", Jump], object]
"""Handles one item. It is given a jump to the next."""


@dataclass(frozen=True)
class Span:
    """The items at the `usize` positions from `start` to `end`. Getting one has no effect."""

    start: Term
    end: Term
    item: Callable[[Term], Value]


@dataclass(frozen=True)
class Iter:
    """An iterator or range, whose state is in variables."""

    next: Callable[[Jump, Jump], Value] | None
    """Writes one step, given a jump for the end and a jump that tries again."""
    drive: Callable[[Visit, Jump], object] | None = None
    """Writes the loop over all items, given a jump for the end. Without it, that is a loop around `next`."""
    reverse: Callable[[], Iter] | None = None
    step_by: Callable[[Term], Iter] | None = None
    span: Span | None = None
    bounds: tuple[Term | None, Term | None, bool] | None = None
    """A range's start, its end, and whether that is included."""
    retries: bool = False
    """Whether `next` may use its second jump."""
    lazy: bool = False
    """Whether getting an item has effects that the standard library is free to skip."""

    def resumable(self) -> Iter:
        """Only what still holds after some items have been taken."""
        return replace(self, drive=None, reverse=None, step_by=None, span=None, bounds=None)


Value: TypeAlias = Term | Roots | Reference | Group | Maybe | Cursor | Closure | Text | Iter
Give: TypeAlias = Callable[[Value], NoReturn]


def term(value: Value) -> Term:
    if not isinstance(value, Term):
        raise Unsupported("storing a `&mut`, closure, iterator or string", "store indices or owned data")
    return value


def as_closure(value: Value) -> Closure:
    while isinstance(value, Reference):
        value = value.place.root
    if not isinstance(value, Closure):
        raise Unsupported("calling a stored function", "call it directly")
    return value


def group(items: Sequence[Value]) -> Value:
    terms = tuple(item for item in items if isinstance(item, Term))
    if len(terms) < len(items):
        return Group(tuple(items))
    return Construct(0, terms, tuple_type([item.type for item in terms]))


def some(value: Value) -> Value:
    return Construct(1, (value,), option(value.type)) if isinstance(value, Term) else Maybe(TRUE, value)


def none(b: Builder, type_: Type) -> Value:
    """`type_` is the `Option`."""
    return Construct(0, (), b.crate.erase(type_)) if b.crate.is_plain(type_) else Maybe(FALSE, None)


def payload(b: Builder, value: Value, otherwise: Jump) -> Value:
    """What a `Some` or an `Ok` holds."""
    if isinstance(value, Maybe):
        b.when(value.present, lambda: None, otherwise)
        return b.fail() if value.payload is None else value.payload
    return b.expect(term(value), int(term(value).type.name == "Option"), otherwise)[0]
