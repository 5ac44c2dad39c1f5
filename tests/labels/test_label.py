"""The refuter, and what `label_tasks` makes of each verdict."""

import json

import msgspec
import pytest

from aegis.core.records import Open
from aegis.core.task_file import task_file
from aegis.labels.judge import Contradiction
from aegis.labels.label import label_tasks
from tests.labels.programs import labels, pair_of, task_of

SUM = "pub fn f(v: &[i32]) -> i32 { let mut total = 0; for i in 0..v.len() { total += v[i]; } total }"
SMALL = ["len(v) <= 50", "all(0 <= x <= 100 for x in v)"]


def test_each_task_gets_its_own_label_in_order(lean):
    pair = pair_of(SUM)
    tasks = [task_of(pair, SMALL, "result < 100"), task_of(pair, SMALL, "result <= 100 * len(v)")]
    refuted, proved = found = label_tasks(pair, tasks, lean, 0)
    assert (refuted.verdict, refuted.labelled_by) == ("refuted", "counterexample search")
    assert sum(json.loads(refuted.counterexample)[0]) >= 100
    assert (proved.verdict, proved.counterexample, proved.difficulty) == ("proved", None, "easy")
    assert "total.val ≤ 100 * (iter.start.val : Int)" in proved.proof
    for task, label in zip(tasks, found, strict=True):
        assert lean.judge(task_file(pair.translation, task), label.proof).verdict == label.verdict
    assert label_tasks(pair, tasks, lean, 0) == found


def test_an_overflow_refutes_totality(lean):
    (label,) = labels(lean, SUM, ["len(v) <= 50"], "True")
    (values,) = json.loads(label.counterexample)
    assert label.verdict == "refuted"
    assert any(not -(2**31) <= sum(values[:n]) < 2**31 for n in range(len(values) + 1))


def test_a_constant_of_the_code_leads_to_a_rare_branch(lean):
    rust = "pub fn f(a: i64, b: i64) -> i64 { if a == 738291 && b > 5 { 1 } else { 0 } }"
    (label,) = labels(lean, rust, ["0 <= a <= 1000000", "0 <= b <= 1000000"], "result == 0")
    assert json.loads(label.counterexample)[0] == 738291
    assert label.difficulty != "easy"


def test_a_long_counterexample_is_shrunk(lean):
    (label,) = labels(lean, SUM, ["20 <= len(v) <= 50", SMALL[1]], "result < 0")
    assert len(json.loads(label.counterexample)[0]) == 20


def test_a_counterexample_that_the_kernel_does_not_confirm_is_no_label(lean):
    pair = pair_of("pub fn f(x: u8) -> u8 { x }", pair_of("pub fn f(x: u8) -> u8 { 0 }").translation)
    found = label_tasks(pair, [task_of(pair, [], "result == 0")], lean, 0)
    assert found == [Open("the kernel did not certify the counterexample", broken=True)]


def test_a_proof_of_what_rust_breaks_stops_the_run(lean):
    """The translation is of another program, and only the deeper search for the second task tells them apart."""
    rust = "pub fn f(x: u16) -> u16 { if x.wrapping_mul(7) == 4949 { 1 } else { 0 } }"
    pair = pair_of(rust, pair_of("pub fn f(x: u16) -> u16 { 0 }").translation)
    tasks = [task_of(pair, ["x <= 1000"], post) for post in ("result == 0", "gcd(result, 0) == 0")]
    with pytest.raises(Contradiction, match=r"was proved, but Rust breaks it on \(707,\)"):
        label_tasks(pair, tasks, lean, 0)


def test_a_proof_that_lean_rejects_is_no_label(lean):
    pair = pair_of(SUM)
    task = task_of(pair, SMALL, "result >= 0")
    other = msgspec.structs.replace(task, statement=task_of(pair, SMALL, "result >= 1").statement)
    assert label_tasks(pair, [other], lean, 0) == [Open("Lean rejected the proof")]
