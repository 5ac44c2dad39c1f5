"""Rewrites Python's idioms into the spec language's subset of Python."""

import ast
import copy
from collections.abc import Callable
from typing import cast

_IDIOMS = (
    ("A[::-1]", "reversed(A)"),
    ("A[-1]", "A[len(A) - 1]"),
    ("A[-2]", "A[len(A) - 2]"),
    ("A[-3]", "A[len(A) - 3]"),
    ("A[:-B]", "A[: len(A) - B]"),
    ("A[B:-C]", "A[B : len(A) - C]"),
    ("A[-B:]", "A[len(A) - B :]"),
    ("A[::B]", "[A[K] for K in range(len(A)) if K % B == 0]"),
    ("A[B::C]", "[A[K] for K in range(B, len(A)) if (K - B) % C == 0]"),
    ("range(A, B, -1)", "reversed(range(B + 1, A + 1))"),
    ("range(A, B, C)", "[K for K in range(A, B) if (K - A) % C == 0]"),
    ("set(A) == set(B)", "all(K in B for K in A) and all(K in A for K in B)"),
    ("set(A) & set(B)", "[K for K in unique(A) if K in B]"),
    ("set(A) - set(B)", "[K for K in unique(A) if K not in B]"),
    ("set(A) - {B}", "[K for K in unique(A) if K != B]"),
    ("Counter(A) == Counter(B)", "is_permutation(A, B)"),
    ("Counter(A)[B]", "count(A, B)"),
    ("Counter(A).values()", "[count(A, K) for K in unique(A)]"),
    ("Counter(A).items()", "[(K, count(A, K)) for K in unique(A)]"),
    ("Counter(A).keys()", "unique(A)"),
    ("Counter(A)", "unique(A)"),
    ("set(A)", "unique(A)"),
    ("list(A)", "A"),
    ("tuple(A)", "A"),
    ("''.join(A)", "A"),
    ("A.count(B)", "count(A, B)"),
    ("A.index(B)", "min(K for K in range(len(A)) if A[K] == B)"),
    ("A.startswith(B)", "A[: len(B)] == B"),
    ("A.endswith(B)", "reversed(A)[: len(B)] == reversed(B)"),
    ("A.isdigit()", "48 <= A <= 57"),
    ("A.islower()", "97 <= A <= 122"),
    ("A.isupper()", "65 <= A <= 90"),
    ("A.bit_count()", "sum(A // 2**K % 2 for K in range(64))"),
    ("bin(A).count('1')", "sum(A // 2**K % 2 for K in range(64))"),
    ("A.bit_length()", "len([K for K in range(64) if 2**K <= A])"),
    ("sorted(A, reverse=True)", "reversed(sorted(A))"),
    ("max(A, default=B)", "B if len(A) == 0 else max(A)"),
    ("min(A, default=B)", "B if len(A) == 0 else min(A)"),
    ("max(A, B, C)", "max(A, max(B, C))"),
    ("min(A, B, C)", "min(A, min(B, C))"),
    ("next(A, B)", "B if len(A) == 0 else A[0]"),
    ("next(A)", "A[0]"),
    ("map(A, B)", "[A(K) for K in B]"),
    ("accumulate(A)", "[sum(A[: K + 1]) for K in range(len(A))]"),
    ("accumulate(A, initial=0)", "[sum(A[:K]) for K in range(len(A) + 1)]"),
    ("reduce(xor, A)", "fold(lambda total, K: total ^ K, 0, A)"),
    ("reduce(xor, A, B)", "fold(lambda total, K: total ^ K, B, A)"),
    ("bisect_left(A, B)", "len([K for K in A if K < B])"),
    ("bisect_right(A, B)", "len([K for K in A if K <= B])"),
    ("[A] * B", "[A for K in range(B)]"),
    ("comb(A, 2)", "A * (A - 1) // 2"),
    ("reduce(or_, A)", "fold(lambda total, K: total | K, 0, A)"),
    ("reduce(gcd, A)", "fold(lambda total, K: gcd(total, K), 0, A)"),
    ("gcd(*A)", "fold(lambda total, K: gcd(total, K), 0, A)"),
    ("zip(*A)", "[[row[K] for row in A] for K in range(len(A[0]))]"),
    ("zip(A, B)", "[(A[K], B[K]) for K in range(min(len(A), len(B)))]"),
    ("pairwise(A)", "[(A[K], A[K + 1]) for K in range(len(A) - 1)]"),
    ("enumerate(A)", "[(K, A[K]) for K in range(len(A))]"),
    ("enumerate(A, B)", "[(K + B, A[K]) for K in range(len(A))]"),
    ("divmod(A, B)", "(A // B, A % B)"),
    ("pow(A, B, C)", "A**B % C"),
    ("pow(A, B)", "A**B"),
    ("prod(A)", "product(A)"),
    ("ceil(A / B)", "(A + B - 1) // B"),
    ("ord(A)", "A"),
    ("chr(A)", "A"),
    ("A & 1", "A % 2"),
    ("A >> B", "A // 2**B"),
    ("A << B", "A * 2**B"),
    ("~A", "-A - 1"),
    ("(A, B)[0]", "A"),
    ("(A, B)[1]", "B"),
)
"""A Python idiom and its meaning. `A`, `B` and `C` stand for any expression, and `K` for a new variable."""

