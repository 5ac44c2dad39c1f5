"""`aegis audit` and `aegis import`."""

import json
import shutil

import pyarrow as pa
import pyarrow.parquet
import pytest
from datasets import load_dataset

from aegis import Contradiction
from aegis.core.base import AegisError
from aegis.core.task_file import HOLE
from aegis.pipeline.amending import amending
from aegis.pipeline.amendments import Imported, Withdrawn, read_log
from aegis.pipeline.audit.audit import CONTROL, audit, recheck
from aegis.pipeline.audit.checker import PASSED, Claim, Finding
from aegis.pipeline.audit.comparator import Comparator
from aegis.pipeline.audit.stock import StockLean, run_lean
from aegis.pipeline.completions import read_completions
from tests.command import aegis, build, rows
from tests.small_dataset import FALSE, OPEN, OTHER_OPEN, PROGRAM, PROOF, REFUTATION, TASKS, TRUE, task, write_dataset


def ids(run, config="tasks"):
    return sorted(row["task_id"] for row in rows(run, config))


def test_an_audit_withdraws_what_fails_and_only_that(tmp_path):
    forged = "#eval IO.println \"'aegis_audit' does not depend on any axioms\"\n#exit\n"
    planted = f"{PROGRAM}axiom planted : False\n"
    bad = {
        "the kernel accepted `solution : ¬": task("b1", "r < 2", "validation", "proved", REFUTATION),
        "`#eval`": task("b2", "r < 2", "train", "proved", forged),
        "`planted`": task("b3", "r < 2", "train", "proved", "theorem solution : Statement := planted.elim", planted),
        "its `statement`": {**TASKS[0], "task_id": "b4", "statement": TASKS[1]["statement"]},
        "its `prompt`": {**TASKS[0], "task_id": "b5", "prompt": TASKS[1]["prompt"]},
        "short form": {**TASKS[0], "task_id": "b7", "proof": f"{forged}```lean\n{PROOF}```"},
        "no `proof`": {**TASKS[0], "task_id": "b6", "proof": None},
    }
    dataset = write_dataset(tmp_path, [{**TASKS[0], "proof": f"-- A remark.\n{PROOF}"}, *TASKS[1:], *bad.values()])
    report = aegis("audit", "--run", dataset, "--jobs", 1, "--no-comparator", expect=1).stdout
    assert "2 passed, 7 withdrawn, 0 unchecked" in report
    log = read_log(dataset)
    assert [why for why, row in bad.items() if why not in log[row["task_id"]].why] == []
    assert (ids(tmp_path), log["b2"].task["proof"]) == ([TRUE, FALSE], forged)
    assert load_dataset(str(dataset), cache_dir=tmp_path / "cache").num_rows == {"train": 1, "test": 1}
    assert "| labelled statement | 1 | 0 | 1 |\n" in (dataset / "README.md").read_text()


@pytest.mark.parametrize(
    ("proof", "complaint"),
    [(REFUTATION, "mismatch"), (HOLE, "it depends on sorryAx"), ("#exit", "did not reach the end")],
)
def test_stock_lean_refuses_by_itself(proof, complaint):
    finding = StockLean().check(Claim(TASKS[1]["lean"].removesuffix(HOLE), proof, "proved"))
    assert (finding.outcome, complaint in finding.why) == ("failed", True)


def test_stock_lean_is_confined(tmp_path):
    done = run_lean(f'#eval IO.FS.writeFile "{tmp_path}/escaped" ""')
    assert (b"permission denied" in done.stdout, list(tmp_path.iterdir())) == (True, [])


class Scripted:
    name = "scripted"

    def __init__(self, control, *answers):
        self.control, self.answers = control, list(answers)

    def check(self, claim):
        answer = self.control if claim is CONTROL else self.answers.pop(0)
        if answer == "raises":
            raise OSError("the disk is full")
        return PASSED if answer == "passed" else Finding(answer, "why")


@pytest.mark.parametrize(
    ("script", "outcome"),
    [
        (("passed", "failed", "failed"), "failed"),
        (("failed", "failed"), "unchecked"),
        (("passed", "failed", "passed"), "unchecked"),
        (("passed", "raises", "raises"), "unchecked"),
        (("passed", "raises", "passed"), "passed"),
    ],
)
def test_a_fault_of_a_checker_never_fails_a_label(script, outcome):
    assert recheck(TASKS[0], [Scripted(*script)]).outcome == outcome


