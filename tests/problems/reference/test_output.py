"""What the Rust looks like, and how a reference is found and typed."""

import os
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from aegis.core.drops import Drop, Reason
from aegis.core.records import Example, Problem
from aegis.problems.reference.compiler import compile_reference
from aegis.translate.builtin.translator import translate
from tests.problems.reference.harness import problem_of, sections

GOLDEN = Path(__file__).with_name("golden")


def problem(reference, *examples, entry="f", constraints=None):
    return Problem(
        id="p",
        source="test",
        license="MIT",
        group="p",
        entry=entry,
        examples=tuple(Example(*example) for example in examples),
        constraints=constraints,
        reference=reference,
    )


def test_the_output_reads_as_the_golden_file_and_translates():
    reference = (GOLDEN / "islands.txt").read_text()
    limits = ("1 <= grid.length <= 50", "1 <= grid[i].length <= 50", "0 <= grid[i][j] <= 1")
    rust = compile_reference(problem(reference, ([[[1, 0], [0, 1]]], 2), entry="commonest_size", constraints=limits))
    assert rust == (GOLDEN / "islands.rs").read_text()
    assert not isinstance(translate(rust, "commonest_size"), Drop)


@pytest.mark.parametrize(
    ("examples", "body"),
    [
        ([([[5, 6], 1], 3)], "xs[k as usize] / 2"),
        ([([[5, 6], 1], 3), ([[-5], -1], -3)], "floor_div(xs[wrap(k, xs.len())], 2)"),
    ],
)
def test_constraints_spare_the_tests_of_sign_unless_a_test_breaks_them(examples, body):
    limits = ("0 <= xs[i] <= 9", "0 <= k <= 9")
    examples = [*examples, ([[2], 0], 1)]
    rust = compile_reference(problem("def f(xs, k):\n    return xs[k] // 2", *examples, constraints=limits))
    assert rust.splitlines()[1].strip() == body


@pytest.mark.parametrize(
    ("argument", "declared"),
    [
        ("text", "&[u8]"),
        (["one", "two"], "&[Vec<u8>]"),
        ([["a", "b"], ["c", "d"]], "&[Vec<u8>]"),
        ([["name", 3], ["other", 4]], "&[(Vec<u8>, i64)]"),
        ([True], "&[bool]"),
        ([1, None], "&[Option<i64>]"),
    ],
)
def test_without_annotations_types_come_from_the_tests(argument, declared):
    rust = compile_reference(problem("def f(x):\n    return len(x)", ([argument], 2)))
    assert rust.startswith(f"pub fn f(x: {declared}) -> i64")


@pytest.mark.parametrize(
    ("reference", "detail"),
    [
        ("def g(x): return x", "no function or method of Solution named f"),
        ("def f(x) return x", "invalid Python: expected ':' (<unknown>, line 1)"),
        ("def f(x, y): return x", "tests that do not fit the function's parameters"),
        ("def f(x): pass", "a function that has no result and changes no argument"),
        ("def f(x): return rust.pop(x)", "the name rust"),
        ("def f(x): return " + "+".join("x" * 2000), "code or data that is nested too deeply"),
        ("#" * 100_001, "more than 100000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_a_reference_that_cannot_be_read_is_refused_with_the_cause(reference, detail):
    assert compile_reference(problem(reference, ([1], 1))) == Drop(Reason.UNSUPPORTED_PYTHON, detail)


def test_the_output_does_not_depend_on_the_hash_seed():
    problems = [problem_of(source, tries=10) for _, source in sections("traps.txt")]
    script = (
        "import sys, msgspec; from aegis.problems.reference.compiler import Problem, compile_reference;"
        "print(*map(compile_reference, msgspec.json.decode(sys.stdin.read(), type=list[Problem])), end='')"
    )
    done = subprocess.run(
        [sys.executable, "-c", script],
        input=msgspec.json.encode(problems),
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        cwd=Path(__file__).parents[3],
        capture_output=True,
        check=True,
    )
    assert done.stdout.decode() == " ".join(map(compile_reference, problems))
