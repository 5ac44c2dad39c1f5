import os
import re
import shutil
import subprocess

from aegis.lean.build import library
from aegis.toolchain.install import prefix
from tests.command import aegis, rows


def test_stock_lake_builds_the_export_with_only_the_standard_axioms(run, tmp_path):
    out = tmp_path / "project"
    aegis("export", "--run", run, "--format", "lake", "--out", out)
    tasks = rows(run)
    assert len(list((out / "Tasks").iterdir())) == len(tasks)
    # One task of each label, over the library as already built: each module costs a cold start of Lean.
    targets = [f"Tasks.T{task_id}" for task_id in {task["label"]: task["task_id"] for task in tasks}.values()]
    shutil.copytree(library().folder / ".lake", out / ".lake")
    environment = {**os.environ, "PATH": f"{prefix()}/bin:{os.environ['PATH']}"}
    done = subprocess.run(["lake", "build", *targets], cwd=out, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
    axioms = re.findall(r"'solution' depends on axioms: \[(.*?)\]", done.stdout, re.DOTALL)
    assert len(axioms) == 2
    assert set(re.findall(r"[\w.]+", " ".join(axioms))) <= {"propext", "Quot.sound", "Classical.choice"}


def test_an_export_never_overwrites(run, tmp_path):
    aegis("export", "--run", run, "--format", "hf", "--out", tmp_path / "dataset")
    assert rows(tmp_path) == rows(run)
    assert "is not empty" in aegis("export", "--run", run, "--format", "lake", "--out", tmp_path, expect=2).stderr
