import json
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

import datasets
import duckdb
import pytest

from aegis import Judge
from aegis.pipeline.rows import split_of
from aegis.pipeline.store import Store
from tests.command import aegis, build, command, rows
from tests.samples import KEEP, TOTAL, write_problem

COLUMNS = {
    *("task_id", "problem_id", "program_id", "group_id", "source", "license", "is_mutant", "constraints_complete"),
    *("category", "difficulty", "statement", "lean", "rust", "prompt", "label", "proof", "counterexample"),
    *("labelled_by", "spec_strength", "translator", "environment"),
}


def query(run, sql):
    with duckdb.connect(run / "aegis.duckdb", read_only=True) as store:
        return store.execute(sql).fetchall()


def loaded(run, tmp_path, *config):
    splits = datasets.load_dataset(str(run / "dataset"), *config, cache_dir=tmp_path / "cache")
    assert all(split_of(group) == name for name, split in splits.items() for group in split["group_id"])
    return [row for split in splits.values() for row in split]


def test_the_dataset_loads_and_the_judge_confirms_every_label(run, tmp_path):
    tasks = loaded(run, tmp_path)
    assert set(tasks[0]) >= COLUMNS
    assert {task["label"] for task in tasks} == {"proved", "refuted"}
    assert all((task["counterexample"] is None) == (task["label"] == "proved") for task in tasks)
    assert all(task["lean"] in task["prompt"] and task["proof"] not in task["prompt"] for task in tasks)
    assert {program["problem_id"] for program in loaded(run, tmp_path, "programs")} == {"total", "keep"}
    with Judge(run / "dataset") as judge:
        judgements = judge.check_many((task["task_id"], task["proof"]) for task in tasks)
    assert [judgement.verdict for judgement in judgements] == [task["label"] for task in tasks]


def test_the_card_has_the_funnel_and_each_licence(run):
    card = (run / "dataset/README.md").read_text()
    assert "| validated | 2 |" in card
    assert "| CC0-1.0 | 1 |" in card
    assert "| MIT | 1 |" in card


def test_a_rerun_redoes_only_what_changed(run, problems, tmp_path):
    copy, edited = shutil.copytree(run, tmp_path / "run"), shutil.copytree(problems, tmp_path / "problems")
    steps = query(run, "SELECT count(*) FROM steps")[0][0]
    build(edited, copy)
    assert query(copy, "SELECT count(*) FROM steps") == [(steps,)]
    assert rows(copy) == rows(run)
    write_problem(edited / "total", TOTAL, rust=TOTAL["rust"].replace("> 0", ">= 0"))
    build(edited, copy, "--stop-after", "validate")
    assert query(copy, "SELECT count(*) FROM steps") == [(steps + 3,)]
    assert sum(">= 0" in program["rust"] for program in rows(copy, "programs")) == 1


def test_a_killed_build_leaves_no_process_and_resumes_to_the_same_rows(run, problems, tmp_path):
    out, scratch = tmp_path / "run", tmp_path / "scratch"
    scratch.mkdir()
    arguments = command("build", "--problems", problems, "--out", out, "--translator", "builtin", "--jobs", 1)
    with subprocess.Popen(arguments, env={**os.environ, "TMPDIR": str(scratch)}) as first:
        while not any(Path(f"/proc/{pid}/comm").read_text() == "worker\n" for pid in descendants(first.pid)):
            assert first.poll() is None
            time.sleep(0.2)
        started = descendants(first.pid)
        assert "another aegis is using" in build(problems, out, expect=2).stderr
        first.send_signal(signal.SIGKILL)
    deadline = time.monotonic() + 30
    while (left := [pid for pid in started if is_running(pid)]) and time.monotonic() < deadline:
        time.sleep(0.1)
    assert left == []
    build(problems, out, "--jobs", 1)
    assert rows(out) == rows(run)


def descendants(pid):
    try:
        children = [
            int(c) for task in Path(f"/proc/{pid}/task").iterdir() for c in (task / "children").read_text().split()
        ]
    except OSError:
        return []
    return [found for child in children for found in (child, *descendants(child))]


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


def test_a_larger_n_extends_and_too_large_an_n_exports_what_there_is(tmp_path, problems):
    out = tmp_path / "run"
    assert "load_dataset(" in build(problems, out, "--n", 3).stdout
    few = {task["task_id"] for task in loaded(out, tmp_path)}
    assert "not the 500 asked for" in build(problems, out, "--n", 500, expect=1).stderr
    assert len(few) == 3
    assert few < {task["task_id"] for task in loaded(out, tmp_path)}


BAD = {
    "no_entry": ({"entry": "missing"}, "entry function missing", "fn missing"),
    "broken": ({"rust": "pub fn total_gain(steps: &[i64]) -> i64 { steps }"}, "Rust does not compile", "solution.rs:1"),
    "hangs": ({"rust": "pub fn total_gain(_: &[i64]) -> i64 { loop {} }"}, "Rust exceeds a limit", "steps"),
    "greedy": (
        {"rust": "pub fn total_gain(_: &[i64]) -> i64 { vec![1; 1 << 36][0] }"},
        "Rust exceeds a limit",
        "memory",
    ),
    "floats": (
        {"rust": "pub fn total_gain(s: &[i64]) -> i64 {\n(s[0] as f64) as i64 }"},
        "unsupported Rust",
        "line 2",
    ),
    "mistyped": ({"tests": [{"args": ["abc"], "expected": 1}]}, "test of the wrong type", "is not an array"),
    "wrong": ({"tests": [{"args": [[1]], "expected": 2}]}, "Rust fails a test", "returns 1, not 2"),
    "unsolved": ({"rust": None}, "no Rust solution", "--model"),
    "malformed": ({}, "malformed problem", "problem.json"),
}


def test_bad_problems_are_dropped_with_file_and_cause_and_the_run_goes_on(tmp_path):
    problems, out = tmp_path / "problems", tmp_path / "run"
    write_problem(problems / "good", KEEP)
    for name, (changes, _, _) in BAD.items():
        write_problem(problems / name, TOTAL, statement=name, **changes)
    (problems / "malformed/problem.json").write_text(json.dumps(TOTAL)[:-9])
    printed = build(problems, out, "--stop-after", "validate").stdout
    assert [program["problem_id"] for program in rows(out, "programs")] == ["good"]
    assert not (out / "dataset/tasks").exists()
    drops = {name: rest for name, *rest in query(out, "SELECT problem_id, origin, reason, detail FROM drops")}
    for name, (_, reason, cause) in BAD.items():
        assert drops[name][1] == reason
        assert cause in drops[name][2]
        assert str(problems / name) in drops[name][0]
        assert f"{name}: {reason}" in printed
    assert "returns 1, not 2" in aegis("show", "wrong", "--run", out).stdout


def test_a_folder_that_aegis_did_not_make_is_left_alone(problems, tmp_path):
    (tmp_path / "thesis.tex").write_text("mine")
    assert "is not a run of aegis" in build(problems, tmp_path, expect=2).stderr
    assert [file.name for file in tmp_path.iterdir()] == ["thesis.tex"]


@pytest.mark.parametrize(("pin", "value"), [("toolchain", "lean-4.0.0"), ("format", "99")])
def test_a_run_of_another_toolchain_or_format_is_refused(problems, tmp_path, pin, value):
    with Store(tmp_path) as store:
        store.pin(pin, value)
    assert value in build(problems, tmp_path, expect=2).stderr
