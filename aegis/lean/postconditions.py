"""Evaluates a postcondition that is written in Lean, on a program's inputs and outputs."""

from collections.abc import Sequence

from msgspec.structs import replace

from aegis.core.drops import Drop
from aegis.core.lean_text import lean_type
from aegis.core.outcomes import Returned
from aegis.core.records import Pair
from aegis.core.spec.statement import RAW_POST
from aegis.core.spec.syntax import RESULT
from aegis.core.types import BOOL, Parameter, Signature
from aegis.core.values import Input, Value
from aegis.lean.pool import Lean

_ENTRY = "aegisPost"


def raw_truths(raw: str, runs: Sequence[tuple[Input, Value]], pair: Pair, lean: Lean) -> list[bool | None]:
    """Whether `raw`'s `Post` accepts each run. A run that failed is False; None is for what Lean does not finish."""
    signature = pair.program.signature
    parameters = (*(Parameter(p.name, p.type) for p in signature.parameters), Parameter(RESULT, signature.output))
    binders = " ".join(f"(x{at} : {lean_type(parameter.type)})" for at, parameter in enumerate(parameters))
    call = " ".join([RAW_POST, *(f"x{at}" for at in range(len(parameters)))])
    text = f"{pair.translation.lean}\n{raw}\n\ndef {_ENTRY} {binders} : Std.Result Bool := .ok ({call})\n"
    inputs = [(*arguments, result) for arguments, result in runs if result is not None]
    checker = replace(pair.translation, lean=text, entry=_ENTRY)
    outcomes = lean.run(checker, Signature(_ENTRY, parameters, BOOL, signature.adts), inputs)
    answers = iter([] if isinstance(outcomes, Drop) else outcomes)
    return [result is not None and _truth(next(answers, None)) for _, result in runs]


def _truth(outcome: object) -> bool | None:
    return outcome.wire == "1" if isinstance(outcome, Returned) else None