_RULES = [tuple(ast.parse(side, mode="eval").body for side in idiom) for idiom in _IDIOMS]

Bindings = dict[str, ast.expr]


def rewritten(node: ast.expr, fresh: Callable[[str], ast.Name]) -> ast.expr:
    for pattern, meaning in _RULES:
        holes: Bindings = {}
        if _matches(pattern, node, holes):
            if any(isinstance(part, ast.Name) and part.id == "K" for part in ast.walk(meaning)):
                holes["K"] = fresh("i")
            return rewritten(_filled(meaning, holes), fresh)
    if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.In | ast.NotIn):
        match node.comparators[0]:
            case ast.Tuple(items) | ast.Set(items):
                node = ast.Compare(node.left, node.ops, [ast.List(items)])
    return _typed(mapped(node, lambda child: rewritten(child, fresh)))


def mapped(node: ast.expr, change: Callable[[ast.expr], ast.expr]) -> ast.expr:
    """A copy of `node` with each of its nearest expressions changed."""

    def part(value: object) -> object:
        if isinstance(value, list):
            return list(map(part, value))
        if isinstance(value, ast.expr) and value is not node:
            return change(value)
        if isinstance(value, ast.AST):
            value = copy.copy(value)
            vars(value).update({name: part(inner) for name, inner in ast.iter_fields(value)})
        return value

    return cast(ast.expr, part(node))


def truth(node: ast.expr) -> ast.expr:
    return node if _is_truth(node) else ast.Compare(node, [ast.NotEq()], [ast.Constant(0)])


def _number(node: ast.expr) -> ast.expr:
    return ast.IfExp(node, ast.Constant(1), ast.Constant(0)) if _is_truth(node) else node


def _is_truth(node: ast.expr) -> bool:
    match node:
        case ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()) | ast.Constant(bool()):
            return True
        case ast.IfExp(_, then, _):
            return _is_truth(then)
        case ast.Call(ast.Name(name)):
            return name in ("all", "any", "is_permutation")
    return False


def _typed(node: ast.expr) -> ast.expr:
    """Python mixes truth values with numbers, and characters with strings. The spec language does neither."""
    match node:
        case ast.Constant(str(text)) if len(text) == 1:
            return ast.Constant(ord(text))
        case ast.BoolOp(operator, values):
            return ast.BoolOp(operator, list(map(truth, values)))
        case ast.UnaryOp(ast.Not(), operand):
            return ast.UnaryOp(ast.Not(), truth(operand))
        case ast.IfExp(test, then, otherwise):
            return ast.IfExp(truth(test), then, otherwise)
        case ast.BinOp(left, operator, right):
            return ast.BinOp(_number(left), operator, _number(right))
        case ast.Call(ast.Name("int"), [value], []) if _is_truth(value):
            return _number(value)
        case ast.Call(
            ast.Name("sum" | "all" | "any" as name), [ast.GeneratorExp(item, loops) | ast.ListComp(item, loops)], []
        ):
            return ast.Call(
                ast.Name(name), [ast.GeneratorExp(_number(item) if name == "sum" else truth(item), loops)], []
            )
        case ast.GeneratorExp(item, loops) | ast.ListComp(item, loops):
            return ast.ListComp(item, [ast.comprehension(c.target, c.iter, list(map(truth, c.ifs)), 0) for c in loops])
    return node


def _matches(pattern: object, node: object, holes: Bindings) -> bool:
    if isinstance(pattern, ast.Name) and pattern.id in ("A", "B", "C"):
        if isinstance(node, ast.expr) and not isinstance(node, ast.Starred | ast.Slice):
            holes[pattern.id] = node
            return True
        return False
    if isinstance(pattern, list) and isinstance(node, list):
        return len(pattern) == len(node) and all(_matches(p, n, holes) for p, n in zip(pattern, node, strict=True))
    if isinstance(pattern, ast.AST) and type(pattern) is type(node):
        fields = ((value, getattr(node, name, None)) for name, value in ast.iter_fields(pattern) if name != "ctx")
        return all(_matches(value, found, holes) for value, found in fields)
    return pattern == node


def _filled(meaning: ast.expr, holes: Bindings) -> ast.expr:
    if isinstance(meaning, ast.Name):
        return holes.get(meaning.id, meaning)
    if isinstance(meaning, ast.Lambda):
        names = [ast.arg(ast.unparse(_filled(ast.Name(a.arg), holes))) for a in meaning.args.args]
        return ast.Lambda(ast.arguments([], names, None, [], [], None, []), _filled(meaning.body, holes))
    return mapped(meaning, lambda child: _filled(child, holes))
