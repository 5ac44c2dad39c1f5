"""The export for upstream's library, which no test runs: these check what is written and what is left out."""

import csv
import json
import re

import pytest

from aegis.core.task_file import HOLE
from aegis.pipeline.upstream.portability import SAME_UPSTREAM, Portability, any_width, for_upstream
from aegis.translate.builtin.translator import translate
from aegis.translate.lean_file import lean_file
from tests.command import aegis, rows


@pytest.fixture(scope="module")
def portability(lean):
    return Portability(lean)


@pytest.mark.parametrize(
    ("rust", "reason"),
    [
        ("pub fn f(v: &mut Vec<i64>, x: i64) { v.push(x + v[0]); }", None),
        ("const M: i64 = 7; pub fn f(x: i64, i: usize, n: usize) -> (i64, i64, usize) { (x % M, x % 3, i % n) }", None),
        ("pub fn f(x: i64, y: i64) -> i64 { x % y }", "MIN % -1"),
        ("pub fn f(x: i64) -> i64 { x % -1 }", "MIN % -1"),
        ("pub fn f(v: &mut Vec<i64>) { v.insert(0, 1); }", "overwrites"),
        ("pub fn f(v: &mut Vec<i64>) { v.pop(); }", "no equal of `alloc.vec.Vec.pop`"),
        ("pub fn f(x: i64) -> i64 { x.abs() }", "no equal of `core.num.I64.abs`"),
        ("pub fn f(n: usize) -> bool { n < 5_000_000_000 }", "wider than 32 bits"),
        ("pub fn f(n: u8) -> u8 { let mut s = 1; for i in 0..n { s += f(i); } s }", "recursive call"),
    ],
)
def test_obstacles(portability, rust, reason):
    found = portability.obstacle(translate(rust, "f").lean)
    assert found is None if reason is None else reason in found


def test_max_is_respelt_for_upstream(portability, lean):
    text = lean_file("def f (a b : Std.I64) : Result Std.I64 := core.cmp.Ord.max.default core.cmp.OrdI64 a b")
    assert portability.obstacle(text) and portability.obstacle(for_upstream(text)) is None
    same = "example : @Aeneas.Std.core.cmp.Ord.max.default = @Aeneas.Std.core.cmp.max := rfl"
    assert lean.elaborate(same, context=[for_upstream(text)]).ok


def test_every_listed_name_is_one_of_our_library(portability):
    assert SAME_UPSTREAM - set(map(any_width, portability.library_names)) == set()


def test_agrees_with_upstreams_recorded_verdicts(portability, shared):
    """Each translation that upstream's library refused has an obstacle, and few of those that it accepted do."""
    kept = {"yes": [], "no": []}
    with (shared / "aeneas/elaborates_upstream.tsv").open() as table:
        for row in csv.DictReader(table, delimiter="\t"):
            folder = shared / "aeneas" / row["set"] / row["name"] / "aeneas"
            types, functions = ((folder / f"{part}.lean").read_text() for part in ("Types", "Funs"))
            text = re.sub(r"(?s)/-.*?-/", "", types + functions[functions.index("namespace solution") :])
            if "def end " not in text:  # The back end escapes it.
                kept[row["elaborates"]].append(portability.obstacle(text) is None)
    assert kept["no"] and not any(kept["no"])
    assert sum(kept["yes"]) >= 0.95 * len(kept["yes"])


def test_the_export_holds_statements_labels_and_its_warnings(run, tmp_path):
    out = tmp_path / "project"
    printed = aegis("export", "--run", run, "--format", "lake", "--library", "aeneas", "--out", out).stdout
    labels, left_out = (
        [json.loads(x) for x in (out / f"{n}.jsonl").read_text().splitlines()] for n in ("labels", "left_out")
    )
    tasks = {task["task_id"]: task for task in rows(run)}
    assert labels and sorted(item["task_id"] for item in labels + left_out) == sorted(tasks)
    for item in labels:
        text = (out / "Tasks" / f"T{item['task_id']}.lean").read_text()
        assert text == tasks[item["task_id"]]["lean"] and text.endswith(HOLE)
        assert item["label"] == tasks[item["task_id"]]["label"]
    assert not (out / "Aeneas").exists() and 'path = "aeneas/backends/lean"' in (out / "lakefile.toml").read_text()
    for text in (printed, (out / "README.md").read_text()):
        assert "untested against upstream's library" in text and "64" in text


def test_the_library_option_needs_the_lake_format(run, tmp_path):
    done = aegis("export", "--run", run, "--format", "hf", "--library", "aeneas", "--out", tmp_path / "o", expect=2)
    assert "needs --format lake" in done.stderr
