"""Generated problems are varied and stable, and their Rust, specifications and constraints all fit together."""

import re
from collections import defaultdict
from itertools import islice
from random import Random

import msgspec
import pytest

from aegis.core.spec.parse import parse
from aegis.core.spec.statement import statement
from aegis.core.spec.syntax import SpecError
from aegis.problems.constraints.precondition import precondition
from aegis.problems.generated.compose import Texts, compose, families
from aegis.problems.generated.erasure import erase
from aegis.problems.generated.generator import generate, problem
from aegis.problems.generated.style import styled
from aegis.rust.rustc import check
from aegis.rust.signature import read_signature
from aegis.rust.syntax import field, walk
from aegis.rust.syntax import parse as parse_rust
from benchmarks.generated import compare, is_demanding

SKELETONS = [skeleton for skeletons in families().values() for skeleton in skeletons]
DOUBLE = "pub fn f(n: u32) -> u32 { n + n }"


@pytest.fixture(scope="module")
def problems():
    return list(islice(generate(11), 500))


@pytest.fixture(scope="module")
def one_of_each(problems):
    return list({p.group: p for p in problems}.values())


def test_the_first_problems_are_varied(problems):
    assert len({erase(p.rust).shape for p in problems}) >= 450
    assert len({erase(p.rust).unnamed for p in problems}) == len({p.id for p in problems}) == 500
    assert sum(is_demanding(p.rust) for p in problems) >= 200
    assert {p.group for p in problems} == {f"generated/{skeleton}" for skeleton in SKELETONS}
    assert len({p.id.partition("-")[0] for p in problems[:30]}) == 30


def test_a_seed_fixes_the_stream(problems):
    assert list(islice(generate(11), 20)) == problems[:20]
    assert not {p.id for p in islice(generate(12), 20)} & {p.id for p in problems[:20]}


def test_no_shape_occurs_in_two_groups():
    groups = defaultdict(set)
    for skeleton in SKELETONS:
        for seed in range(4):
            groups[erase(compose(skeleton, Random(seed)).rust).shape].add(skeleton)
    assert [shared for shared in groups.values() if len(shared) > 1] == []


def test_erasure_keeps_only_the_structure():
    renamed, rescaled = "pub fn g(m: i64) -> i64 { m + m }", "pub fn f(n: u32) -> u32 { n + 1 }"
    assert erase(DOUBLE) == erase(renamed)
    assert erase(DOUBLE).shape == erase(rescaled).shape != erase(DOUBLE.replace("+", "*")).shape
    assert erase(DOUBLE).unnamed != erase(rescaled).unnamed


def test_every_skeleton_meets_its_specification(one_of_each):
    comparisons = {p.group: compare(p, typical=25, extreme=4) for p in one_of_each}
    assert {group: c.fault for group, c in comparisons.items() if c.fault} == {}
    assert [group for group, c in comparisons.items() if c.decided < 10] == []


def test_the_comparison_catches_a_planted_fault(problems):
    right = next(p for p in problems if p.group == "generated/binary_search/boundary")
    wrong = msgspec.structs.replace(right, rust=right.rust.replace("+ 1;", "+ 2;"))
    assert compare(wrong, typical=50, extreme=0).fault.startswith(f"{right.entry}(")


def test_the_rust_compiles_without_a_warning(problems):
    # Solutions are compiled with warnings off, so the source turns them on again.
    lints = "#![warn(warnings)]\n#![forbid(unused)]\n"
    assert "unused variable" in check(f"{lints}pub fn f(n: u32) {{}}").detail
    for start in (0, 250):
        modules = "".join(f"pub mod m{i} {{\n{p.rust}}}\n" for i, p in enumerate(problems[start : start + 250]))
        assert check(lints + modules) is None


def test_no_operation_is_assigned_straight_to_an_index(problems):
    """Aeneas cannot translate that."""
    for p in problems:
        for node in walk(parse_rust(p.rust)):
            if node.type == "assignment_expression" and field(node, "left").type == "index_expression":
                assert field(node, "right").type not in ("binary_expression", "unary_expression"), p.group


def test_constraints_and_specifications_are_understood(problems):
    for p in problems:
        signature = read_signature(p.rust, p.entry)
        conjuncts, complete = precondition(p, signature)
        assert complete, p.group
        assert "⦃" in statement(conjuncts, parse(p.specification), signature, "f")
        assert [q.name for q in signature.parameters if not re.search(rf"`[^`]*\b{q.name}\b", p.statement)] == []
        assert len({str(example.expected) for example in p.examples}) >= 2


def test_examples_come_from_the_specification_and_not_the_rust():
    made = problem("a/b", Texts("", ("n <= 100",), "result == 3 * n", "", DOUBLE))
    assert [example.expected for example in made.examples] == [3 * example.args[0] for example in made.examples]


def test_a_constant_problem_is_not_made():
    assert problem("a/b", Texts("", ("n <= 100",), "result == n // 200", "", DOUBLE)) is None


def test_a_specification_must_pin_the_result_down():
    with pytest.raises(SpecError, match="allows 2 results"):
        problem("a/b", Texts("", ("n <= 100",), "result >= n", "[n, n + 1]", DOUBLE))


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("(a * b) + (c)", "a * b + c"),
        ("((a + b)) * c", "(a + b) * c"),
        ("a - (b - c)", "a - (b - c)"),
        ("a * (b % c)", "a * (b % c)"),
        ("(a || b) && (c < d)", "(a || b) && c < d"),
        ("(a < b) == c", "(a < b) == c"),
        ("(*a).abs() + (*b)", "(*a).abs() + *b"),
        ("(a + b) as u8", "(a + b) as u8"),
        ("(a as u8) < b", "(a as u8) < b"),
        ("(a >> b) & c", "(a >> b) & c"),
        ("(0..a).rev()", "(0..a).rev()"),
    ],
)
def test_only_spare_parentheses_go(written, expected):
    assert styled(f"fn f() {{\n{written}\n}}", Random(0)) == f"fn f() {{\n    {expected}\n}}\n"
