"""Reads the rows of an exported dataset."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.dataset

from aegis.core.base import AegisError
from aegis.pipeline.rows import SPLITS, Row
from aegis.pipeline.settings import DATASET


def dataset_of(run: Path) -> Path:
    """`run` is a run's folder, or a dataset's."""
    for folder in (run / DATASET, run):
        if (folder / "README.md").is_file() and (folder / "programs").is_dir():
            return folder
    raise AegisError(f"{run} holds no dataset. `aegis build --out {run}` makes one.")


def read_split(run: Path, config: str, split: str) -> list[Row]:
    """The tasks that a user asked for, of which there must be some."""
    if config not in ("tasks", "open") or split not in SPLITS:
        raise AegisError(f"the config must be `tasks` or `open`, and the split one of {', '.join(SPLITS)}")
    if not (rows := list(read_rows(dataset_of(run), config, split=split))):
        raise AegisError(f"{run} has no rows in the {split} split of `{config}`")
    return rows


def read_rows(dataset: Path, config: str, *, split: str = "*", **equal: str) -> Iterator[Row]:
    """The rows of the config's splits, or those whose columns have the values given."""
    files = sorted((dataset / config).glob("*.parquet" if split == "*" else f"{split}-*.parquet"))
    wanted = pyarrow.dataset.scalar(True)
    for column, value in equal.items():
        wanted &= pyarrow.dataset.field(column) == value
    try:
        for batch in pyarrow.dataset.dataset(files).to_batches(filter=wanted, batch_size=256) if files else ():
            yield from batch.to_pylist()
    except pa.ArrowException as error:
        raise AegisError(f"cannot read {dataset / config}: {error}") from error
