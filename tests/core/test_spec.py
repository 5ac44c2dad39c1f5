"""The evaluator and the printed Lean must mean the same, by the kernel's own reckoning."""

import re
from random import Random

import pytest

from aegis.core.json_values import from_json
from aegis.core.lean_text import lean_type, lean_value
from aegis.core.spec.evaluate import evaluator
from aegis.core.spec.operators import OPERATORS
from aegis.core.spec.parse import parse
from aegis.core.spec.statement import check_precondition, statement
from aegis.core.spec.syntax import Op, SpecError
from aegis.core.spec.to_lean import Printer
from aegis.rust.signature import read_signature

SIGNATURE = read_signature(
    """
    enum Tree { Leaf, Node(i64, Box<Tree>, Box<Tree>) }
    struct Link { next: Option<Box<Link>>, val: u8 }
    fn f(a: i64, at: usize, b: bool, xs: &[i32], s: Vec<u8>, grid: &[Vec<i64>], pair: (i8, [u16; 2], bool),
         maybe: Option<i64>, tree: &Tree, link: Option<Box<Link>>) {}
    """,
    "f",
)
TYPES = """
inductive solution.Tree where | Leaf | Node : Std.I64 → solution.Tree → solution.Tree → solution.Tree
inductive solution.Link where | mk : Option solution.Link → Std.U8 → solution.Link
"""
ARGUMENTS = from_json(
    [-7, 2, True, [3, -1, 3, 0], "abb", [[1, -2], [], [5]], [-3, [4, 9], False], 6, [2, 1, 4, None, -5, 3], [8, 9]],
    SIGNATURE.inputs,
    SIGNATURE,
)
NAMES = [parameter.name for parameter in SIGNATURE.parameters]

# Each capital stands for an expression: a Number, a small Index, a List of numbers, a Proposition.
LEAVES = {
    "N": ["a", "at", "3", "0", "-2", "pair[0]", "pair[1][1]", "unwrap(maybe)", "height(tree)", "height(link)"],
    "I": ["0", "1", "2", "at", "at - 1", "a + 8", "len(xs) - 2"],
    "L": [
        "xs",
        "s",
        "grid[0]",
        "[]",
        "[1, -1]",
        "'ab'",
        "values(tree)",
        "inorder(tree)",
        "values(link)",
        "items(maybe)",
    ],
    "P": ["b", "pair[2]", "True", "False", "is_some(maybe)"],
}
FORMS = {
    "N": [
        *(f"N {symbol} N" for symbol in ("+", "-", "*", "//", "%")),
        *(f"abs(N) {symbol} I" for symbol in "&|^"),
        *("-N", "N ** I", "abs(N)", "min(N, N)", "max(N, N)", "gcd(N, N)", "N if P else N", "len(L)", "L[I]"),
        *("count(L, N)", "sum(L)", "min(L)", "max(L)", "fold(lambda t, x: t * 2 - x + N, N, L)", "(N, P)[0]"),
        "fold(lambda t, x: (t[1], t[0] + x), (0, N), L)[1]",
        "product(L)",
    ],
    "L": [
        *("L + L", "L[I:]", "L[:I]", "reversed(L)", "unique(L)", "range(I)", "range(I, I)", "range(a, I)", "[N, N]"),
        *("[x - N for x in L]", "[x for x in L if x > N]", "[x * y for x in L for y in L]", "flatten(grid)"),
        *("L if P else L", "[1 for x in L]", "sorted(L)", "[sum(c) for c in subsequences(L[:3])]"),
    ],
    "P": [
        *(f"N {symbol} N" for symbol in ("==", "!=", "<", "<=", ">", ">=")),
        *("not P", "P and P", "P or P", "implies(P, P)", "P == P", "P != P", "P if P else P", "L == L", "N in L"),
        *("N not in L", "is_sorted(L)", "is_increasing(L)", "distinct(L)", "is_permutation(L, L)", "L in grid"),
        *("is_subsequence(L, L)", "all(x <= N or P for x in L)", "any(x == N for x in L if P)"),
        *("all(i - 1 < N for i in range(I, I))", "any(xs[i] > N and P for i in range(len(xs)))"),
    ],
}
CASES = [
    "-7 // 2 == -4 and -7 % 2 == 1 and 7 // -2 == -3 and 7 % -2 == 1",
    "at - 5 == -3 and len(xs) - len(s) - 4 < 0 and 1 - 2 < 0",
    "implies(False, False) == False",
    "implies(False, False == False)",
    "implies(implies(False, True), False)",
    "not all(x > 0 for x in xs) and b",
    "abs(sum(xs)) == 5",
    "[i for i in range(4) if all(x != 0 for x in xs[: i + 1])] == [0, 1, 2]",
    "(1 if any(x < 0 for x in xs[at - 1 :]) else 2) == 1",
    "subsequences([1, -2]) == [[], [-2], [1], [1, -2]] and sorted(xs) == [-1, 0, 3, 3]",
    "subtrees(tree) == [[2, 1, -5, 4, 3], [1, -5], [-5], [4, 3], [3]] and subtrees(link) == [[8, 9], [9]]",
    "paths(tree) == [[2], [2, 1], [2, 1, -5], [2, 4], [2, 4, 3]] and paths(link) == [[8], [8, 9]]",
]


