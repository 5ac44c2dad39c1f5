"""Labels that were withdrawn or imported after a build: their log, and their effect on a dataset's files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias

import msgspec
import pyarrow as pa
import pyarrow.compute
import pyarrow.parquet

from aegis.core.base import AegisError, Record
from aegis.labels.judge import Contradiction
from aegis.lean.build import environment
from aegis.pipeline.reading import read_rows
from aegis.pipeline.rows import SCHEMAS, Row, split_of

LOG = "amendments.jsonl"

_ROW_GROUP = 2048


class Withdrawn(Record, frozen=True):
    """The task leaves the dataset. Its row is kept here."""

    why: str
    task: dict[str, Any]


class Imported(Record, frozen=True):
    """An open task gets a label. Its rows are kept whole, since a later build may not reach the task."""

    task: dict[str, Any]
    program: dict[str, Any] | None


Amendments: TypeAlias = Mapping[str, Withdrawn | Imported]
"""The latest for each task id."""


def read_log(run: Path) -> Amendments:
    try:
        text = (run / LOG).read_bytes() if (run / LOG).exists() else b""
        entries = msgspec.json.Decoder(Withdrawn | Imported).decode_lines(text)
        return {entry.task["task_id"]: entry for entry in entries}
    except (msgspec.DecodeError, KeyError) as error:
        raise AegisError(f"cannot read {run / LOG}: {error}") from error


def extend_log(run: Path, amendments: Amendments) -> None:
    entries = {**read_log(run), **amendments}.values()
    with replacing(run / LOG) as draft:
        draft.write_bytes(msgspec.json.Encoder().encode_lines(entries))


def apply(dataset: Path, amendments: Amendments) -> None:
    """Changes the Parquet files, each at one stroke. If it is interrupted, doing it again finishes it."""
    imported = [
        entry
        for entry in amendments.values()
        if isinstance(entry, Imported) and entry.task["environment"] == environment()
    ]
    if imported:
        labels = {row["task_id"]: row["label"] for row in read_rows(dataset, "tasks")}
        for task in (entry.task for entry in imported):
            if labels.get(task["task_id"], task["label"]) != task["label"]:
                raise Contradiction(f"task {task['task_id']} is both proved and refuted: report this run")
        known = {row["program_id"] for row in read_rows(dataset, "programs")}
        programs = {entry.program["program_id"]: entry.program for entry in imported if entry.program}
        _add(dataset, "programs", (row for name, row in programs.items() if name not in known))
        _add(dataset, "tasks", (entry.task for entry in imported if entry.task["task_id"] not in labels))
    _remove(dataset / "tasks", [name for name, entry in amendments.items() if isinstance(entry, Withdrawn)])
    _remove(dataset / "open", list(amendments))


def _add(dataset: Path, config: str, rows: Iterable[Row]) -> None:
    by_split: defaultdict[str, list[Row]] = defaultdict(list)
    for row in rows:
        by_split[split_of(row["group_id"])].append(row)
    for split, added in by_split.items():
        path = dataset / config / f"{split}-imported.parquet"
        path.parent.mkdir(exist_ok=True)
        earlier = pyarrow.parquet.read_table(path).to_pylist() if path.exists() else []
        table = pa.Table.from_pylist([*earlier, *added], SCHEMAS[config])
        _write(path, table.sort_by(table.column_names[0]))


def _remove(folder: Path, task_ids: list[str]) -> None:
    for path in sorted(folder.glob("*.parquet")) if task_ids else ():
        ids = pyarrow.parquet.read_table(path, columns=["task_id"])["task_id"]
        goes = pyarrow.compute.is_in(ids, pa.array(task_ids, ids.type))
        if all(goes.to_pylist()):
            path.unlink()  # `datasets` refuses an empty split.
        elif any(goes.to_pylist()):
            _write(path, pyarrow.parquet.read_table(path).filter(pyarrow.compute.invert(goes)))


def _write(path: Path, table: Any) -> None:
    with replacing(path) as draft:
        pyarrow.parquet.write_table(table, draft, compression="zstd", row_group_size=_ROW_GROUP)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft that takes the file's place once it is whole."""
    with TemporaryDirectory(prefix=".aegis-", dir=path.parent) as scratch:
        yield Path(scratch, "draft")
        Path(scratch, "draft").replace(path)
