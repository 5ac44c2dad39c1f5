# A case reads best on one line.
# ruff: noqa: E501
from itertools import islice
from random import Random

import pytest

from aegis.core.inputs import within
from aegis.core.lean_text import lean_value
from aegis.core.records import Example, Problem
from aegis.core.spec.evaluate import evaluator
from aegis.core.spec.parse import parse
from aegis.core.spec.statement import satisfiable
from aegis.core.task_file import HOLE
from aegis.problems.constraints.precondition import precondition, read_constraints
from aegis.problems.sources.load import load
from aegis.rust.signature import read_signature

TYPES = "pub enum Tree { Leaf, Node(Box<Tree>, i64, Box<Tree>) }\n"
A, S, G, T = "a: &[i64]", "s: &[u8]", "g: &[Vec<i64>]", "root: &Tree"
WORDS = "words: &[Vec<u8>]"


def signature(parameters):
    return read_signature(f"{TYPES}pub fn f({parameters}) -> i64 {{ 0 }}", "f")


def read(parameters, statement="", tests=(), **fields):
    examples = tuple(Example(list(args), 0) for args in tests)
    problem = Problem(
        id="p", source="", license="", group="", entry="f", examples=examples, statement=statement, **fields
    )
    return read_constraints(problem, signature(parameters))


def stated(parameters, lines, prose="", **fields):
    return read(parameters, f"{prose}\n\nConstraints:\n\n" + lines.replace(" | ", "\n"), **fields)


def spec(text):
    return tuple(parse(part) for part in text.split(";") if part)


FORMS = [
    (A, "1 <= a.length <= 105", "1 <= len(a) <= 100000"),
    (A, "-231 <= a[i] <= 231 - 1", "all(-2147483648 <= x <= 2147483647 for x in a)"),
    (A, "- `1 ≤ a.length ≤ 2 × 10⁴`", "1 <= len(a) <= 20000"),
    (A, "a.length <= 10^3 | 0 <= a[i] <= 105", "len(a) <= 1000; all(0 <= x <= 105 for x in a)"),
    ("n: i64, k: i64", "0 <= k < 2n | n <= 1,000", "0 <= k < 2**n; n <= 1000"),
    (f"{A}, k: i64", "1 <= a[i], k <= n | n == a.length", "1 <= k <= len(a); all(1 <= x <= len(a) for x in a)"),
    (f"{A}, k: i64", "1 <= a[i] <= k <= 9", "k <= 9; all(1 <= x <= k for x in a)"),
    (f"{A}, b: &[i64]", "a[i] < b[i] | a.length == b.length", "len(a) == len(b); all(a[i] < b[i] for i in range(len(a)))"),
    (A, "a.length == 2 * n | 1 <= n <= 5", "len(a) % 2 == 0; 1 <= len(a) // 2 <= 5"),
    (A, "a[i] < a[i + 1] <= 9", "all(a[i] < a[i + 1] for i in range(len(a) - 1)); all(x <= 9 for x in a)"),
    (A, "a[i] > 0 for i != 0", "all(a[i] > 0 for i in range(len(a)) if i != 0)"),
    (G, "1 <= m, n <= 9 | m == g.length | n == g[i].length", "1 <= len(g) <= 9; 1 <= len(g[0]) <= 9; all(len(row) == len(g[0]) for row in g)"),
    (G, "g[i][i] == 1", "all(g[i][i] == 1 for i in range(len(g)))"),
    (G, "g[i] == [ui, vi] | ui != vi", "all(len(row) == 2 for row in g); all(row[0] != row[1] for row in g)"),
    (G, "g[i] = [li, ri] | ri < li+1", "all(len(row) == 2 for row in g); all(g[i][1] < g[i + 1][0] for i in range(len(g) - 1))"),
    ("p: &[(i64, i64)]", "p[i].length == 2 | 0 <= p[i][1]", "all(0 <= row[1] for row in p)"),
    (G, "g[i][j] is either 0 or 1.", "all(x == 0 or x == 1 for row in g for x in row)"),
    (WORDS, "sum(words[i].length) <= 50", "sum(len(w) for w in words) <= 50"),
    (WORDS, 'words[i] is either "up" or "down".', "all(w == 'up' or w == 'down' for w in words)"),
    (WORDS, "words[i] is a digit.", "all(len(w) == 1 for w in words); all(48 <= c <= 57 for w in words for c in w)"),
    (S, "s[i] is 'x', 'o' or '.'.", "all(c in 'xo.' for c in s)"),
    (S, "s consists of lowercase English letters and spaces ' '.", "all(97 <= c <= 122 or c == 32 for c in s)"),
    (S, "s only contains digits from '1' to '6'", "all(49 <= c <= 54 for c in s)"),
    (S, "s consists of digits and the '#' letter", "all(48 <= c <= 57 or c == 35 for c in s)"),
    (S, "s consists of digits and has no leading zeros.", "all(48 <= c <= 57 for c in s); s[:1] != '0'"),
    (T, "The number of nodes in the tree is in the range [1, 103].", "1 <= len(values(root)) <= 1000"),
    (T, "0 <= Node.val <= 9 | root is a binary search tree.", "all(0 <= x <= 9 for x in values(root)); is_increasing(inorder(root))"),
    (A, "All the values of a are unique and sorted in descending order.", "distinct(a); is_sorted(reversed(a))"),
    (A, "a is sorted in non-decreasing order.", "is_sorted(a)"),
    (A, "a is strictly increasing", "is_increasing(a)"),
    (G, "All the integers in g are distinct.", "distinct(flatten(g))"),
    (A, "a.length == n | a is a permutation of [1, 2, ..., n].", "all(1 <= x <= len(a) for x in a); distinct(a)"),
    (f"{A}, k: i64", "It is guaranteed that k is in a. | k is odd.", "k % 2 == 1; k in a"),
    (A, "There are at least two 0's in a.", "count(a, 0) >= 2"),
    (A, "a.length < 9 | 9 > 1 | a.length < 9 | Follow up: a.length > 99?", "len(a) < 9"),
]  # fmt: skip


