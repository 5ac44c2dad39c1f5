"""A program's types, as the prover sees them, and an unknown value of each."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from aegis.core.lean_text import NAMESPACE, escape
from aegis.core.types import BOOL, INT_TYPES, USIZE, BoolType, IntType
from aegis.labels.dialect.syntax import Apply, Module, Name, Node, Number, Unsupported
from aegis.labels.model.terms import Term, le, unknown
from aegis.labels.model.values import Opaque, Scalar, Seq, Struct, Value

INTEGER = IntType("Int", 256, True)
"""Lean's `Int`, which only ghosts have."""

NATURAL = IntType("Nat", 256, False)


@dataclass(frozen=True)
class Many:
    element: Shape
    length: int | None = None
    is_option: bool = False


@dataclass(frozen=True)
class Fields:
    fields: dict[str, Shape]


@dataclass(frozen=True)
class Enum:
    name: str
    payload: IntType | None
    """The type of a node's integer, if the enum is a linked list or tree."""


Shape: TypeAlias = IntType | BoolType | Many | Fields | Enum

_STRUCTURES: dict[str, Callable[[Shape], dict[str, Shape]]] = {
    "core.ops.range.Range": lambda of: {"start": of, "end": of},
    "core.ops.range.RangeInclusive": lambda of: {"start": of, "end": of, "exhausted": BOOL},
    "core.slice.iter.Iter": lambda of: {"slice": Many(of), "i": NATURAL},
    "core.iter.adapters.rev.Rev": lambda of: {"iter": of},
    "core.iter.adapters.enumerate.Enumerate": lambda of: {"iter": of, "count": USIZE},
    "core.iter.adapters.step_by.StepBy": lambda of: {"iter": of, "step_by": USIZE},
}


def integer_type(name: str) -> IntType | None:
    """From `Std.I64`, `.I64` or `i64`."""
    return INT_TYPES.get(name.rpartition(".")[2].lower())


def shape(node: Node, module: Module, inside: tuple[str, ...] = ()) -> Shape:
    match node:
        case Name("Bool"):
            return BOOL
        case Name("Unit"):
            return Fields({})
        case Name(name) if name in module.structures and name not in inside:
            return Fields({field: shape(of, module, (*inside, name)) for field, of in module.structures[name].items()})
        case Name(name) if name in module.enums:
            return Enum(name, _payload(name, module))
        case Name(name) if integer := integer_type(name):
            return integer
        case Apply("×", (first, second)):
            return Fields({"1": shape(first, module, inside), "2": shape(second, module, inside)})
        case Apply("Slice" | "alloc.vec.Vec" | "alloc.vec.into_iter.IntoIter" | "Option" as head, (element,)):
            return Many(shape(element, module, inside), is_option=head == "Option")
        case Apply("Array" | "Std.Array", (element, Number(length))):
            return Many(shape(element, module, inside), length)
        case Apply(head, (of,)) if head in _STRUCTURES:
            return Fields(_STRUCTURES[head](shape(of, module, inside)))
    raise Unsupported("a type without a model")


def _payload(enum: str, module: Module) -> IntType | None:
    constructors = sorted(module.enums[enum].values(), key=len)
    others = [field for field in constructors[-1] if field != Name(enum)]
    if len(constructors) == 2 and not constructors[0] and len(others) == 1 < len(constructors[1]):
        return integer_type(others[0].text) if isinstance(others[0], Name) else None
    return None


def fresh(of: Shape, name: str, module: Module, indices: tuple[Term, ...] = ()) -> Value:
    """A value whose numbers are cells, named by `name` and the way to them."""
    match of:
        case IntType():
            return Scalar(unknown(name, of.min, of.max, indices), of)
        case BoolType():
            return le(1, unknown(name, 0, 1, indices))
        case Fields(fields):
            return Struct({field: fresh(inner, f"{name}.{field}", module, indices) for field, inner in fields.items()})
        case Many(element, length, is_option):
            count = unknown(f"{name}.#", 0, 1 if is_option else USIZE.max, indices) if length is None else length
            return Seq(count, lambda k: fresh(element, f"{name}.*", module, (*indices, 0 if is_option else k)))
        case Enum(enum, payload):

            def cases(constructor: str, prefix: str) -> tuple[Value, ...]:
                types = module.enums[enum][constructor]
                return tuple(fresh(shape(type_, module), f"{prefix}.{n}", module) for n, type_ in enumerate(types))

            if payload is None:
                return Opaque(enum, cases)
            count = unknown(f"{name}.#", 0, None, indices)
            return Opaque(enum, cases, Seq(count, lambda k: fresh(payload, f"{name}.*", module, (*indices, k))))


def type_text(node: Node, module: Module, argument: bool = False) -> str:
    """The type, as written outside the program's namespace."""
    match node:
        case Name(name):
            return f"{NAMESPACE}.{escape(name)}" if name in module.structures or name in module.enums else name
        case Number(value, suffix):
            return f"{value}#{suffix}"
        case Apply(head, args):
            parts = [type_text(arg, module, argument=True) for arg in args]
            text = " × ".join(parts) if head == "×" else " ".join(["Std.Array" if head == "Array" else head, *parts])
            return f"({text})" if argument else text
    raise Unsupported("a type without a model")