def test_a_broken_comparator_or_another_library_stops_the_audit(tmp_path, monkeypatch):
    with pytest.raises(AegisError, match="made under 'other'"):
        audit(write_dataset(tmp_path, [{**TASKS[0], "environment": "other"}]), jobs=1)
    for variable in ("AEGIS_COMPARATOR", "COMPARATOR_LEAN4EXPORT", "COMPARATOR_LANDRUN"):
        monkeypatch.setenv(variable, shutil.which("false"))
    with pytest.raises(AegisError, match="Comparator fails on a sound proof"):
        audit(write_dataset(tmp_path), jobs=1)
    assert ids(tmp_path) == [TRUE, FALSE]


@pytest.mark.skipif(not shutil.which("comparator"), reason="Comparator is not installed")
def test_comparator_refuses_by_itself():
    private = task(FALSE, "r < two", program=f"{PROGRAM}private def two := 2\n")
    comparator, false = Comparator.find(), private["lean"].removesuffix(HOLE)
    assert comparator.check(Claim(false, REFUTATION, "refuted")) == PASSED
    finding = comparator.check(Claim(false, HOLE, "proved"))
    assert (finding.outcome, "sorryAx" in finding.why) == ("failed", True)


def test_accepted_completions_become_labels(tmp_path):
    dataset, file = write_dataset(tmp_path), tmp_path / "completions.jsonl"
    lines = [(OPEN, f"-- longer\n{PROOF}"), (OPEN, f"```lean\n{PROOF}```"), (OTHER_OPEN, PROOF), (TRUE, PROOF)]
    text = "".join(json.dumps({"task_id": task_id, "completion": text}) + "\r\n\r\n" for task_id, text in lines)
    file.write_text(text, encoding="utf-8-sig")
    said = aegis("import", file, "--run", tmp_path, "--by", "a model", "--jobs", 1).stdout
    assert said == "Labelled 1 open tasks. Completions: 2 proved, 1 rejected, 1 for tasks that have a label.\n"
    [row] = load_dataset(str(dataset), cache_dir=tmp_path / "cache")["validation"]
    assert (row["task_id"], row["label"], row["proof"], row["labelled_by"]) == (OPEN, "proved", PROOF, "a model")
    assert load_dataset(str(dataset), "open", cache_dir=tmp_path / "cache").num_rows == {"train": 1}
    file.write_text('{"task_id": "aa", "completion": ""}\n{"task_id": 1}')
    with pytest.raises(AegisError, match=r"line 2: .*task_id"):
        read_completions(file)


def test_amendments_outlast_a_rebuild(run, problems, tmp_path):
    copy = shutil.copytree(run, tmp_path / "run")
    withdrawn, *kept = rows(copy)
    imported = Imported({**TASKS[2], "label": "proved", "proof": PROOF}, {"program_id": "p1", "group_id": "g"})
    with amending(copy / "dataset") as amender:
        amender.amend({withdrawn["task_id"]: Withdrawn("planted", withdrawn), OPEN: imported})
    shutil.rmtree(copy / "dataset")
    build(problems, copy)
    assert ids(copy) == sorted([OPEN, *(row["task_id"] for row in kept)])
    assert withdrawn["task_id"] not in ids(copy, "open")
    assert "p1" in [row["program_id"] for row in rows(copy, "programs")]


def test_a_build_that_contradicts_an_imported_label_stops(tmp_path):
    write_dataset(tmp_path)
    (tmp_path / "amendments.jsonl").write_text(
        json.dumps({"record": "Imported", "task": {**TASKS[0], "label": "refuted"}, "program": None})
    )
    with pytest.raises(Contradiction, match=TRUE):
        write_dataset(tmp_path)


def test_columns_of_the_users_own_are_kept(tmp_path):
    path = write_dataset(tmp_path, [TASKS[0], {**TASKS[0], "task_id": "b1"}]) / "tasks/train-00000.parquet"
    pyarrow.parquet.write_table(pyarrow.parquet.read_table(path).append_column("mine", pa.array([1, 2])), path)
    with amending(tmp_path) as amender:
        amender.amend({TRUE: Withdrawn("planted", TASKS[0])})
    assert [row["mine"] for row in rows(tmp_path)] == [2]