@pytest.mark.parametrize(("parameters", "lines", "expected"), FORMS)
def test_forms(parameters, lines, expected):
    assert stated(parameters, lines) == (spec(expected), ())


@pytest.mark.parametrize(
    ("parameters", "line"),
    [
        (A, "The answer fits in a 32-bit integer."),
        (A, "1 <= depth <= 9"),
        (A, "a[i] != a[j]"),
        (A, "0 <= i < a.length"),
        (A, "a consists of lowercase English letters."),
        (G, "g[i] is unique."),
        (G, "There are no repeated edges."),
        (S, "s consists of digits and Greek letters."),
        (S, "s is in the range [1, 100]."),
        (f"{S}, t: &[u8]", "s <= t"),
        ("n: i64", "n <= 10^10^10"),
        ("n: i64", "n <= " + "-" * 290 + "1 + m"),
        ("n: i64", "n <= 1" + " + 1" * 200),
    ],
)
def test_what_is_not_understood_is_not_guessed(parameters, line):
    reading = stated(parameters, line)
    assert reading.conjuncts == ()
    assert [reason.rpartition(": ")[2] for reason in reading.unread] == ["not understood"]


def test_prose_defines_names():
    prose = "Given an m x n board g, and moves, where moves[i] = [rowi, coli]."
    reading = stated(f"{G}, moves: &[Vec<i64>]", "0 <= rowi < m", prose)
    assert reading.conjuncts == spec(
        "all(len(row) == 2 for row in moves); all(len(row) == len(g[0]) for row in g);"
        "all(0 <= row[0] < len(g) for row in moves)"
    )
    assert stated(A, "2 <= n", "Given an array a of length n.").conjuncts == spec("2 <= len(a)")


