"""Every call that a run has made: its request, its reply and its cost.

A call is entered at its highest possible cost before it is sent, so the limit holds even if aegis is killed.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from duckdb import DuckDBPyConnection

from aegis.core.base import AegisError

_SCHEMA = """
CREATE TABLE IF NOT EXISTS model_calls (
    id INTEGER PRIMARY KEY, key TEXT NOT NULL, request TEXT NOT NULL, reply TEXT, batch TEXT, cost DOUBLE NOT NULL
)
"""


class ModelStopped(AegisError):
    """No more calls can be made for now. It is no problem's fault, and a rerun resumes."""


class Ledger:
    def __init__(self, connection: DuckDBPyConnection, max_cost: float) -> None:
        self._sql = connection.cursor().execute(_SCHEMA)
        self._max_cost = max_cost
        self._changed = threading.Condition()
        self._in_flight = 0

    @property
    def spent(self) -> float:
        """By the whole run, earlier builds included. A call whose end was not seen counts at its highest cost."""
        return float(self._one("SELECT coalesce(sum(cost), 0) FROM model_calls")[0])

    def reply(self, key: str) -> str | None:
        row = self._one("SELECT any_value(reply) FROM model_calls WHERE key = ?", key)
        return None if row[0] is None else str(row[0])

    def awaited(self, key: str) -> tuple[int, str] | None:
        """A call for `key` that was sent in a batch whose results have not been read, and that batch."""
        call, batch = self._one(
            "SELECT max(id), arg_max(batch, id) FROM model_calls WHERE key = ? AND batch <> ''", key
        )
        return None if call is None else (int(call), str(batch))

    @contextmanager
    def call(self, key: str, request: str, highest_cost: float) -> Iterator[int]:
        """Enters a call and gives its id, once the calls in flight have left room for it."""
        with self._changed:
            self._changed.wait_for(lambda: self.spent + highest_cost <= self._max_cost or not self._in_flight)
            if self.spent + highest_cost > self._max_cost:
                raise ModelStopped(
                    f"the run has spent ${self.spent:.2f}, and its next call could cost ${highest_cost:.2f}, which "
                    f"would pass --max-cost {self._max_cost:g}. Rerun with a higher --max-cost to go on."
                )
            query = "INSERT INTO model_calls SELECT count(*), ?, ?, NULL, NULL, ? FROM model_calls RETURNING id"
            call = int(self._one(query, key, request, highest_cost)[0])
        with self.in_flight():
            yield call

    @contextmanager
    def in_flight(self) -> Iterator[None]:
        with self._changed:
            self._in_flight += 1
        try:
            yield
        finally:
            with self._changed:
                self._in_flight -= 1
                self._changed.notify_all()

    def batched(self, call: int, batch: str) -> None:
        self._one("UPDATE model_calls SET batch = ? WHERE id = ?", batch, call)

    def settle(self, call: int, cost: float, reply: str | None = None) -> None:
        self._one("UPDATE model_calls SET cost = ?, reply = ?, batch = NULL WHERE id = ?", cost, reply, call)

    def _one(self, query: str, *parameters: object) -> tuple[Any, ...]:
        with self._changed:
            return self._sql.execute(query, parameters).fetchall()[0]
