"""Writes the Lean through which the worker calls a program on inputs in wire form."""

import re

from aegis.core.lean_text import argument, escape, lean_type
from aegis.core.records import Translation
from aegis.core.templating import templates
from aegis.core.types import (
    Adt,
    AdtType,
    BoolType,
    Constructor,
    IntType,
    OptionType,
    SeqType,
    Signature,
    TupleType,
    Type,
)


def driver(translation: Translation, signature: Signature) -> str:
    def case(adt: Adt, constructor: Constructor) -> dict[str, object]:
        names = [f"field{index}" for index in range(len(constructor.fields))]
        # Aeneas defines a struct without field names as a tuple, unless it is recursive.
        if re.search(rf"\b(def|abbrev)\s+{re.escape(escape(adt.name))}\s*(:\s*Type\s*)?:=", translation.lean):
            pattern = f"({', '.join(names)})"
        else:
            pattern = " ".join([f".{escape(constructor.name) if adt.is_enum else 'mk'}", *names])
        wires = [_wire(field, signature) for field in constructor.fields]
        return {"pattern": pattern, "fields": list(zip(names, wires, strict=True))}

    types = [argument(lean_type(parameter.type)) for parameter in signature.parameters]
    template = templates("aegis.lean", ".").get_template("driver.lean.jinja")
    return template.render(
        entry=translation.entry,
        type=" → ".join([*types, f"Aeneas.Std.Result {argument(lean_type(signature.output))}"]),
        parameters=[_wire(parameter.type, signature) for parameter in signature.parameters],
        output=_wire(signature.output, signature),
        adts=[
            {"type": lean_type(AdtType(adt.name)), "cases": [case(adt, c) for c in adt.constructors]}
            for adt in signature.adts
        ],
    )


def _wire(type_: Type, signature: Signature) -> str:
    """A term of `Aeneas.Wire` for the type."""
    match type_:
        case IntType(signed=signed):
            return "Wire.signed" if signed else "Wire.unsigned"
        case BoolType():
            return "Wire.bool"
        case SeqType(element, kind):
            return f"(Wire.{'array' if kind == 'array' else 'slice'} {_wire(element, signature)})"
        case TupleType(items):
            *firsts, wire = [_wire(item, signature) for item in items] or ["Wire.unit"]
            for first in reversed(firsts):
                wire = f"(Wire.pair {first} {wire})"
            return wire
        case OptionType(inner):
            return f"(Wire.option {_wire(inner, signature)})"
        case AdtType():
            index = signature.adts.index(signature.adt(type_))
            return f"(Wire.mk aegisRead{index} aegisWrite{index})"
