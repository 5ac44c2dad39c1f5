"""A run's DuckDB file: its pins, every finished step, and what the last build dropped."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Self

import duckdb

from aegis.core.base import AegisError

FILE = "aegis.duckdb"
FORMAT = "1"

_SCHEMA = """
CREATE TABLE IF NOT EXISTS pins (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS steps (key TEXT PRIMARY KEY, name TEXT NOT NULL, result TEXT NOT NULL, seconds DOUBLE);
CREATE TABLE IF NOT EXISTS drops (problem_id TEXT, origin TEXT, stage TEXT, reason TEXT, detail TEXT);
"""


class Dropped(NamedTuple):
    problem_id: str
    origin: str
    stage: str
    reason: str
    detail: str


class Store:
    """Safe to share between threads. DuckDB lets one process at a time have it open for writing."""

    def __init__(self, run: Path, *, read_only: bool = False) -> None:
        path = run / FILE
        if read_only and not path.exists():
            raise AegisError(f"{run} is not a run: it has no {FILE}")
        if not path.exists() and run.exists() and (not run.is_dir() or any(run.iterdir())):
            raise AegisError(f"{run} exists and is not a run of aegis. Give --out a new or empty folder.")
        run.mkdir(parents=True, exist_ok=True)
        try:
            self.connection = duckdb.connect(path, read_only=read_only)
        except duckdb.IOException as error:
            if "lock" in str(error):
                raise AegisError(f"another aegis is using {run}") from error
            raise AegisError(f"cannot open {path}: {error}") from error
        self._lock = threading.Lock()
        if not read_only:
            self.connection.execute(_SCHEMA)
        if (found := self.pinned("format") or self.pin("format", FORMAT)) != FORMAT:
            raise AegisError(f"{run} has format {found}, and this aegis reads format {FORMAT}. Upgrade aegis.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self.connection.close()

    def pinned(self, name: str) -> str | None:
        return self._value("SELECT value FROM pins WHERE name = ?", name)

    def pin(self, name: str, value: str) -> str:
        self._value("INSERT OR REPLACE INTO pins VALUES (?, ?)", name, value)
        return value

    def result(self, key: str) -> str | None:
        return self._value("SELECT result FROM steps WHERE key = ?", key)

    def finish(self, key: str, name: str, result: str, seconds: float) -> None:
        self._value("INSERT OR IGNORE INTO steps VALUES (?, ?, ?, ?)", key, name, result, seconds)

    def replace_drops(self, drops: Sequence[Dropped]) -> None:
        columns = [[drop[i] for drop in drops] for i in range(len(Dropped._fields))]
        with self._lock:
            self.connection.begin().execute("DELETE FROM drops")
            self.connection.execute(f"INSERT INTO drops SELECT {', '.join(['unnest(?::TEXT[])'] * 5)}", columns)
            self.connection.commit()

    def drops(self, problem_id: str) -> list[Dropped]:
        with self._lock:
            rows = self.connection.execute("SELECT * FROM drops WHERE problem_id = ?", [problem_id]).fetchall()
        return [Dropped(*row) for row in rows]

    def _value(self, query: str, *parameters: object) -> str | None:
        with self._lock:
            try:
                row = self.connection.execute(query, parameters).fetchone()
            except (duckdb.IOException, duckdb.FatalException, duckdb.TransactionException) as error:
                raise AegisError(f"cannot write the run's store: {error}") from error
        return None if row is None else str(row[0])
