"""Writes names, types and values as Lean, in the dialect of Aeneas."""

from collections.abc import Container
from importlib.resources import files
from itertools import chain, count

from aegis.core.types import AdtType, BoolType, IntType, OptionType, SeqType, Signature, TupleType, Type
from aegis.core.values import Value

NAMESPACE = "solution"

KEYWORDS = frozenset(files(__package__).joinpath("lean_keywords.txt").read_text().split())
"""The words that the pinned Lean reserves, and the two that Mathlib adds."""


def escape(name: str) -> str:
    return f"«{name}»" if name in KEYWORDS else name


def fresh_name(name: str, taken: Container[str]) -> str:
    """`name`, or `name1`, `name2`, … where it is reserved or taken."""
    candidates = chain([name], (f"{name}{number}" for number in count(1)))
    return next(c for c in candidates if c not in KEYWORDS and c not in taken)


def argument(text: str) -> str:
    """Parenthesises a type or value of this module, where it needs that to be an argument."""
    return f"({text})" if " " in text else text


def lean_type(type_: Type) -> str:
    """The type, as written outside the program's namespace."""
    match type_:
        case IntType(name):
            return f"Std.{name.capitalize()}"
        case BoolType():
            return "Bool"
        case SeqType(element, "array", length):
            return f"Std.Array {argument(lean_type(element))} {length}#usize"
        case SeqType(element, kind):
            return f"{'Slice' if kind == 'slice' else 'alloc.vec.Vec'} {argument(lean_type(element))}"
        case TupleType(items):
            parts = [f"({lean_type(i)})" if isinstance(i, TupleType) else lean_type(i) for i in items]
            return " × ".join(parts) or "Unit"
        case OptionType(inner):
            return f"Option {argument(lean_type(inner))}"
        case AdtType(name):
            return f"{NAMESPACE}.{escape(name)}"


def lean_value(value: Value, type_: Type, signature: Signature) -> str:
    """A term for the value, to be elaborated against `lean_type(type_)`."""
    match type_:
        case IntType(name):
            return f"({value})#{name}" if value < 0 else f"{value}#{name}"
        case BoolType():
            return "true" if value else "false"
        case SeqType(element):
            return f"⟨[{', '.join(lean_value(item, element, signature) for item in value)}], by decide⟩"
        case TupleType(items):
            parts = [lean_value(item, of, signature) for item, of in zip(value, items, strict=True)]
            return f"({', '.join(parts)})"
    constructor = signature.constructors(type_)[value.tag]
    if isinstance(type_, OptionType):
        name = constructor.name.lower()
    else:
        name = escape(constructor.name) if signature.adt(type_).is_enum else "mk"
    fields = zip(value.fields, constructor.fields, strict=True)
    return " ".join([f".{name}", *(argument(lean_value(item, of, signature)) for item, of in fields)])
