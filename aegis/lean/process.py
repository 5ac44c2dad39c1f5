"""One sandboxed worker process, and the contexts that it keeps warm."""

import os
import signal
import socket
import subprocess
from collections import OrderedDict
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeAlias

import msgspec

from aegis.lean import build
from aegis.lean.protocol import Budget, Ending, Gate, LeanFault, Reply, read_reply
from aegis.toolchain.install import prefix
from aegis.toolchain.sandbox import MB, Sandbox

_CONTROL = Path(__file__).with_name("control.lean")
_WARM_CONTEXTS = 96
_GROWTH_KB = 1024 * 1024
_CONTEXT_BUDGET = Budget()
_ENVIRONMENT = {
    "LEAN_STACK_SIZE_KB": str(256 * 1024),
    "LEAN_NUM_THREADS": "1",
    "LEAN_BACKTRACE": "0",
    # This build of Lean takes every small object from glibc, whose defaults waste time merging freed ones.
    "GLIBC_TUNABLES": "glibc.malloc.mxfast=0:glibc.malloc.tcache_count=2000",
}
_CRASHES = (128 + signal.SIGSEGV, 128 + signal.SIGABRT, 128 + signal.SIGBUS)


class Layer(NamedTuple):
    text: str
    gate: Gate = "task"


Context: TypeAlias = tuple[Layer, ...]
"""Texts that are elaborated one after another, after the library."""


class WorkerLost(LeanFault):
    """The worker, or a fork of it, ended for a reason that is not its request's."""


class Worker:
    """Not thread-safe. `load` starts it, and starts it again once it has ended or grown."""

    def __init__(self, library: Path) -> None:
        self._library = library
        self._process: subprocess.Popen[bytes] | None = None
        self._keys = count(1)
        self._warm: OrderedDict[Context, tuple[int, Reply]] = OrderedDict()
        self._first_kb = self._peak_kb = self._status = 0

    @property
    def pid(self) -> int | None:
        """Of the sandbox around the worker, while it runs."""
        return self._process.pid if self._process else None

    def warmth(self, context: Context) -> int:
        """How little there is to do before serving `context`."""
        return (self._process is not None) + sum(context[: size + 1] in self._warm for size in range(len(context)))

    def load(self, context: Context) -> tuple[int | None, Reply]:
        """The key of the context and what its last layer said, or None and what the layer that failed said."""
        if self._process is None or self._process.poll() is not None or self._peak_kb - self._first_kb > _GROWTH_KB:
            self.stop()
            self._start()
        key, reply = 0, Reply(Ending.FINISHED)
        for size, layer in enumerate(context, 1):
            if (layers := context[:size]) not in self._warm:
                forget = [self._warm.popitem(last=False)[1][0]] if len(self._warm) >= _WARM_CONTEXTS else []
                action = {"load": {"key": (new_key := next(self._keys)), "gate": layer.gate, "forget": forget}}
                reply = self._load_layer(action, key, layer)
                if any(message.severity == "error" for message in reply.messages):
                    return None, reply
                self._warm[layers] = new_key, reply
            self._warm.move_to_end(layers)
            key, reply = self._warm[layers]
        return key, reply

    def _load_layer(self, action: object, key: int, layer: Layer) -> Reply:
        try:
            return self.ask(action, key, layer.text.encode(errors="replace"), _CONTEXT_BUDGET)
        except WorkerLost:
            # A context is elaborated in the worker itself, which ends if that passes a limit.
            if self._status in (Ending.HEARTBEATS.value, Ending.CPU_TIME.value, Ending.MEMORY.value):
                return Reply(Ending(self._status))
            if self._status in _CRASHES:
                return Reply(Ending.CRASHED)
            raise

    def ask(self, action: object, key: int, payload: bytes, budget: Budget, pieces: int = 1) -> Reply:
        """Serves a request in a context just loaded. `budget` is for each of its `pieces` of work."""
        reply = self._exchange(action, key, payload, budget, pieces)
        if reply.ending is Ending.CRASHED:
            self._require_health()
        return reply

    def _require_health(self) -> None:
        """A crash is a request's own fault only if a harmless request succeeds."""
        reply = self._exchange({"elaborate": {"axiomsOf": None}}, 0, _CONTROL.read_bytes(), Budget(), 1)
        if reply.messages:
            raise self._lost(f"the Lean worker fails on a harmless text: {reply.messages[0].text}")

    def _exchange(self, action: object, key: int, payload: bytes, budget: Budget, pieces: int) -> Reply:
        cpu_seconds = budget.cpu_seconds * pieces + 5
        wall_seconds = 10 * cpu_seconds + 60
        limits = {"budget": budget, "cpuSeconds": cpu_seconds, "wallSeconds": wall_seconds}
        request = msgspec.json.encode({"action": action, "context": key, "size": len(payload), **limits})
        try:
            self._socket.settimeout(wall_seconds + 60)
            self._socket.sendall(request + b"\n" + payload)
            size, self._peak_kb = map(int, self._replies.readline().split())
            if len(data := self._replies.read(size)) < size:
                raise ConnectionError
        except (OSError, ValueError) as error:
            raise self._lost() from error
        except BaseException:
            self.stop()  # Its reply must not be taken for the next request's.
            raise
        self._first_kb = self._first_kb or self._peak_kb
        if (reply := read_reply(data)).ending is Ending.LOST:
            raise self._lost("a fork of the Lean worker was killed, or could not be started or confined")
        return reply

    def _start(self) -> None:
        executable, library = build.worker(), build.library(self._library)
        sandbox = Sandbox(
            profile="tool",
            read=[executable, library.folder],
            environment=_ENVIRONMENT,
            cpu_seconds=0,
            wall_seconds=0,
            memory_bytes=12288 * MB,
        )
        self._socket, theirs = socket.socketpair()
        self._replies = self._socket.makefile("rb")
        self._log = os.fdopen(os.memfd_create("aegis"), "w+b")
        with theirs:
            command = [executable, prefix(), library.oleans, library.native]
            self._process = sandbox.start(command, stdin=theirs.fileno(), stdout=theirs.fileno(), stderr=self._log)
        try:
            is_ready = self._replies.readline() == b"ready\n"
        except BaseException:
            self.stop()
            raise
        if not is_ready:
            raise self._lost("the Lean worker did not start")
        self._require_health()

    def _lost(self, what: str = "the Lean worker stopped") -> WorkerLost:
        self._log.seek(0)
        said = self._log.read()[-2000:].decode(errors="replace").strip()
        self.stop()
        return WorkerLost(f"{what} (status {self._status}){': ' if said else ''}{said}")

    def interrupt(self) -> None:
        """Ends the process from any thread. The request that it is serving fails."""
        if process := self._process:
            process.terminate()

    def stop(self) -> None:
        if self._process is not None:
            self._process.terminate()
            self._status = self._process.wait()
            for resource in (self._replies, self._socket, self._log):
                resource.close()
        self._process = None
        self._warm.clear()
        self._first_kb = self._peak_kb = 0
