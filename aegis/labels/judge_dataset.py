"""Looks up the tasks of an exported dataset, holding only their ids and a few task files in memory."""

import threading
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow
import pyarrow.parquet

from aegis.core.base import AegisError

_CONFIGS = ("tasks", "open")
_COLUMNS = ("task_id", "lean", "environment")
_GROUPS_KEPT = 8


class UnknownTask(AegisError, LookupError):
    pass


class StoredTask(NamedTuple):
    lean: str
    environment: str
    label: str | None


class TaskIndex:
    """Thread-safe. The files stay open, so a later export to the same folder changes nothing here."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder / "dataset" if (folder / "dataset").is_dir() else folder
        self._lock = threading.Lock()
        self._files: dict[Path, Any] = {}
        self._places: dict[str, tuple[Path, int, int]] = {}
        self._group = lru_cache(_GROUPS_KEPT)(self._read_group)
        paths = [path for config in _CONFIGS for path in sorted((self.folder / config).glob("*.parquet"))]
        if not paths:
            raise AegisError(f"{folder} is not a run or a dataset: it has no tasks/*.parquet and no open/*.parquet")
        for path in paths:
            self._index(path)

    def _index(self, path: Path) -> None:
        try:
            file = self._files[path] = pyarrow.parquet.ParquetFile(path)
        except (OSError, pyarrow.ArrowException) as error:
            raise AegisError(f"cannot read {path}: {error}") from error
        if missing := [column for column in _COLUMNS if column not in file.schema_arrow.names]:
            raise AegisError(f"{path} has no column {', '.join(missing)}")
        for group in range(file.num_row_groups):
            for row, task_id in enumerate(self._read_group(path, group, ("task_id",))["task_id"].to_pylist()):
                self._places.setdefault(task_id, (path, group, row))

    def _read_group(self, path: Path, group: int, columns: tuple[str, ...]) -> Any:
        try:
            return self._files[path].read_row_group(group, columns, use_threads=False)
        except (OSError, pyarrow.ArrowException) as error:
            raise AegisError(f"cannot read {path}: {error}") from error

    def __contains__(self, task_id: object) -> bool:
        return task_id in self._places

    def place(self, task_id: str) -> tuple[Path, int, int]:
        """The task's file, row group and row."""
        if task_id not in self._places:
            raise UnknownTask(f"there is no task {task_id!r} among the {len(self._places):,} in {self.folder}")
        return self._places[task_id]

    def __getitem__(self, task_id: str) -> StoredTask:
        path, group, row = self.place(task_id)
        with self._lock:
            [found] = self._group(path, group, StoredTask._fields).slice(row, 1).to_pylist()
        return StoredTask(found["lean"] or "", found["environment"], found.get("label"))

    def close(self) -> None:
        for file in self._files.values():
            file.close()
