"""Judges submissions for the tasks of a dataset, or against a task file."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Self

from aegis.core.base import AegisError
from aegis.lean.pool import BUDGET, Lean
from aegis.lean.protocol import Budget
from aegis.lean.verdicts import Cause, Judgement, not_accepted

_MOST_WORKERS_BY_DEFAULT = 16


class Contradiction(AegisError):
    """A statement and its negation both count as true, so the dataset or the judge cannot be trusted."""


def check_task_file(task_file: str, submission: str, lean: Lean | None = None, budget: Budget = BUDGET) -> Judgement:
    """Judges a submission against the text of a task file. A fault of ours is the verdict `error`."""
    if lean is None:
        with Lean() as own:
            return check_task_file(task_file, submission, own, budget)
    try:
        return lean.judge(task_file, submission, budget)
    except AegisError as error:
        return not_accepted(Cause.FAULT, str(error))


class Judge:
    """Judges submissions for the tasks of a dataset or run folder. Thread-safe; workers start as they are needed."""

    def __init__(self, dataset: str | os.PathLike[str], workers: int | None = None, budget: Budget = BUDGET) -> None:
        from aegis.labels.judge_dataset import TaskIndex  # pyarrow is slow to import, and a task file needs none.

        self._tasks = TaskIndex(Path(dataset).expanduser())
        self._budget = budget
        self._accepted: dict[str, str] = {}
        self.lean = Lean(min(len(os.sched_getaffinity(0)), _MOST_WORKERS_BY_DEFAULT) if workers is None else workers)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.lean.close()
        self._tasks.close()

    def __contains__(self, task_id: object) -> bool:
        return task_id in self._tasks

    def check(self, task_id: str, submission: str) -> Judgement:
        """Raises `UnknownTask`, or `Contradiction` if the opposite verdict is stored or was accepted before."""
        task = self._tasks[task_id]
        if task.environment != self.lean.environment:
            why = f"it was made for {task.environment}, and this version of aegis has {self.lean.environment}"
            return not_accepted(Cause.BAD_TASK, why)
        judgement = check_task_file(task.lean, submission, self.lean, self._budget)
        if judgement.accepted:
            known = task.label or self._accepted.setdefault(task_id, judgement.verdict)
            if known != judgement.verdict:
                raise Contradiction(
                    f"task {task_id} {'is labelled' if task.label else 'was already accepted as'} {known}, but the "
                    f"kernel accepted a submission by which it is {judgement.verdict}. The dataset or the judge is "
                    f"wrong: stop using both, and report this submission.\n{judgement.proof}"
                )
        return judgement

    def check_many(self, submissions: Iterable[tuple[str, str]]) -> list[Judgement]:
        """Judges pairs of a task id and a submission in parallel, and keeps their order."""
        pairs = [(task_id, submission) for task_id, submission in submissions]
        # Tasks that lie together share programs, and this finds an unknown id before any work is done.
        distinct = sorted(dict.fromkeys(pairs), key=lambda pair: self._tasks.place(pair[0]))
        threads = ThreadPoolExecutor(len(self.lean.workers))
        try:
            judged = dict(zip(distinct, threads.map(lambda pair: self.check(*pair), distinct), strict=True))
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
        return [judged[pair] for pair in pairs]
