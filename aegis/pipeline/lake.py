"""Exports a dataset as a Lake project that stock Lean builds offline, one module a task."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path

from aegis.core.base import AegisError
from aegis.core.task_file import HOLE
from aegis.lean.build import LIBRARY, environment
from aegis.pipeline.reading import read_rows
from aegis.pipeline.rows import Row
from aegis.pipeline.templating import render
from aegis.toolchain.install import LEAN_VERSION


def export_lake(dataset: Path, config: str, out: Path) -> int:
    """Labelled tasks come with their proofs, and open ones with their holes. Returns how many were written."""
    shutil.copytree(LIBRARY / "Aeneas", out / "Aeneas", copy_function=shutil.copyfile)
    shutil.copyfile(LIBRARY / "Aeneas.lean", out / "Aeneas.lean")
    (out / "Tasks").mkdir()
    count = 0
    for row in exportable_rows(dataset, config):
        text = row["lean"]
        if proof := row.get("proof"):
            text = f"{text.removesuffix(HOLE)}{proof.rstrip()}\n\n#print axioms solution\n"
        write_task(out, row, text)
        count += 1
    (out / "lean-toolchain").write_text(f"leanprover/lean4:v{LEAN_VERSION}\n")
    # The library's own settings, so that it is built here just as it was for the judge.
    package = (
        (LIBRARY / "lakefile.toml").read_text().replace('defaultTargets = ["Aeneas"]', 'defaultTargets = ["Tasks"]')
    )
    (out / "lakefile.toml").write_text(render("lakefile.toml", package=package))
    (out / "README.md").write_text(render("lake.md", count=count, config=config, lean=LEAN_VERSION), encoding="utf-8")
    return count


def exportable_rows(dataset: Path, config: str) -> Iterator[Row]:
    for row in read_rows(dataset, config):
        if row["environment"] != environment():
            raise AegisError(f"the dataset was made under {row['environment']}, and this aegis has {environment()}")
        if not re.fullmatch("[0-9a-f]+", row["task_id"]):
            raise AegisError(f"{row['task_id']!r} is not a task id")
        yield row


def write_task(out: Path, row: Row, text: str) -> None:
    (out / "Tasks" / f"T{row['task_id']}.lean").write_text(text, encoding="utf-8")
