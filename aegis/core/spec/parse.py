"""Reads the spec language's text form, which is a subset of Python's expressions."""

import ast
from collections.abc import Sequence
from functools import reduce

from aegis.core.spec.operators import rows
from aegis.core.spec.syntax import Each, Expr, Fold, Lit, Op, SpecError, Var

_SYMBOLS: dict[type[ast.AST], str] = {
    ast.And: "and", ast.Or: "or", ast.Not: "not", ast.USub: "neg",
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%", ast.Pow: "**",
    ast.BitAnd: "&", ast.BitXor: "^", ast.BitOr: "|",
    ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.In: "in",
}  # fmt: skip


def parse(text: str) -> Expr:
    try:
        return _expr(ast.parse(text.strip(), mode="eval").body)
    except (SyntaxError, RecursionError) as error:
        raise SpecError(f"cannot read {text[:80]!r}: {error}") from None


def conjunction(parts: Sequence[Expr], connective: str = "and") -> Expr:
    return reduce(lambda rest, part: Op(connective, (part, rest)), reversed(parts))


def _expr(node: ast.expr) -> Expr:
    match node:
        case ast.Constant(int(value)):
            return Lit(value)
        case ast.Constant(str(text)) if text.isascii():
            return Op("list", tuple(map(Lit, text.encode())))
        case ast.Call(ast.Name("ord"), [ast.Constant(str(text))], []) if len(text) == 1:
            return Lit(ord(text))
        case ast.Name(name):
            return Var(name)
        case ast.UnaryOp(ast.USub(), ast.Constant(int(value))):
            return Lit(-value)
        case ast.UnaryOp(operator, operand):
            return Op(_symbol(operator), (_expr(operand),))
        case ast.BinOp(left, operator, right):
            return Op(_symbol(operator), (_expr(left), _expr(right)))
        case ast.BoolOp(operator, values):
            return conjunction([_expr(value) for value in values], _symbol(operator))
        case ast.Compare(left, operators, rest):
            sides = [_expr(side) for side in (left, *rest)]
            return conjunction([_compare(op, sides[i], sides[i + 1]) for i, op in enumerate(operators)])
        case ast.IfExp(test, then, otherwise):
            return Op("if", (_expr(test), _expr(then), _expr(otherwise)))
        case ast.List(items):
            return Op("list", tuple(map(_expr, items)))
        case ast.Tuple([_, _, *_] as items):
            return Op("tuple", tuple(map(_expr, items)))
        case ast.Subscript(value, ast.Slice(lower, upper, None)):
            taken = _expr(value) if upper is None else Op("take", (_expr(value), _expr(upper)))
            return taken if lower is None else Op("drop", (taken, _expr(lower)))
        case ast.Subscript(value, index):
            return Op("index", (_expr(value), _expr(index)))
        case ast.ListComp(element, loops) | ast.GeneratorExp(element, loops):
            return _comprehension(_expr(element), loops)
        case ast.Call(ast.Name("all" | "any" as kind), [ast.GeneratorExp(element, loops)], []):
            return _quantifier(kind == "all", _expr(element), loops)
        case ast.Call(ast.Name("fold"), [ast.Lambda(ast.arguments(args=[acc, item]), body), start, domain], []):
            return Fold(acc.arg, item.arg, _expr(start), _expr(domain), _expr(body))
        case ast.Call(ast.Name("range"), [low, high], []):
            return Op("range", (_expr(low), _expr(high)))
        case ast.Call(ast.Name(name), args, []) if rows(name, len(args)):
            return Op(name, tuple(map(_expr, args)))
    raise SpecError(f"`{ast.unparse(node)[:80]}` is not in the spec language")


def _symbol(operator: ast.AST) -> str:
    if type(operator) not in _SYMBOLS:
        raise SpecError(f"the operator {type(operator).__name__} is not in the spec language")
    return _SYMBOLS[type(operator)]


def _compare(operator: ast.cmpop, left: Expr, right: Expr) -> Expr:
    if isinstance(operator, ast.NotIn):
        return Op("not", (Op("in", (left, right)),))
    return Op(_symbol(operator), (left, right))


def _loop(loop: ast.comprehension) -> tuple[str, Expr, Expr | None]:
    if not isinstance(loop.target, ast.Name):
        raise SpecError(f"a loop binds one name, not `{ast.unparse(loop.target)}`")
    guard = conjunction([_expr(test) for test in loop.ifs]) if loop.ifs else None
    return loop.target.id, _expr(loop.iter), guard


def _quantifier(universal: bool, body: Expr, loops: list[ast.comprehension]) -> Expr:
    for variable, domain, guard in map(_loop, reversed(loops)):
        if guard is not None:
            body = Op("implies" if universal else "and", (guard, body))
        body = Each("all" if universal else "any", variable, domain, body)
    return body


def _comprehension(element: Expr, loops: list[ast.comprehension]) -> Expr:
    variable, domain, guard = _loop(loops[0])
    if guard is not None:
        domain = Each("filter", variable, domain, guard)
    if len(loops) > 1:
        return Op("flatten", (Each("map", variable, domain, _comprehension(element, loops[1:])),))
    return domain if element == Var(variable) else Each("map", variable, domain, element)
