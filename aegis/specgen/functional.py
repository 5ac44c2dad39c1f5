"""Claims that pin the result down: a specification, and near misses of it."""

from collections.abc import Iterator

from aegis.core.records import Category, Claim, Problem
from aegis.core.spec.parse import parse
from aegis.core.spec.syntax import Each, Expr, Lit, Op, SpecError, edits
from aegis.core.spec.to_lean import Printer
from aegis.core.types import BOOL, Signature
from aegis.specgen.declarative import read_reference
from aegis.specgen.observations import Observer, truths
from aegis.specgen.proposal import Proposal

_SWAPS = {
    "<": ("<=", ">"), "<=": ("<", ">="), ">": (">=", "<"), ">=": (">", "<="), "==": ("!=",), "!=": ("==",),
    "+": ("-",), "-": ("+",), "and": ("or",), "or": ("and",), "min": ("max",), "max": ("min",),
    "is_sorted": ("is_increasing",), "is_increasing": ("is_sorted",),
}  # fmt: skip
"""Each swap has its inverse, so that a near miss reads like the specification of another problem."""


def functional(problem: Problem, observer: Observer, tried: int) -> Iterator[Proposal]:
    program, rng = observer.program, observer.inputs.rng
    if (specification := _specification(problem, observer)) is None:
        return
    yield Proposal(Claim(Category.FUNCTIONAL, program.precondition, specification), "specification", -10, 0, True)
    near = [post for post in dict.fromkeys(edits(specification, _slips)) if _root(post) == _root(specification)]
    for post in rng.sample(near, min(tried, len(near))):
        if _is_well_typed(post, program.signature):
            yield Proposal(Claim(Category.FUNCTIONAL, program.precondition, post), "specification")


def _specification(problem: Problem, observer: Observer) -> Expr | None:
    """The problem's own, or else a reading of its reference that every run bears out."""
    if problem.specification:
        return parse(problem.specification)
    signature, pre = observer.program.signature, observer.program.precondition
    names = [parameter.name for parameter in signature.parameters]
    post = read_reference(problem.reference or "", problem.entry, names, signature.output == BOOL)
    if post is None or not _is_well_typed(post, signature):
        return None
    return None if False in truths(Claim(Category.FUNCTIONAL, pre, post), observer.under(pre), signature) else post


def _is_well_typed(post: Expr, signature: Signature) -> bool:
    try:
        Printer(signature).proposition(post)
    except SpecError:
        return False
    return True


def _root(expr: Expr) -> str | None:
    return expr.name if isinstance(expr, Op) else None


def _slips(expr: Expr) -> Iterator[Expr]:
    match expr:
        case Each("all" | "any" as kind, variable, domain, body) if _root(body) not in ("implies", "and"):
            yield Each("any" if kind == "all" else "all", variable, domain, body)
        case Op("+" | "-", (left, Lit(1))):
            yield left
        case Op("range" | "take", (*first, Op("len") as end)):
            yield Op(expr.name, (*first, Op("-", (end, Lit(1)))))
        case Op("<" | "<=" | ">" | ">=" | "==" | "!=" | "%" | "//" | "*", (left, Lit(value))) if 2 <= value < 10:
            yield from (Op(expr.name, (left, Lit(new))) for new in (value - 1, value + 1) if new >= 2)
    if isinstance(expr, Op):
        yield from (Op(name, expr.args) for name in _SWAPS.get(expr.name, ()))
