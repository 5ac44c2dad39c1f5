"""Walks and simplifies spec expressions."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from aegis.core.spec.evaluate import evaluator
from aegis.core.spec.syntax import Each, Expr, Fold, Lit, Op, SpecError

_ARITHMETIC = ("+", "-", "*", "//", "%", "**", "neg", "min", "max")
_MAX_BITS = 256


def children(expr: Expr) -> tuple[Expr, ...]:
    match expr:
        case Op(_, args):
            return args
        case Each(_, _, domain, body):
            return domain, body
        case Fold(_, _, initial, domain, body):
            return initial, domain, body
    return ()


def map_children(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    match expr:
        case Op(name, args):
            return Op(name, tuple(map(change, args)))
        case Each(_, _, domain, body):
            return replace(expr, domain=change(domain), body=change(body))
        case Fold(_, _, initial, domain, body):
            return replace(expr, initial=change(initial), domain=change(domain), body=change(body))
    return expr


def subterms(expr: Expr) -> Iterator[Expr]:
    yield expr
    for child in children(expr):
        yield from subterms(child)


def replaced(expr: Expr, old: Expr, new: Expr) -> Expr:
    return new if expr == old else map_children(expr, lambda child: replaced(child, old, new))


def offset(expr: Expr) -> tuple[Expr, int]:
    """`i + 1` as `(i, 1)`."""
    match expr:
        case Op("+" | "-" as name, (base, Lit(amount))):
            return base, amount if name == "+" else -amount
    return expr, 0


def shifted(expr: Expr, amount: int) -> Expr:
    return Op("+" if amount > 0 else "-", (expr, Lit(abs(amount)))) if amount else expr


def simplified(expr: Expr) -> Expr:
    """With constants worked out, and without the detours that substituting a name leaves."""
    expr = map_children(expr, simplified)
    match expr:
        case Op(name, args) if name in _ARITHMETIC and all(isinstance(arg, Lit) for arg in args):
            value = evaluator(expr, ())() if len(args) == (1 if name == "neg" else 2) else None
            if value is None or int(value).bit_length() > _MAX_BITS:
                raise SpecError("a constant is undefined or too large")
            return Lit(value)
        case Op("+" | "-", (base, Lit(0))):
            return base
        case Op("+" | "-", (Op("+" | "-", (_, Lit())) as inner, Lit())):
            return shifted(offset(inner)[0], offset(inner)[1] + offset(expr)[1])
        case Op("==", (whole, Op("*", (Lit(a), Op("//", (same, Lit(b))))))) if whole == same and a == b:
            return Op("==", (Op("%", (whole, Lit(a))), Lit(0)))
    return expr
