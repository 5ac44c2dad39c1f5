"""Translates the spec language into the model's formulas."""

from collections.abc import Callable, Mapping

from aegis.core.spec.syntax import Each, Expr, Fold, Lit, Op, Var
from aegis.labels.dialect.syntax import Unsupported
from aegis.labels.model.folds import extreme, filtered, fold, stream, total
from aegis.labels.model.operations import absolute, greatest, least, operate
from aegis.labels.model.shapes import INTEGER
from aegis.labels.model.terms import (
    Formula,
    Term,
    choose,
    eq,
    every,
    for_each,
    iff,
    implies,
    le,
    lt,
    negate,
    some,
    unknown,
)
from aegis.labels.model.values import Scalar, Seq, Struct, Value, elements, listed, merge, pair


def _number(term: Term) -> Scalar:
    return Scalar(term, INTEGER)


def _equal(a: Value, b: Value) -> Formula:
    if a is None or b is None:
        return True
    match a:
        case Scalar(term):
            return eq(term, b.term)
        case Seq():
            return every(eq(a.length, b.length), for_each(a.length, lambda k: _equal(a.at(k), b.at(k))))
        case Struct(fields):
            return every(*(_equal(value, b.fields[name]) for name, value in fields.items()))
    return iff(a, b)


def _floor(a: Term, b: Term) -> tuple[Term, Term]:
    """Lean's `/` and `%`, from Rust's."""
    if b == 0:
        return 0, a
    quotient, rest = operate("/", a, b), operate("%", a, b)
    if not (isinstance(b, int) and b > 0):
        agrees = every(le(0, a), lt(0, b))
        return choose(agrees, quotient, unknown("floor", indices=(a, b))), choose(
            agrees, rest, unknown("mod", indices=(a, b))
        )
    return choose(lt(rest, 0), quotient - 1, quotient), choose(lt(rest, 0), rest + b, rest)


def _power(base: Term, exponent: Term) -> Term:
    if not (isinstance(base, int) and isinstance(exponent, int)):
        raise Unsupported("`**` in the statement")
    return int(base**exponent)


def _pairwise(items: Seq, related: Callable[[Value, Value], Formula]) -> Formula:
    def after(i: Term) -> Formula:
        return for_each(items.length, lambda j: implies(lt(i, j), related(items.at(i), items.at(j))))

    return for_each(items.length, after)


def _quantified(items: Seq, test: Callable[[Value], Formula], universal: bool) -> Formula:
    source, keeps = stream(items)

    def at(index: Term) -> Formula:
        item = source.at(index)
        return universal if item is None else (implies if universal else every)(keeps(index), test(item))

    return for_each(source.length, at, universal)


def _each(kind: str, items: Seq, body: Callable[[Value], Value]) -> Value:
    source, keeps = stream(items)

    def at(index: Term) -> Value:
        item = source.at(index)
        return None if item is None else body(item)

    if kind == "filter":
        return filtered(source, lambda index: every(keeps(index), at(index) or False))
    if kind == "map":
        mapped = Seq(source.length, at, None, source.offset)
        return mapped if source is items else filtered(mapped, keeps)
    return _quantified(items, body, kind == "all")


