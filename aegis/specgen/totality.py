"""Claims that a call returns, under the problem's precondition and under weaker ones."""

from collections.abc import Iterator

from aegis.core.records import Category, Claim
from aegis.core.spec.syntax import TRUE, Each, Expr, Lit, Op
from aegis.specgen.observations import Observer

_TRIED = 6
_WIDER = (10**9, 10**12, 10**18, 9 * 10**18)


def totality(observer: Observer) -> tuple[list[Claim], list[Claim]]:
    """Claims that no run broke, and claims that some did."""
    pre = observer.program.precondition
    weaker = list(dict.fromkeys(_weaker(pre)))
    unbroken: list[Claim] = []
    broken: list[Claim] = []
    for conjuncts in [pre, *observer.rng.sample(weaker, min(_TRIED, len(weaker)))]:
        claim = Claim(Category.TOTALITY, conjuncts, TRUE)
        (unbroken if all(observer.truths(claim)) else broken).append(claim)
    # Were the problem's own precondition always first, an altered one would mark a false claim.
    unbroken = unbroken[:2]
    observer.rng.shuffle(unbroken)
    return unbroken, broken[:3]


def _weaker(pre: tuple[Expr, ...]) -> Iterator[tuple[Expr, ...]]:
    """One conjunct dropped or off by one, or every range of values widened.

    Upper limits on lengths stay: without them a claim could fail only on inputs that no kernel can replay.
    """
    for index, conjunct in enumerate(pre):
        if not _limits_length(conjunct):
            yield pre[:index] + pre[index + 1 :]
            yield from ((*pre[:index], looser, *pre[index + 1 :]) for looser in _off_by_one(conjunct))
    for limit in _WIDER:
        if (wider := tuple(_widened(conjunct, limit) for conjunct in pre)) != pre:
            yield wider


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
            case Op("<=", (value, Lit(high))) if 255 < high < limit and not _is_length(value):
                return Op("<=", (value, Lit(limit)))
            case Op("and", args):
                return Op("and", tuple(map(widen, args)))
        return _widened(part, limit)

    if isinstance(expr, Each) and expr.kind == "all":
        return Each("all", expr.variable, expr.domain, widen(expr.body))
    return expr


def _is_length(expr: Expr) -> bool:
    return isinstance(expr, Op) and expr.name == "len"
