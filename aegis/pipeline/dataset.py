"""Writes a run's `dataset/`: Parquet files by config and split, and the card that `datasets` reads."""

import re
import shutil
from collections import defaultdict
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet
import yaml
from duckdb import DuckDBPyConnection

from aegis import __version__
from aegis.lean.build import environment
from aegis.pipeline.amendments import apply, read_log
from aegis.pipeline.funnel import Funnel
from aegis.pipeline.rows import SCHEMAS, SPLITS, Row, split_of
from aegis.pipeline.settings import DATASET
from aegis.pipeline.templating import render
from aegis.toolchain.install import RUST_VERSION

FORMAT = 1

_BATCH = 500
_ROW_GROUP = 2048
"""DuckDB's smallest. The judge reads a whole row group to find one task."""


class DatasetWriter:
    """Gathers rows in temporary tables, which DuckDB spills to disk, so that memory stays flat."""

    def __init__(self, connection: DuckDBPyConnection) -> None:
        self._sql = connection.cursor()
        self._pending: defaultdict[str, list[Row]] = defaultdict(list)
        for config in SCHEMAS:
            self._flush(config, "CREATE TEMP TABLE {} AS")

    def add(self, config: str, row: Row) -> None:
        self._pending[config].append({**row, "split": split_of(row["group_id"])})
        if len(self._pending[config]) == _BATCH:
            self._flush(config)

    def write(self, run: Path, funnel: Funnel, *, seed: int, translator: str) -> dict[str, dict[str, int]]:
        """Replaces the run's dataset, never leaving half of one. Returns the sizes of its configs' splits."""
        target, draft, old = run / DATASET, run / f".{DATASET}.new", run / f".{DATASET}.old"
        for leftover in (draft, old):
            shutil.rmtree(leftover, ignore_errors=True)
        draft.mkdir()
        for config in SCHEMAS:
            self._write_config(config, draft)
        apply(draft, read_log(run))
        sizes = _sizes(draft)
        licences = self._sql.execute(
            "SELECT source, license, count(DISTINCT problem_id) FROM programs GROUP BY ALL ORDER BY ALL"
        )
        card = render(
            "card.md",
            front_matter=_front_matter(sizes),
            configs=sizes,
            splits=SPLITS,
            funnel=funnel,
            licences=licences.fetchall(),
            version=__version__,
            seed=seed,
            translator=translator,
            environment=environment(),
            rust=RUST_VERSION,
        )
        (draft / "README.md").write_text(card, encoding="utf-8")
        if target.exists():
            target.rename(old)
        draft.rename(target)
        shutil.rmtree(old, ignore_errors=True)
        return sizes

    def _flush(self, config: str, verb: str = "INSERT INTO {}") -> None:
        schema = SCHEMAS[config].append(pa.field("split", pa.string()))
        self._sql.register("batch", pa.Table.from_pylist(self._pending.pop(config, []), schema))
        self._sql.execute(f"{verb.format(config)} SELECT * FROM batch")

    def _write_config(self, config: str, folder: Path) -> None:
        self._flush(config)
        for (split,) in self._sql.execute(f"SELECT DISTINCT split FROM {config}").fetchall():
            (folder / config).mkdir(exist_ok=True)
            # In the order of the ids, which are hashes, so that a row's position says nothing about its label.
            rows = self._sql.sql(f"SELECT * EXCLUDE (split) FROM {config} WHERE split = '{split}' ORDER BY 1")
            path = folder / config / f"{split}-00000.parquet"
            rows.to_parquet(str(path), compression="zstd", row_group_size=_ROW_GROUP)


def recounted_card(dataset: Path) -> str:
    """The dataset's card, with the configs, splits and sizes that its files have now."""
    card, sizes = (dataset / "README.md").read_text(encoding="utf-8"), _sizes(dataset)
    if header := re.match(r"---\n(.*?\n)---\n", card, re.DOTALL):
        card = f"---\n{_front_matter(sizes, yaml.safe_load(header[1]))}---\n{card[header.end() :]}"
    table = render("sizes.md", configs=sizes, splits=SPLITS)
    return re.sub(r"^\| Config \|.*\n(?:\|.*\n)*", lambda _: table, card, count=1, flags=re.MULTILINE)


def _sizes(dataset: Path) -> dict[str, dict[str, int]]:
    """`datasets` refuses an empty split, so those are left out."""
    sizes: dict[str, dict[str, int]] = {}
    for config in SCHEMAS:
        for split in SPLITS:
            files = (dataset / config).glob(f"{split}-*.parquet")
            if count := sum(pyarrow.parquet.read_metadata(file).num_rows for file in files):
                sizes.setdefault(config, {})[split] = count
    return sizes


def _front_matter(sizes: dict[str, dict[str, int]], earlier: dict[str, object] | None = None) -> str:
    configs = [
        {
            "config_name": config,
            "default": position == 0,
            "data_files": [{"split": split, "path": f"{config}/{split}-*.parquet"} for split in splits],
        }
        for position, (config, splits) in enumerate(sizes.items())
    ]
    tags = ["lean4", "rust", "formal-verification"]
    return yaml.safe_dump(
        {"tags": tags, "aegis_format": FORMAT, **(earlier or {}), "configs": configs}, sort_keys=False
    )
