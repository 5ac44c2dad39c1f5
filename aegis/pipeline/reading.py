"""Reads the rows of an exported dataset."""

from collections.abc import Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.dataset

from aegis.core.base import AegisError
from aegis.pipeline.rows import Row
from aegis.pipeline.settings import DATASET


def dataset_of(run: Path) -> Path:
    """`run` is a run's folder, or a dataset's."""
    for folder in (run / DATASET, run):
        if (folder / "README.md").is_file() and (folder / "programs").is_dir():
            return folder
    raise AegisError(f"{run} holds no dataset. `aegis build --out {run}` makes one.")


def read_rows(dataset: Path, config: str, **equal: str) -> Iterator[Row]:
    """The rows of all the config's splits, or those whose columns have the values given."""
    files = sorted((dataset / config).glob("*.parquet"))
    wanted = pyarrow.dataset.scalar(True)
    for column, value in equal.items():
        wanted &= pyarrow.dataset.field(column) == value
    try:
        for batch in pyarrow.dataset.dataset(files).to_batches(filter=wanted, batch_size=256) if files else ():
            yield from batch.to_pylist()
    except pa.ArrowException as error:
        raise AegisError(f"cannot read {dataset / config}: {error}") from error