def expand(form, rng, depth):
    def fill(match):
        sort = match[0]
        return (
            f"({expand(rng.choice(FORMS[sort] if depth and sort in FORMS else LEAVES[sort]), rng, max(depth - 1, 0))})"
        )

    return re.sub(r"\b[NILP]\b", fill, form)


def value(text):
    return evaluator(parse(text), NAMES)(*ARGUMENTS)


def true_claims():
    """For each form, a few expressions, each set equal to what the evaluator makes of it."""
    rng = Random(0)
    texts = list(CASES)
    for form in (form for forms in FORMS.values() for form in forms):
        for depth in (0, 0, 1, 2):
            texts.append(next(text for _ in range(200) if value(text := expand(form, rng, depth)) is not None))
    for text in texts:
        result = value(text)
        if isinstance(result, bool):
            yield text if result else f"not ({text})"
        else:
            yield f"({text}) == {list(result) if isinstance(result, tuple) else result}"


def operators(expr):
    parts = expr.args if isinstance(expr, Op) else [getattr(expr, name, None) for name in ("domain", "body", "initial")]
    return ({expr.name} if isinstance(expr, Op) else set()).union(*(operators(part) for part in parts if part))


def test_the_kernel_agrees_with_the_evaluator(lean):
    claims = list(true_claims())
    assert {row.name for row in OPERATORS} <= set().union(*(operators(parse(claim)) for claim in claims))
    printer = Printer(SIGNATURE)
    printed = [printer.proposition(parse(claim)).text for claim in claims]
    header = [TYPES, *(text for _, text in printer.definitions.values())]
    for parameter, argument in zip(SIGNATURE.parameters, ARGUMENTS, strict=True):
        name = printer.scope[parameter.name].text
        header.append(f"def {name} : {lean_type(parameter.type)} := {lean_value(argument, parameter.type, SIGNATURE)}")
    header = "\n".join(["open Aeneas Aeneas.Std", *header, ""])
    done = lean.elaborate(header + "\n".join(f"example : {text} := by decide +kernel" for text in printed))
    lines = [*header.splitlines(), *claims]
    assert [(lines[error.line - 1], error.text) for error in done.errors] == []


@pytest.mark.parametrize("text", ["xs[4]", "xs[-1]", "a // 0", "max([])", "2 ** -1", "sum(range(10 ** 30))"])
def test_a_filler_value_or_a_costly_one_is_unknown(text):
    assert value(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "__import__('os')",
        "xs.length > 0",
        "a / 2 > 0",
        "nope > 0",
        "a + xs > 0",
        "a",
        "tree == tree",
        "result > 0",
        "a <",
    ],
)
def test_what_is_not_in_the_language_is_refused(text):
    with pytest.raises(SpecError):
        check_precondition(parse(text), SIGNATURE)


def test_variables_avoid_keywords_and_each_other():
    signature = read_signature("fn f(solution: &[u8], end: i64, r: usize) -> i64 { 0 }", "f")
    text = statement([parse("all(end > 0 for end in solution)")], parse("result - r < end"), signature, "solution.f")
    assert text == (
        "def Statement : Prop :=\n"
        "  ∀ (solution1 : Slice Std.U8) (end1 : Std.I64) (r : Std.Usize),\n"
        "    (∀ end2 ∈ solution1.val, end2.val > 0) →\n"
        "    solution.f solution1 end1 r ⦃ r1 => r1.val - (r.val : Int) < end1.val ⦄"
    )
