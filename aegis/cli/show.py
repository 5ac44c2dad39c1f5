"""`aegis show`."""

from collections.abc import Iterator
from pathlib import Path

import typer

from aegis.cli.text import printable
from aegis.core.base import AegisError
from aegis.core.task_file import HOLE
from aegis.pipeline.reading import dataset_of, read_rows
from aegis.pipeline.rows import Row
from aegis.pipeline.settings import DATASET
from aegis.pipeline.store import FILE, Store

_FACTS = ("problem_id", "is_mutant", "category", "difficulty", "label", "counterexample", "spec_strength", "translator")


def run_show(name: str, run: Path) -> None:
    sections = list(_task(name, run)) or list(_problem(name, run))
    if not sections:
        raise AegisError(f"{run} has no task and no problem {name!r}")
    typer.echo(printable("\n\n".join(section.rstrip() for section in sections)))


def _rows(run: Path, config: str, **equal: str) -> Iterator[Row]:
    """A run that stopped early has drops to show, but no dataset."""
    if (run / DATASET / "programs").is_dir() or not (run / FILE).exists():
        yield from read_rows(dataset_of(run), config, **equal)


def _task(task_id: str, run: Path) -> Iterator[str]:
    for config in ("tasks", "open"):
        for row in _rows(run, config, task_id=task_id):
            yield "\n".join(f"{fact}: {row[fact]}" for fact in _FACTS if row.get(fact) is not None)
            yield row["rust"]
            yield row["lean"].removesuffix(HOLE) + (row.get("proof") or HOLE)


def _problem(problem_id: str, run: Path) -> Iterator[str]:
    for row in _rows(run, "programs", problem_id=problem_id):
        origin = "a mutant" if row["is_mutant"] else f"solution: {row['solved_by']}"
        yield f"{problem_id}: Rust and Lean agreed on {row['inputs_compared']} inputs ({origin})"
        yield row["rust"]
    for config in ("tasks", "open"):
        for row in _rows(run, config, problem_id=problem_id):
            yield f"task {row['task_id']}: {row['category']}, {row.get('label', 'open')}\n{row['statement']}"
    if (run / FILE).exists():
        with Store(run, read_only=True) as store:
            for drop in store.drops(problem_id):
                yield f"dropped at {drop.stage}: {drop.reason} ({drop.origin})\n{drop.detail}"
