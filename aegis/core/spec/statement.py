"""Prints a claim as the Lean statement that is frozen."""

from collections.abc import Sequence

from aegis.core.lean_text import lean_type
from aegis.core.records import SecondCall
from aegis.core.spec.syntax import OTHER, OTHER_RESULT, RESULT, Expr, SpecError, free_variables
from aegis.core.spec.terms import PROP, Term, convert
from aegis.core.spec.to_lean import Printer
from aegis.core.types import Signature

RAW_POST = "Post"
"""The Boolean function of the parameters and the result that a claim in raw Lean defines."""


def check_precondition(expr: Expr, signature: Signature) -> None:
    """Raises `SpecError` unless `expr` is a truth value over the parameters."""
    if RESULT in free_variables(expr):
        raise SpecError(f"a precondition cannot mention `{RESULT}`")
    Printer(signature).proposition(expr)


def statement(
    pre: Sequence[Expr],
    post: Expr,
    signature: Signature,
    entry: str,
    second: SecondCall | None = None,
    raw: str | None = None,
) -> str:
    """`∀ parameters, pre₁ → … → preₙ → entry parameters ⦃ r => post ⦄`, after the helpers that it uses."""
    printer = Printer(signature)
    lines = [f"{hypothesis:26} →" for hypothesis in _hypotheses(pre, second, printer)]
    names, result = [printer.scope[p.name].text for p in signature.parameters], printer.scope[RESULT].text
    claim = " ".join([RAW_POST, *names, result, "= true"]) if raw else printer.proposition(post).text
    if second:
        changed = [printer.scope[OTHER if p.name == second.parameter else p.name].text for p in signature.parameters]
        claim = f"{' '.join([entry, *changed])} ⦃ {printer.scope[OTHER_RESULT]} => {claim} ⦄"
        if RESULT in free_variables(second.link):
            claim = f"{printer.proposition(second.link):26} → {claim}"
    lines.append(f"{' '.join([entry, *names])} ⦃ {result} => {claim} ⦄")
    return (f"{raw.strip()}\n\n" if raw else "") + _definition("∀", lines, printer)


def satisfiable(pre: Sequence[Expr], signature: Signature, second: SecondCall | None = None) -> str:
    """A `Statement` that some input meets the precondition: `∃ parameters, pre₁ ∧ … ∧ preₙ ∧ True`."""
    printer = Printer(signature)
    lines = [f"{hypothesis:36} ∧" for hypothesis in _hypotheses(pre, second, printer)]
    return _definition("∃", [*lines, "True"], printer)


def binders(printer: Printer) -> str:
    variables = [(printer.scope[p.name].text, p.type) for p in printer.signature.parameters]
    if other := printer.scope.get(OTHER):
        variables += [(other.text, type_) for name, type_ in variables if f"{name}'" == other.text]
    return " ".join(f"({name} : {lean_type(type_)})" for name, type_ in variables)


def _hypotheses(pre: Sequence[Expr], second: SecondCall | None, printer: Printer) -> list[Term]:
    """Puts a second call's variables in the printer's scope."""
    found = [printer.proposition(conjunct) for conjunct in pre]
    if second:
        for primed, name in ((OTHER, second.parameter), (OTHER_RESULT, RESULT)):
            printer.scope[primed] = Term(f"{printer.scope[name]}'", printer.scope[name].sort)
        changed = {**printer.scope, second.parameter: printer.scope[OTHER]}
        found += [convert(printer.term(c, changed), PROP) for c in pre if second.parameter in free_variables(c)]
        if RESULT not in free_variables(second.link):
            found.append(printer.proposition(second.link))
    return found


def _definition(quantifier: str, lines: list[str], printer: Printer) -> str:
    if variables := binders(printer):
        lines = [f"{quantifier} {variables},", *(f"  {line}" for line in lines)]
    definition = "\n  ".join(["def Statement : Prop :=", *lines])
    return "\n\n".join([*(text for _, text in printer.definitions.values()), definition])
