"""The ways from a value to a part of it, to read that part or to replace it."""

from collections.abc import Sequence
from dataclasses import dataclass

from aegis.translate.builtin.ir import Apply, Construct, Effect, Field, Literal, Term
from aegis.translate.builtin.lowering.builder import Builder
from aegis.translate.builtin.lowering.values import Close
from aegis.translate.builtin.source.types import USIZE, VECTORS, Type, tuple_type

_BY_INDEX = "(core.slice.index.SliceIndexUsizeSlice {})"
_BY_RANGE = "(core.slice.index.SliceIndexRangeUsizeSlice {})"
_OWNERS = {"slice": "Slice", "array": "Array"}


def slice_of(sequence: Type) -> Type:
    return Type("slice", (sequence.inner,))


def range_term(start: Term, end: Term) -> Term:
    return Construct(0, (start, end), Type("Range", (start.type,)))


def array_term(items: Sequence[Term], item: Type) -> Term:
    size, type_ = Literal(len(items), USIZE), Type("array", (item, Type(str(len(items)))))
    if not items:
        return Apply("(Array.make {} [] : {})", (size, type_), type_)
    return Apply(f"Array.make {{}} [ {', '.join(['{}'] * len(items))} ]", (size, *items), type_)


def length(b: Builder, sequence: Term) -> Term:
    if sequence.type.name == "array":
        return length(b, AsSlice().get(b, sequence))
    function = "Slice.len" if sequence.type.name == "slice" else "alloc.vec.Vec.len"
    return b.call(f"{function} {{}}", USIZE, sequence, effect="pure")


def opened(part: Type, whole: Type) -> Type:
    return tuple_type([part, Type("back", (part, whole))])


def _open(
    b: Builder, template: str, whole: Term, part: Type, *args: Term | Type, effect: Effect = "partial", name: str = ""
) -> tuple[Term, Close]:
    value, back = b.unpack(Apply(template, args, opened(part, whole.type)), effect, (None, name or "index_mut_back"))
    return value, lambda new: Apply("{} {}", (back, new), whole.type)


@dataclass(frozen=True)
class Member:
    """A field of a tuple, struct or variant."""

    variant: int
    index: int

    def get(self, b: Builder, whole: Term) -> Term:
        return self.open(b, whole)[0]

    def open(self, b: Builder, whole: Term) -> tuple[Term, Close]:
        type_, index = whole.type, self.index
        if type_.is_own and not b.crate.adts[type_.name].is_enum:
            part = Field(index, (whole,), b.crate.variants(type_)[0].fields[index])
            return part, lambda new: Field(index, (whole, new), type_)
        if type_.name in ("tuple", "Reverse") and len(type_.args) == 1:
            return retyped(b, whole, type_.inner), lambda new: Construct(0, (new,), type_)
        fields = b.unpack(whole) if type_.name == "tuple" else b.expect(whole, self.variant, b.fail)
        return fields[index], lambda new: Construct(self.variant, (*fields[:index], new, *fields[index + 1 :]), type_)


def retyped(b: Builder, value: Term, type_: Type) -> Term:
    """The same Lean value, under another Rust type."""
    return b.bind(Apply("{}", (value,), type_))


@dataclass(frozen=True)
class Element:
    index: Term

    def get(self, b: Builder, whole: Term) -> Term:
        item = whole.type.inner
        if whole.type.name in VECTORS:
            return b.call(f"alloc.vec.Vec.index {_BY_INDEX} {{}} {{}}", item, item, whole, self.index)
        return b.call(f"{_OWNERS[whole.type.name]}.index_usize {{}} {{}}", item, whole, self.index)

    def open(self, b: Builder, whole: Term) -> tuple[Term, Close]:
        item = whole.type.inner
        if whole.type.name in VECTORS:
            return _open(b, f"alloc.vec.Vec.index_mut {_BY_INDEX} {{}} {{}}", whole, item, item, whole, self.index)
        return _open(b, f"{_OWNERS[whole.type.name]}.index_mut_usize {{}} {{}}", whole, item, whole, self.index)

    def set(self, b: Builder, whole: Term, new: Term) -> Term:
        if whole.type.name in VECTORS:
            return self.open(b, whole)[1](new)
        return b.call(f"{_OWNERS[whole.type.name]}.update {{}} {{}} {{}}", whole.type, whole, self.index, new)


@dataclass(frozen=True)
class AsSlice:
    def get(self, b: Builder, whole: Term) -> Term:
        if whole.type.name == "slice":
            return whole
        if whole.type.name == "array":
            return b.call("Array.to_slice {}", slice_of(whole.type), whole, effect="lifted")
        return b.call("alloc.vec.Vec.deref {}", slice_of(whole.type), whole, effect="pure")

    def open(self, b: Builder, whole: Term) -> tuple[Term, Close]:
        if whole.type.name == "slice":
            return whole, lambda new: new
        owner, method = ("Array", "to_slice_mut") if whole.type.name == "array" else ("alloc.vec.Vec", "deref_mut")
        template = f"{owner}.{method} {{}}"
        return _open(b, template, whole, slice_of(whole.type), whole, effect="lifted", name=f"{method}_back")


@dataclass(frozen=True)
class Subslice:
    start: Term
    end: Term

    def get(self, b: Builder, whole: Term) -> Term:
        template = f"core.slice.index.Slice.index {_BY_RANGE} {{}} {{}}"
        return b.call(template, whole.type, whole.type.inner, whole, range_term(self.start, self.end))

    def open(self, b: Builder, whole: Term) -> tuple[Term, Close]:
        template = f"core.slice.index.Slice.index_mut {_BY_RANGE} {{}} {{}}"
        return _open(b, template, whole, whole.type, whole.type.inner, whole, range_term(self.start, self.end))


@dataclass(frozen=True)
class Through:
    """A path known only at run time, as a function with the shape of `index_mut`."""

    lens: Term

    def get(self, b: Builder, whole: Term) -> Term:
        return self.open(b, whole)[0]

    def open(self, b: Builder, whole: Term) -> tuple[Term, Close]:
        return _open(b, "{} {}", whole, self.lens.type.args[1].inner, self.lens, whole, name="back")
