"""A thread-safe pool of warm Lean workers, which elaborate text, run programs and judge submissions."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Self, TypeVar

from aegis.core.base import Record
from aegis.core.drops import Drop, Reason
from aegis.core.outcomes import Failed, Inconclusive, Outcome, Returned
from aegis.core.records import Translation
from aegis.core.types import Signature
from aegis.core.values import Input, to_wire
from aegis.lean import build, judging
from aegis.lean.process import Context, Layer, Worker, WorkerLost
from aegis.lean.protocol import Axioms, Budget, Ending, LeanFault, Message, Reply
from aegis.lean.texts import MAX_SUBMISSION, code_of, task_parts
from aegis.lean.verdicts import Cause, Judgement, not_accepted

ALLOWED_AXIOMS = frozenset({"propext", "Quot.sound", "Classical.choice"})
BUDGET = Budget()
BUDGET_PER_INPUT = Budget(heartbeats=20_000, cpu_seconds=10, memory_mb=1024)

_ATTEMPTS = 6

T = TypeVar("T")


class Elaboration(Record, frozen=True):
    messages: tuple[Message, ...]
    """Passing a limit is the last error, at line 0."""
    axioms: tuple[str, ...] | None = None
    """Of the constant that was asked about, unless there was an error or it does not exist."""

    @property
    def errors(self) -> tuple[Message, ...]:
        return tuple(message for message in self.messages if message.severity == "error")

    @property
    def ok(self) -> bool:
        return not self.errors


class Lean:
    """Workers start when they are first needed. A fault of ours is retried, then raised as `LeanFault`."""

    def __init__(self, workers: int = 1, library: Path = build.LIBRARY) -> None:
        if workers < 1:
            raise ValueError("there must be at least one worker")
        self.library = library
        self.workers = tuple(Worker(library) for _ in range(workers))
        self._idle = list(self.workers)
        self._changed = threading.Condition()
        self._closed = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            for worker in self.workers:
                worker.stop() if worker in self._idle else worker.interrupt()
            self._changed.notify_all()

    @property
    def environment(self) -> str:
        return build.environment(self.library)

    def elaborate(
        self, text: str = "", context: Sequence[str] = (), *, axioms_of: str | None = None, budget: Budget = BUDGET
    ) -> Elaboration:
        """Elaborates `text` after the library and the texts of `context`, such as a program and a statement.

        `text` may be any Lean: it runs in a confined fork, and leaves no trace. Contexts stay warm for later
        requests, so they must pass the gate of task files. Without `text`, or if a context fails, the messages are
        that context's, and nothing forks.
        """

        def work(worker: Worker, key: int | None, reply: Reply) -> Elaboration:
            last = reply
            if key is not None and text:
                action = {"elaborate": {"axiomsOf": axioms_of}}
                last = reply = worker.ask(action, key, text.encode(errors="replace"), budget)
            elif key is not None and axioms_of:
                last = worker.ask({"axioms": {"name": axioms_of}}, key, b"", budget)
            return Elaboration(reply.messages, next((e.names for e in last.events if isinstance(e, Axioms)), None))

        return self._serve(_layers(context), work)

    def run(
        self, translation: Translation, signature: Signature, inputs: Sequence[Input], budget: Budget = BUDGET_PER_INPUT
    ) -> list[Outcome] | Drop:
        """Calls the entry function on each input, with the budget for each."""
        from aegis.lean.driver import driver  # Jinja is slow to import, and judging does not need it.

        lines = [f"{to_wire(arguments, signature.inputs, signature)}\n".encode() for arguments in inputs]

        def work(worker: Worker, key: int | None, reply: Reply) -> list[Outcome] | Drop:
            if key is None:
                return Drop(Reason.DOES_NOT_ELABORATE, Elaboration(reply.messages).errors[0].text)
            outcomes: list[Outcome] = []
            while rest := lines[len(outcomes) :]:
                reply = worker.ask("run", key, b"".join(rest), budget, pieces=len(rest))
                done = [event for event in reply.events if isinstance(event, Returned | Failed | Inconclusive)]
                outcomes += done
                # The limit on output is for a whole fork, so it is an input's fault only if that came first.
                if len(done) < len(rest) and not (done and reply.ending is Ending.OUTPUT):
                    outcomes.append(Inconclusive(str(reply.ending)))
            return outcomes

        return self._serve((*_layers([translation.lean]), Layer(driver(translation, signature), "off")), work)

    def judge(self, task_file: str, submission: str, budget: Budget = BUDGET) -> Judgement:
        """Judges a submission, in any of its forms, against the text of a task file. A fault of ours is raised."""
        for text, cause in ((task_file, Cause.BAD_TASK), (submission, Cause.TOO_LARGE)):
            if len(text) > MAX_SUBMISSION:
                return not_accepted(cause, f"it has {len(text):,} characters, and the limit is {MAX_SUBMISSION:,}")
        code = code_of(submission)

        def work(worker: Worker, key: int | None, reply: Reply) -> Judgement:
            if key is None:
                return not_accepted(Cause.BAD_TASK, Elaboration(reply.messages).errors[0].text, reply.messages)
            return judging.judge(worker, key, code, budget)

        return self._serve(_layers(task_parts(task_file)), work)

    def _serve(self, context: Context, work: Callable[[Worker, int | None, Reply], T]) -> T:
        with self._borrow(context) as worker:
            for _ in range(_ATTEMPTS):
                try:
                    return work(worker, *worker.load(context))
                except WorkerLost as error:
                    lost = error
                    self._require_open()
            raise LeanFault(f"{lost}, {_ATTEMPTS} times in a row")

    @contextmanager
    def _borrow(self, context: Context) -> Iterator[Worker]:
        with self._changed:
            self._changed.wait_for(lambda: self._idle or self._closed)
            self._require_open()
            worker = max(self._idle, key=lambda worker: worker.warmth(context))
            self._idle.remove(worker)
        try:
            yield worker
        finally:
            with self._changed:
                if self._closed:
                    worker.stop()
                self._idle.append(worker)
                self._changed.notify()

    def _require_open(self) -> None:
        if self._closed:
            raise LeanFault("the Lean workers have been closed")


def _layers(texts: Sequence[str]) -> Context:
    return tuple(Layer(text.strip()) for text in texts if text.strip())
