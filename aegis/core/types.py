"""The Rust types that an entry function may take and return. `Box` and references are erased, as in Lean."""

from __future__ import annotations

from typing import Literal, TypeAlias

from aegis.core.base import Record


class IntType(Record, frozen=True):
    name: str
    bits: int
    signed: bool

    @property
    def min(self) -> int:
        return -(1 << self.bits - 1) if self.signed else 0

    @property
    def max(self) -> int:
        return (1 << self.bits - self.signed) - 1


class BoolType(Record, frozen=True):
    pass


class SeqType(Record, frozen=True):
    """`[T]`, `Vec<T>` or `[T; length]`. A string is a sequence of `u8`."""

    element: Type
    kind: Literal["slice", "vec", "array"] = "vec"
    length: int | None = None


class TupleType(Record, frozen=True):
    items: tuple[Type, ...]


class OptionType(Record, frozen=True):
    inner: Type


class AdtType(Record, frozen=True):
    """A struct or enum of the program. Its definition is in `Signature.adts`."""

    name: str


Type: TypeAlias = IntType | BoolType | SeqType | TupleType | OptionType | AdtType

INT_TYPES = {
    f"{sign}{width}": IntType(f"{sign}{width}", 64 if width == "size" else int(width), sign == "i")
    for sign in "iu"
    for width in ("8", "16", "32", "64", "128", "size")
}
I64, U8, USIZE = INT_TYPES["i64"], INT_TYPES["u8"], INT_TYPES["usize"]
BOOL = BoolType()
UNIT = TupleType(())


class Constructor(Record, frozen=True):
    name: str
    fields: tuple[Type, ...]
    field_names: tuple[str, ...] | None = None
    """None where the fields are positional."""


class Adt(Record, frozen=True):
    """A struct has one constructor, of its own name."""

    name: str
    is_enum: bool
    constructors: tuple[Constructor, ...]


class Parameter(Record, frozen=True):
    name: str
    type: Type
    passing: Literal["value", "ref", "mut"] = "value"


class Signature(Record, frozen=True):
    entry: str
    parameters: tuple[Parameter, ...]
    returns: Type
    adts: tuple[Adt, ...] = ()

    @property
    def inputs(self) -> TupleType:
        return TupleType(tuple(parameter.type for parameter in self.parameters))

    @property
    def outputs(self) -> tuple[Type, ...]:
        """The return value, unless it is `()`, then the final value of each `&mut` parameter."""
        returned = () if self.returns == UNIT else (self.returns,)
        return returned + tuple(p.type for p in self.parameters if p.passing == "mut")

    @property
    def output(self) -> Type:
        """What the entry function returns in Lean."""
        return self.outputs[0] if len(self.outputs) == 1 else TupleType(self.outputs)

    @property
    def tested(self) -> Type:
        """What a test expects: the return value or, if there is none, the `&mut` parameters afterwards."""
        return self.output if self.returns == UNIT else self.returns

    def adt(self, type_: AdtType) -> Adt:
        return next(adt for adt in self.adts if adt.name == type_.name)

    def constructors(self, type_: OptionType | AdtType) -> tuple[Constructor, ...]:
        if isinstance(type_, OptionType):
            return (Constructor("None", ()), Constructor("Some", (type_.inner,)))
        return self.adt(type_).constructors
