"""Writes proofs for a program's claims. Claims that share a precondition share one search."""

from collections.abc import Iterator, Sequence

from aegis.core.lean_text import NAMESPACE
from aegis.core.records import Category, Claim, Open, Pair
from aegis.core.spec.syntax import Expr
from aegis.labels.dialect.parse import parse_module
from aegis.labels.dialect.syntax import Unsupported
from aegis.labels.infer.emit import proof
from aegis.labels.infer.search import Search
from aegis.labels.model.paths import build
from aegis.labels.refute.runs import Runs

_GIVING_UP = (
    Unsupported,
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
)
"""The model checks no types, so Lean that it misreads ends in one of Python's own errors. That only costs a proof."""


def attempts(pair: Pair, claims: Sequence[Claim], runs: Runs) -> Iterator[tuple[Claim, str | Open]]:
    """For each claim, a submission that z3 expects the judge to accept, or why there is none."""
    signature = pair.program.signature
    module = parse_module(pair.translation.lean)
    groups: dict[tuple[Expr, ...], list[Claim]] = {}
    # A functional claim can use up the budget of a search, so it comes last.
    for claim in sorted(claims, key=lambda claim: claim.category is Category.FUNCTIONAL):
        groups.setdefault(claim.pre, []).append(claim)
    for pre, group in groups.items():
        try:
            names = [parameter.name for parameter in signature.parameters]
            root = build(module, pair.translation.entry.removeprefix(f"{NAMESPACE}."), names)
            search = Search(module, root, pre, [claim.post for claim in group], runs.short(pre))
        except _GIVING_UP as reason:
            yield from ((claim, _open(reason)) for claim in group)
            continue
        for claim in group:
            try:
                yield claim, proof(module, root, search.plan(claim.post), claim, signature)
            except _GIVING_UP as reason:
                yield claim, _open(reason)


def _open(reason: Exception) -> Open:
    return Open(str(reason) if isinstance(reason, Unsupported) else "Lean that the model misreads")
