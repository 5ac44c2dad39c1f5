import subprocess
import sys
from pathlib import Path

import pyarrow
import pyarrow.parquet
import pytest

import aegis
from aegis.core.base import AegisError
from aegis.labels.judge import check_task_file
from aegis.lean import build
from aegis.lean.pool import Lean
from aegis.lean.verdicts import Judgement

PROOF = "theorem solution : Statement := by unfold Statement; decide"
REFUTATION = "theorem solution : ¬ Statement := by unfold Statement; decide"


def row(task_id, claim, **columns):
    lean = f"import Aeneas\n\ndef Statement : Prop := {claim}\n\ntheorem solution : Statement := by sorry\n"
    return {"task_id": task_id, "lean": lean, "environment": build.environment(), **columns}


def write(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), path, row_group_size=2)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    run = tmp_path_factory.mktemp("run")
    labelled = [
        row("true", "1 < 2", label="proved"),
        row("false", "2 < 1", label="refuted"),
        row("mislabelled", "3 < 4", label="refuted"),
        row("foreign", "1 < 2", label="proved", environment="lean-4.0.0-aeneas-0"),
    ]
    write(run / "dataset/tasks/train-00000.parquet", labelled)
    write(run / "dataset/open/test-00000.parquet", [row("open", "5 < 6"), row("other open", "6 < 7")])
    return run


@pytest.fixture(scope="module")
def judge(run):
    with aegis.Judge(str(run / "dataset"), workers=2) as judge:
        yield judge


def test_a_batch_keeps_its_order_and_one_bad_submission_fails_alone(judge):
    batch = [("open", PROOF), ("false", PROOF), ("true", "sorry"), ("false", REFUTATION), ("true", PROOF)] * 2
    verdicts = [judgement.verdict for judgement in judge.check_many(iter(batch))]
    assert verdicts == ["proved", "rejected", "rejected", "refuted", "proved"] * 2
    assert judge.check_many([]) == []


def test_a_run_folder_is_accepted_too(run):
    with aegis.Judge(run) as judge:
        assert "open" in judge
        assert "missing" not in judge


def test_an_unknown_task_is_named(judge):
    with pytest.raises(aegis.UnknownTask, match="no task 'missing' among the 6"):
        judge.check_many([("true", PROOF), ("missing", PROOF)])


def test_a_task_of_another_environment_is_not_judged(judge):
    judgement = judge.check("foreign", PROOF)
    assert judgement.verdict == "error"
    assert "made for lean-4.0.0-aeneas-0" in judgement.reason


def test_a_verdict_against_the_label_stops_everything(judge):
    with pytest.raises(aegis.Contradiction, match="mislabelled is labelled refuted"):
        judge.check("mislabelled", PROOF)


def test_opposite_verdicts_on_an_open_task_stop_everything(judge, monkeypatch):
    assert judge.check("other open", PROOF).verdict == "proved"
    monkeypatch.setattr(judge.lean, "judge", lambda *_: Judgement("refuted", "as an unsound kernel would say"))
    with pytest.raises(aegis.Contradiction, match="already accepted as proved"):
        judge.check("other open", REFUTATION)


def test_a_fault_of_ours_is_an_error_and_not_a_rejection():
    lean = Lean()
    lean.close()
    judgement = check_task_file(row("true", "1 < 2")["lean"], PROOF, lean)
    assert (judgement.verdict, judgement.reason) == ("error", "could not judge: the Lean workers have been closed")


def test_what_is_no_dataset_is_named(tmp_path):
    with pytest.raises(AegisError, match="is not a run or a dataset"):
        aegis.Judge(tmp_path)
    write(file := tmp_path / "tasks/train-0.parquet", [{"task_id": "a", "lean": ""}])
    with pytest.raises(AegisError, match="has no column environment"):
        aegis.Judge(tmp_path)
    file.write_bytes(file.read_bytes()[:-20])
    with pytest.raises(AegisError, match=r"cannot read .*train-0\.parquet"):
        aegis.Judge(tmp_path)


def test_judging_a_task_file_imports_nothing_heavy():
    code = "import sys, aegis.labels.judge; print({'pyarrow', 'jinja2', 'duckdb', 'datasets'} & set(sys.modules))"
    done = subprocess.run([sys.executable, "-c", code], cwd=Path(aegis.__file__).parents[1], capture_output=True)
    assert done.stdout == b"set()\n"