def test_a_name_defined_for_two_parameters_constrains_both():
    reading = stated(f"{G}, h: &[Vec<i64>]", "0 < xi", "Here g[i] = [xi, yi] and h[i] = [xi, yi].")
    assert reading.conjuncts[2:] == spec("all(0 < row[0] for row in g); all(0 < row[0] for row in h)")


def test_names_are_matched_by_spelling_or_by_position():
    expected = spec("1 <= max_load")
    assert stated("max_load: i64", "1 <= maxLoad").conjuncts == expected
    assert stated("max_load: i64", "1 <= limit", "Input: limit = 3\nOutput: 0").conjuncts == expected
    assert stated("max_load: i64", "1 <= cap", reference="def f(cap: int): ...").conjuncts == expected
    swapped = stated("m: i64, n: i64", "n < m", "Input: n = 1, m = 2\nOutput: 0")
    assert swapped.conjuncts == spec("m < n")


def test_listed_constraints_may_be_spec_text_and_keep_their_numbers():
    lines = ("all(v ^ 1 < 2**4 for v in a)", "1 <= a.length <= 105", "len(a) != 10^2")
    reading = read(A, "Constraints:\na.length > 999", constraints=lines)
    assert reading == (spec("1 <= len(a) <= 105; len(a) != 100; all(v ^ 1 < 16 for v in a)"), ())


def test_a_published_example_vetoes_a_conjunct_but_a_test_does_not():
    prose = "Input: a = [1, 50]\nOutput: 0"
    reading = stated(A, "1 <= a.length <= 2 | a[i] <= 9", prose, tests=[([1, 2, 3],), ([],)])
    assert reading == (spec("1 <= len(a) <= 2"), ("a[i] <= 9: an example breaks it",))


def test_without_published_examples_most_tests_decide():
    assert read("n: i64", constraints=("n <= 9",), tests=[(1,), (2,), (10,)]).unread == ()
    assert read("n: i64", constraints=("n <= 9",), tests=[(1,), (20,), (10,)]).conjuncts == ()


def test_a_statement_without_constraints_is_incomplete():
    assert read(A, "Sum the positive list.").unread == ("the statement has no constraints section",)
    assert read(A, "Sum the list.", constraints=()) == ((), ())


@pytest.mark.parametrize("first", [0, 1])
def test_a_tree_is_connected_and_lean_agrees(first, lean):
    parameters = "n: i64, edges: &[Vec<i64>]"
    prose = f"An undirected tree has nodes {first} to n, and edges[i] = [ui, vi]."
    lines = f"2 <= n <= 50 | {first} <= ui, vi < n + {first} | There are no repeated edges. | edges represents a valid tree."
    conjuncts, unread = stated(parameters, lines, prose)
    assert unread == ()

    def holds(*edges):
        shifted = tuple((u + first, v + first) for u, v in edges)
        return all(evaluator(conjunct, ["n", "edges"])(4, shifted) for conjunct in conjuncts)

    assert holds((0, 1), (2, 3), (3, 1))
    assert not holds((0, 1), (1, 2), (2, 0))
    of = signature(parameters)
    witness = next(each for each in within(of, conjuncts, Random(0)) if each[0] > 5)
    values = ", ".join(lean_value(value, p.type, of) for value, p in zip(witness, of.parameters, strict=True))
    task = f"import Aeneas\nopen Aeneas Aeneas.Std\n\n{satisfiable(conjuncts, of)}\n\n{HOLE}"
    assert lean.judge(task, f"theorem solution : Statement := ⟨{values}, by decide +kernel⟩").verdict == "proved"


def complete_and_generated(source):
    complete = 0
    for entry in load(source):
        of = read_signature(entry.content.rust, entry.content.entry)
        conjuncts, whole = precondition(entry.content, of)
        assert len(list(islice(within(of, conjuncts, Random(0)), 20))) == 20, entry.id
        complete += whole
    return complete


def test_every_bundled_problem_is_read_whole():
    assert complete_and_generated("bundled") == len(list(load("bundled")))


def test_real_statements(shared):
    assert complete_and_generated(str(shared / "aeneas/programs")) >= 56
