"""Other shapes of a run's dataset."""

import shutil
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory

from aegis.core.base import AegisError


class Format(StrEnum):
    HF = "hf"
    LAKE = "lake"


class Config(StrEnum):
    TASKS = "tasks"
    OPEN = "open"


def export(run: Path, format_: Format, config: Config, out: Path) -> None:
    """`out` must be new or empty. It appears whole or not at all."""
    from aegis.pipeline.lake import export_lake
    from aegis.pipeline.reading import dataset_of

    dataset = dataset_of(run)
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise AegisError(f"{out} is not empty. Give --out a new or empty folder.")
    out = out.resolve()
    if out.is_relative_to(dataset.resolve()):
        raise AegisError("--out must be outside the dataset, which the next build replaces")
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".aegis-", dir=out.parent) as scratch:
        draft = Path(scratch, "export")
        if format_ is Format.HF:
            shutil.copytree(dataset, draft)
        elif not export_lake(dataset, config, draft):
            raise AegisError(f"{dataset} has no rows in `{config}`")
        draft.rename(out)