_OPERATORS: dict[tuple[str, int], Callable[..., Value]] = {
    ("not", 1): negate,
    ("and", 2): every,
    ("or", 2): some,
    ("implies", 2): implies,
    ("if", 3): merge,
    ("==", 2): _equal,
    ("!=", 2): lambda a, b: negate(_equal(a, b)),
    ("<", 2): lambda a, b: lt(a.term, b.term),
    ("<=", 2): lambda a, b: le(a.term, b.term),
    (">", 2): lambda a, b: lt(b.term, a.term),
    (">=", 2): lambda a, b: le(b.term, a.term),
    ("+", 2): lambda a, b: a + b if isinstance(a, Seq) else _number(a.term + b.term),
    ("-", 2): lambda a, b: _number(a.term - b.term),
    ("neg", 1): lambda a: _number(-a.term),
    ("*", 2): lambda a, b: _number(a.term * b.term),
    ("//", 2): lambda a, b: _number(_floor(a.term, b.term)[0]),
    ("%", 2): lambda a, b: _number(_floor(a.term, b.term)[1]),
    ("**", 2): lambda a, b: _number(_power(a.term, b.term)),
    ("abs", 1): lambda a: _number(absolute(a.term)),
    ("min", 2): lambda a, b: _number(least(a.term, b.term)),
    ("max", 2): lambda a, b: _number(greatest(a.term, b.term)),
    ("len", 1): lambda s: _number(s.length),
    ("sum", 1): lambda s: _number(total(s, lambda x: x.term)),
    ("count", 2): lambda s, wanted: _number(total(s, lambda x: choose(_equal(x, wanted), 1, 0))),
    ("min", 1): lambda s: _number(extreme(s, -1)),
    ("max", 1): lambda s: _number(extreme(s, 1)),
    ("take", 2): lambda s, n: s.part(0, least(greatest(n.term, 0), s.length)),
    ("drop", 2): lambda s, n: s.part(least(greatest(n.term, 0), s.length), s.length),
    ("reversed", 1): lambda s: Seq(s.length, lambda k: s.at(s.length - 1 - k)),
    ("in", 2): lambda x, s: _quantified(s, lambda item: _equal(x, item), universal=False),
    ("is_sorted", 1): lambda s: _pairwise(s, lambda a, b: le(a.term, b.term)),
    ("is_increasing", 1): lambda s: _pairwise(s, lambda a, b: lt(a.term, b.term)),
    ("distinct", 1): lambda s: _pairwise(s, lambda a, b: negate(_equal(a, b))),
    ("range", 1): lambda n: Seq(greatest(n.term, 0), _number),
    ("range", 2): lambda low, high: Seq(greatest(high.term - low.term, 0), lambda k: _number(low.term + k)),
    ("is_some", 1): lambda o: le(1, o.length),
    ("unwrap", 1): lambda o: _index(o, 0),
    ("items", 1): lambda o: o,
    ("values", 1): elements,
}


def translate(expr: Expr, scope: Mapping[str, Value]) -> Value:
    match expr:
        case Lit(value):
            return value if isinstance(value, bool) else _number(value)
        case Var(name):
            return scope[name]
        case Op("index", (whole, position)):
            return _index(translate(whole, scope), translate(position, scope).term)
        case Op("list", args):
            return listed([translate(arg, scope) for arg in args])
        case Op("tuple", (first, *rest)):
            return pair(translate(first, scope), translate(Op("tuple", tuple(rest)) if rest[1:] else rest[0], scope))
        case Op(name, args):
            if (name, len(args)) not in _OPERATORS:
                raise Unsupported(f"`{name}` in the statement")
            return _OPERATORS[name, len(args)](*(translate(arg, scope) for arg in args))
        case Each(kind, variable, domain, body):
            return _each(kind, translate(domain, scope), lambda item: translate(body, {**scope, variable: item}))
        case Fold(accumulator, variable, initial, domain, body):
            if not isinstance(start := translate(initial, scope), Scalar):
                raise Unsupported("a fold of anything but numbers")

            def step(so_far: Term, item: Value) -> Term:
                result: Scalar = translate(body, {**scope, accumulator: _number(so_far), variable: item})
                return result.term

            return _number(fold(translate(domain, scope), start.term, step))


def _index(whole: Value, index: Term) -> Value:
    if isinstance(whole, Seq):
        found = whole.at(index)
        return _number(0) if found is None else found
    assert isinstance(index, int)
    for _ in range(index):
        whole = whole.fields["2"]
    return whole.fields["1"] if isinstance(whole, Struct) and "1" in whole.fields else whole


def mentions(expr: Expr, operator: str) -> bool:
    if isinstance(expr, Each | Fold):
        return mentions(expr.domain, operator) or mentions(expr.body, operator)
    return isinstance(expr, Op) and (expr.name == operator or any(mentions(arg, operator) for arg in expr.args))
