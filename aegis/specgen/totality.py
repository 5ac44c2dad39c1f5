"""Claims that a call returns, under the problem's precondition and under weaker ones."""

from bisect import bisect_left
from collections.abc import Iterator

from aegis.core.inputs import Bounds
from aegis.core.records import Category, Claim
from aegis.core.spec.syntax import TRUE, Each, Expr, Lit, Op
from aegis.core.types import U8, IntType, SeqType
from aegis.specgen.observations import Observer, Pre
from aegis.specgen.proposal import Proposal

_LIMITS = tuple(digit * 10**power for power in range(2, 19) for digit in (1, 2, 5))
_TESTED_LENGTH = 16


def totality(observer: Observer, tried: int) -> Iterator[Proposal]:
    """Up to `tried` of the preconditions have one conjunct dropped or off by one."""
    pre = observer.program.precondition
    yield _proposal(pre, "limits", 0)._replace(is_essential=True)
    weaker = list(dict.fromkeys(_weaker(pre)))
    yield from observer.inputs.rng.sample(weaker, min(tried, len(weaker)))
    yield from (_proposal(wider, "limits", 0.5) for wider in _around_overflow(observer))


def _proposal(pre: Pre, form: str, oddness: float) -> Proposal:
    return Proposal(Claim(Category.TOTALITY, pre, TRUE), form, 0, oddness)


def _weaker(pre: Pre) -> Iterator[Proposal]:
    """Upper limits on lengths stay: without them a claim could fail only on inputs that no kernel can replay."""
    for index, conjunct in enumerate(pre):
        if not _limits_length(conjunct):
            yield _proposal(pre[:index] + pre[index + 1 :], "dropped", 1)
            for looser in _off_by_one(conjunct):
                yield _proposal((*pre[:index], looser, *pre[index + 1 :]), "limits", 0.5)


def _around_overflow(observer: Observer) -> list[Pre]:
    """Wider ranges of elements: the first that lets a failure in, and one that should be safe at full length."""
    program = observer.program
    sequences = [p for p in program.signature.parameters if isinstance(p.type, SeqType)]
    ends = []
    for type_ in (parameter.type for parameter in sequences):
        while isinstance(type_, SeqType):
            type_ = type_.element
        ends += [type_.max] if isinstance(type_, IntType) else []
    widened = {n: tuple(_widened(c, n) for c in program.precondition) for n in _LIMITS if n <= min(ends, default=0)}
    limits = [limit for limit, pre in widened.items() if pre != program.precondition and limit > U8.max]

    def fails(limit: int) -> bool:
        return any(case.result is None for case in observer.under(widened[limit]))

    if not limits or not observer.returns:
        return []
    if not fails(limits[-1]):
        return [widened[observer.inputs.rng.choice(limits[-4:])]]
    coarse = limits[::-3][::-1]
    first = coarse[bisect_left(coarse, True, hi=len(coarse) - 1, key=fails)]
    known = Bounds(program.signature, program.precondition)
    growth = max(max(known.length(p.name).high for p in sequences) // _TESTED_LENGTH, 1)
    safe = [limit for limit in limits if limit * growth * 10 <= first]
    return [widened[limit] for limit in (*safe[-1:], first)]


def _limits_length(expr: Expr) -> bool:
    match expr:
        case Op("<=" | "<", (Op("len"), Lit())) | Op(">=" | ">", (Lit(), Op("len"))):
            return True
        case Op("and", args):
            return any(map(_limits_length, args))
    return isinstance(expr, Each) and _limits_length(expr.body)


def _off_by_one(expr: Expr) -> Iterator[Expr]:
    match expr:
        case Op("<", args):
            yield Op("<=", args)
        case Op("<=", (Lit(low), value)) if abs(low) <= 2:
            yield Op("<=", (Lit(low - 1), value))
        case Op("<=", (value, limit)) if not isinstance(limit, Lit) and not isinstance(value, Lit):
            yield Op("<=", (value, Op("+", (limit, Lit(1)))))
        case Op("==", (Op("len"), Op("len")) as args):
            yield Op("<=", args)
            yield Op("<=", args[::-1])
        case Op("and", (left, right)):
            yield from (Op("and", (looser, right)) for looser in _off_by_one(left))
            yield from (Op("and", (left, looser)) for looser in _off_by_one(right))
        case Each("all", variable, domain, body):
            yield from (Each("all", variable, domain, looser) for looser in _off_by_one(body))


def _widened(expr: Expr, limit: int) -> Expr:
    """Only the ranges of elements: a larger scalar is most often a longer run."""

    def widen(part: Expr) -> Expr:
        match part:
            case Op("<=", (Lit(low), value)) if -limit < low < -9 and not _is_length(value):
                return Op("<=", (Lit(-limit), value))
            case Op("<=", (value, Lit(high))) if 9 < high < limit and not _is_length(value):
                return Op("<=", (value, Lit(limit)))
            case Op("and", args):
                return Op("and", tuple(map(widen, args)))
        return _widened(part, limit)

    if isinstance(expr, Each) and expr.kind == "all":
        return Each("all", expr.variable, expr.domain, widen(expr.body))
    return expr


def _is_length(expr: Expr) -> bool:
    return isinstance(expr, Op) and expr.name == "len"
