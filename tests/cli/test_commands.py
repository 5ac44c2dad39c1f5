import json
import os
import subprocess
import sys

import pytest

from tests.command import aegis, rows


@pytest.fixture(scope="module")
def task(run):
    return next(task for task in rows(run) if task["label"] == "refuted")


def test_check_exits_with_the_verdict(run, task, tmp_path):
    submission, task_file = tmp_path / "proof.lean", tmp_path / "task.lean"
    task_file.write_text(task["lean"])
    submission.write_text(task["proof"].replace("\n", "\r\n"), encoding="utf-8-sig")
    reply = json.loads(aegis("check", task["task_id"], submission, "--run", run, "--json").stdout)
    assert (reply["verdict"], set(reply)) == ("refuted", {"verdict", "reason", "messages"})
    assert "refuted" in aegis("check", task_file, "-", input=task["proof"]).stdout
    assert "rejected" in aegis("check", task_file, task_file, expect=1).stdout
    for name, file in (("0123abcd", submission), (task["task_id"], tmp_path / "absent.lean")):
        assert json.loads(aegis("check", name, file, "--run", run, "--json", expect=2).stdout)["verdict"] == "error"


def test_show_gives_a_task_or_a_problem(run, task):
    assert task["proof"].strip() in aegis("show", task["task_id"], "--run", run).stdout
    assert task["task_id"] in aegis("show", task["problem_id"], "--run", run).stdout
    assert "no task and no problem" in aegis("show", "nothing", "--run", run, expect=2).stderr


def test_translate_prints_lean_or_says_why_not(problems, tmp_path):
    assert "def total_gain" in aegis("translate", problems / "total/solution.rs", "--translator", "builtin").stdout
    (tmp_path / "float.rs").write_text("\npub fn half(x: f64) -> f64 { x / 2.0 }")
    assert "line 2" in aegis("translate", tmp_path / "float.rs", "--translator", "builtin", expect=1).stderr


def test_doctor_tells_a_ready_cache_from_an_empty_one(run, tmp_path):
    assert "missing " not in aegis("doctor").stdout
    fresh = aegis("doctor", env={**os.environ, "AEGIS_CACHE": str(tmp_path)}).stdout
    assert "missing   Lean" in fresh
    assert "doctor --install" in fresh
    assert list(tmp_path.iterdir()) == []


def test_help_imports_nothing_heavy():
    done = subprocess.run([sys.executable, "-X", "importtime", "-m", "aegis", "--help"], capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"duckdb", "pyarrow", "datasets", "anthropic", "z3", "rattler", "jinja2"}
