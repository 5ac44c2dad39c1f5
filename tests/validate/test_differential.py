import shutil

import pytest
from msgspec.structs import replace

from aegis.core.drops import Reason
from aegis.lean.build import LIBRARY
from aegis.lean.pool import Lean
from aegis.validate.differential import validate
from tests.samples import TOTAL, translated


def planted(translation, old, new):
    assert old in translation.lean
    return replace(translation, lean=translation.lean.replace(old, new))


def scalar(body, *constraints, expected=0):
    rust = f"pub fn f(n: i64) -> i64 {{ {body} }}"
    return translated(
        {"entry": "f", "rust": rust, "tests": [{"args": [0], "expected": expected}]}, constraints=constraints
    )


def test_a_right_translation_agrees_on_enough_inputs(lean):
    assert validate(*translated(TOTAL), lean, 0).inputs_compared >= 202


def test_a_wrong_translation_that_passes_the_tests_is_caught(lean):
    problem, program, translation = translated(TOTAL)
    drop = validate(problem, program, planted(translation, "> 0#i64", "> 1#i64"), lean, 0)
    assert drop.reason is Reason.DISAGREES
    assert "total_gain([" in drop.detail


def test_a_translation_that_differs_only_where_rust_overflows_is_caught(lean):
    problem, program, _ = scalar("n + n", "-1000 <= n <= 1000")
    drop = validate(problem, program, scalar("n.wrapping_add(n)")[2], lean, 0)
    assert drop.reason is Reason.DISAGREES
    assert "fails (attempt to add with overflow) in Rust" in drop.detail


def test_a_wrong_library_definition_is_caught(tmp_path):
    library = tmp_path / "library"
    shutil.copytree(LIBRARY, library)
    # The definitions alone: the library's own lemmas would not survive the change.
    (library / "Aeneas.lean").write_text("import Aeneas.Std\nimport Aeneas.Wire\n")
    vec = library / "Aeneas/Std/Vec.lean"
    right = "Slice.ofList (v.val ++ [x])"
    assert right in vec.read_text()
    vec.write_text(vec.read_text().replace(right, "Slice.ofList (x :: v.val)"))
    sample = {
        "entry": "f",
        "constraints": ["1 <= xs.length <= 9"],
        "tests": [{"args": [[7]], "expected": [7, 7]}],
        "rust": "pub fn f(mut xs: Vec<i64>) -> Vec<i64> { xs.push(7); xs }",
    }
    with Lean(library=library) as lean:
        assert validate(*translated(sample), lean, 0).reason is Reason.DISAGREES


def test_a_sorry_is_not_a_translation(lean):
    problem, program, translation = scalar("if n == 123456789 { 5 } else { 0 }", "0 <= n <= 1000")
    drop = validate(problem, program, planted(translation, "ok 5#i64", "sorry"), lean, 0)
    assert drop.reason in (Reason.NOT_TRANSLATED, Reason.DOES_NOT_ELABORATE)
    assert "sorry" in drop.detail


def test_a_translation_that_never_ends_does_not_agree(lean):
    problem, program, _ = scalar("0 * n", "0 <= n <= 1000")
    endless = scalar("let mut k = n; while k == 0 { k *= 2; } 0")[2]
    assert validate(problem, program, endless, lean, 0).reason is Reason.DOES_NOT_FINISH


@pytest.mark.parametrize("otherwise", ["loop {}", "panic!()"])
def test_neither_time_outs_nor_failures_count_as_returning(lean, otherwise):
    drop = validate(*scalar(f"if n < 0 || n > 20 {{ {otherwise} }} n", "0 <= n <= 100000"), lean, 0)
    assert drop.reason is Reason.TOO_FEW_INPUTS


def test_a_small_domain_is_compared_whole(lean):
    pair = validate(*scalar("assert!(0 <= n && n <= 20); n", "0 <= n <= 20"), lean, 0)
    assert 21 < pair.inputs_compared < 100


def test_a_loop_as_long_as_its_argument_is_compared_on_small_ones(lean):
    sample = scalar("let mut s = 0; for _ in 0..n { s += 1 } s", "0 <= n <= 1000000000")
    assert validate(*sample, lean, 0).inputs_compared >= 200
