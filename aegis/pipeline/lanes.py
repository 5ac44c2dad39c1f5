"""Worker processes. A problem keeps one lane through its stages, so its program stays compiled and warm."""

import multiprocessing
import os
import signal
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from queue import LifoQueue
from typing import Any, Self, TypeVar

from aegis.core.base import AegisError

T = TypeVar("T")

_ATTEMPTS = 3


class Fault(Exception):
    """A bug in aegis, met on one problem. The text is its traceback."""


class Stopped(Exception):
    """The build has ended, so the work was abandoned."""


class Lane:
    """One process, started when it is first needed and again if it dies."""

    def __init__(self, stopped: threading.Event, scratch: str) -> None:
        self._stopped = stopped
        self._scratch = scratch
        self._lock = threading.Lock()
        self._running: tuple[BaseProcess, Connection] | None = None

    def call(self, function: Callable[..., T], *arguments: object) -> T:
        for _ in range(_ATTEMPTS):
            connection = self._connect()
            try:
                connection.send((function, arguments))
                result: T | Exception = connection.recv()
            except (EOFError, ConnectionError):
                self.kill()
                continue
            if isinstance(result, Exception):
                raise result
            return result
        raise Fault(f"a worker process died {_ATTEMPTS} times in {function.__name__}")

    def _connect(self) -> Connection:
        with self._lock:
            if self._stopped.is_set():
                raise Stopped
            if self._running is None:
                context = multiprocessing.get_context("spawn")
                ours, theirs = context.Pipe()
                process = context.Process(target=_serve, args=(theirs, self._scratch), daemon=True)
                process.start()
                theirs.close()
                self._running = process, ours
            return self._running[1]

    def kill(self) -> None:
        with self._lock:
            if self._running:
                self._running[0].kill()
                self._running[0].join()
                self._running = None


class Lanes:
    def __init__(self, count: int, scratch: str) -> None:
        self._stopped = threading.Event()
        self._all = [Lane(self._stopped, scratch) for _ in range(count)]
        self._idle: LifoQueue[Lane] = LifoQueue()
        for lane in self._all:
            self._idle.put(lane)

    @contextmanager
    def take(self) -> Iterator[Lane]:
        lane = self._idle.get()
        try:
            yield lane
        finally:
            self._idle.put(lane)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        for lane in self._all:
            lane.kill()


def _serve(connection: Connection, scratch: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    os.environ["TMPDIR"] = scratch
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(EOFError):
        while True:
            function, arguments = connection.recv()
            connection.send(_attempt(function, arguments))


def _attempt(function: Callable[..., object], arguments: tuple[Any, ...]) -> object:
    try:
        return function(*arguments)
    except (AegisError, OSError) as error:  # These would meet every problem, so they stop the build.
        return AegisError(str(error))
    except Exception:
        return Fault(traceback.format_exc())


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
