"""Prints a claim as the Lean statement that is frozen."""

from collections.abc import Sequence

from aegis.core.lean_text import lean_type
from aegis.core.spec.syntax import RESULT, Expr, SpecError, free_variables
from aegis.core.spec.to_lean import Printer
from aegis.core.types import Signature


def check_precondition(expr: Expr, signature: Signature) -> None:
    """Raises `SpecError` unless `expr` is a truth value over the parameters."""
    if RESULT in free_variables(expr):
        raise SpecError(f"a precondition cannot mention `{RESULT}`")
    Printer(signature).proposition(expr)


def statement(pre: Sequence[Expr], post: Expr, signature: Signature, entry: str) -> str:
    """`∀ parameters, pre₁ → … → preₙ → entry parameters ⦃ r => post ⦄`, after the helpers that it uses."""
    printer = Printer(signature)
    call = " ".join([entry, *(printer.scope[p.name].text for p in signature.parameters)])
    lines = [f"{printer.proposition(conjunct):26} →" for conjunct in pre]
    lines.append(f"{call} ⦃ {printer.scope[RESULT]} => {printer.proposition(post).text} ⦄")
    return _definition("∀", lines, printer)


def satisfiable(pre: Sequence[Expr], signature: Signature) -> str:
    """A `Statement` that some input meets the precondition: `∃ parameters, pre₁ ∧ … ∧ preₙ ∧ True`."""
    printer = Printer(signature)
    lines = [f"{printer.proposition(conjunct):36} ∧" for conjunct in pre]
    return _definition("∃", [*lines, "True"], printer)


def _definition(quantifier: str, lines: list[str], printer: Printer) -> str:
    binders = " ".join(f"({printer.scope[p.name]} : {lean_type(p.type)})" for p in printer.signature.parameters)
    if binders:
        lines = [f"{quantifier} {binders},", *(f"  {line}" for line in lines)]
    definition = "\n  ".join(["def Statement : Prop :=", *lines])
    return "\n\n".join([*(text for _, text in printer.definitions.values()), definition])
