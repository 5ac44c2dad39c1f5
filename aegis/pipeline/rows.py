"""The rows of the dataset's configs."""

from collections.abc import Mapping
from typing import Any

import pyarrow as pa

from aegis.core.base import digest
from aegis.core.records import Label, Pair, Problem, Task
from aegis.core.task_file import task_file
from aegis.lean.build import LIBRARY, environment
from aegis.pipeline.templating import render

Row = Mapping[str, Any]

SPLITS = ("train", "validation", "test")

_ORIGIN = ("problem_id", "program_id", "group_id", "source", "license")
_TASK = (
    *("task_id", *_ORIGIN, "is_mutant", "constraints_complete", "category", "difficulty"),
    *("statement", "lean", "rust", "prompt"),
)
_PROVENANCE = ("spec_strength", "translator", "environment")
_NOT_TEXT = {
    "is_mutant": pa.bool_(),
    "constraints_complete": pa.bool_(),
    "spec_strength": pa.float64(),
    "inputs_compared": pa.int64(),
}

SCHEMAS = {
    config: pa.schema([(column, _NOT_TEXT.get(column, pa.string())) for column in columns])
    for config, columns in {
        "tasks": (*_TASK, "label", "proof", "counterexample", "labelled_by", *_PROVENANCE),
        "open": (*_TASK, *_PROVENANCE),
        "programs": (
            *("program_id", "problem_id", "group_id", "source", "license", "is_mutant", "constraints_complete"),
            *("entry", "rust", "lean", "solved_by", "translator", "inputs_compared"),
        ),
    }.items()
}
"""Each config's first column is its id."""


def split_of(group_id: str) -> str:
    """About 80/10/10, by the group alone, so that a row keeps its split as a run grows."""
    return SPLITS[max(int(digest(group_id), 16) % 10 - 7, 0)]


def program_row(problem: Problem, pair: Pair, is_mutant: bool) -> Row:
    return {
        "program_id": pair.id,
        "problem_id": problem.id,
        "group_id": problem.group,
        "source": problem.source,
        "license": problem.license,
        "is_mutant": is_mutant,
        "constraints_complete": pair.program.constraints_complete,
        "entry": problem.entry,
        "rust": pair.translation.rust,
        "lean": pair.translation.lean,
        "solved_by": pair.program.solved_by,
        "translator": pair.translation.translator,
        "inputs_compared": pair.inputs_compared,
    }


def task_row(problem: Problem, pair: Pair, is_mutant: bool, task: Task, label: Label | None) -> Row:
    lean = task_file(pair.translation, task)
    row = {
        **program_row(problem, pair, is_mutant),
        "task_id": task.id,
        "category": task.claim.category.value,
        "difficulty": label.difficulty if label else "open",
        "statement": task.statement,
        "lean": lean,
        "prompt": render("prompt.md", lean=lean, library=(LIBRARY / "summary.md").read_text(encoding="utf-8")),
        "spec_strength": task.strength,
        "environment": environment(),
    }
    if label:
        row |= {
            "label": label.verdict,
            "proof": label.proof,
            "counterexample": label.counterexample,
            "labelled_by": label.labelled_by,
        }
    return row
