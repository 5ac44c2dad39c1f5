"""A dataset of four small tasks, written without a build, and a server for it."""

import subprocess
from contextlib import contextmanager

import duckdb

from aegis.core.task_file import HOLE
from aegis.lean.build import environment
from aegis.pipeline.dataset import DatasetWriter
from aegis.pipeline.funnel import Funnel
from aegis.pipeline.rows import SPLITS, split_of
from aegis.pipeline.settings import Stage
from aegis.pipeline.templating import render
from tests.command import command

PROGRAM = """import Aeneas
open Aeneas Aeneas.Std Result

namespace solution

def half (x : Std.U8) : Result Nat := ok (x.val / 2)

end solution
"""
PROOF = "theorem solution : Statement := fun x => ⟨x.val / 2, rfl, by omega⟩\n"
REFUTATION = """theorem solution : ¬ Statement := by
  intro claim
  obtain ⟨r, h, small⟩ := claim 8#u8
  cases h
  exact absurd small (by decide +kernel)
"""
ENDLESS = "theorem solution : Statement := by repeat (have := 1; clear this)\n"

TRUE, FALSE, OPEN, OTHER_OPEN = "aa01", "aa02", "aa03", "aa04"
GROUPS = {split: next(f"g{i}" for i in range(99) if split_of(f"g{i}") == split) for split in SPLITS}


def task(task_id, post, split="train", label=None, proof=None, program=PROGRAM):
    statement = f"def Statement : Prop := ∀ x : Std.U8, ∃ r, solution.half x = ok r ∧ {post}\n"
    lean = f"{program}\n{statement}\n{HOLE}"
    return {
        **{"task_id": task_id, "problem_id": "half", "program_id": "p1", "group_id": GROUPS[split]},
        **{"source": "tests", "license": "CC0-1.0", "category": "bounds", "difficulty": "easy" if label else "open"},
        **{"statement": statement, "lean": lean, "prompt": render("prompt.md", lean=lean, library="")},
        **{"label": label, "proof": proof, "environment": environment()},
    }


TASKS = (
    task(TRUE, "r ≤ x.val", "train", "proved", PROOF),
    task(FALSE, "r < 2", "test", "refuted", REFUTATION),
    task(OPEN, "r + r ≤ x.val ∧ r ≤ x.val + 100", "validation"),
    task(OTHER_OPEN, "r < 3"),
)


def write_dataset(folder, tasks=TASKS):
    with duckdb.connect() as connection:
        writer = DatasetWriter(connection)
        writer.add("programs", tasks[0])
        for row in tasks:
            writer.add("tasks" if row["label"] else "open", row)
        writer.write(folder, Funnel(Stage.LABEL), seed=0, translator="none")
    return folder / "dataset"


@contextmanager
def serving(dataset, *options, **popen):
    arguments = command("serve", "--run", dataset, "--port", 0, "--jobs", 1, *options)
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True, **popen) as server:
        try:
            yield server.stdout.readline().split()[-1]
        finally:
            server.terminate()
