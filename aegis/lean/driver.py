"""Writes the Lean through which the worker calls a program on inputs in wire form."""

import re

from aegis.core.lean_text import argument, escape, lean_type
from aegis.core.records import Translation
from aegis.core.templating import templates
from aegis.core.types import Adt, AdtType, Constructor, Signature


def driver(translation: Translation, signature: Signature) -> str:
    parameters = [argument(lean_type(parameter.type)) for parameter in signature.parameters]
    return (
        templates("aegis.lean", ".")
        .get_template("driver.lean.jinja")
        .render(
            entry=translation.entry,
            type=" → ".join([*parameters, f"Aeneas.Std.Result {argument(lean_type(signature.output))}"]),
            adts=[
                {"type": lean_type(AdtType(adt.name)), "cases": [_case(adt, c, translation) for c in adt.constructors]}
                for adt in signature.adts
            ],
        )
    )


def _case(adt: Adt, constructor: Constructor, translation: Translation) -> dict[str, object]:
    names = [f"field{index}" for index in range(len(constructor.fields))]
    # Aeneas defines a struct without field names as a tuple, unless it is recursive.
    if re.search(rf"\b(def|abbrev)\s+{re.escape(escape(adt.name))}\s*(:\s*Type\s*)?:=", translation.lean):
        pattern = f"({', '.join(names)})"
    else:
        pattern = " ".join([f".{escape(constructor.name) if adt.is_enum else 'mk'}", *names])
    return {"pattern": pattern, "fields": list(zip(names, map(lean_type, constructor.fields), strict=True))}
