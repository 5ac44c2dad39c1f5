"""Scores submissions with a `Judge` in this process."""

import logging
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor

from aegis.labels.judge import Contradiction, Judge
from aegis.labels.judge_dataset import UnknownTask
from aegis.lean.verdicts import Cause, not_accepted
from aegis.rewards.scores import CONTRADICTION, UNKNOWN_TASK, Score

CONTROL = "theorem aegis_control : True := trivial"
"""It goes through both of the judge's layers on any sound task, and is rejected last of all, for its name."""

_TRIES = 2

_log = logging.getLogger(__name__)


class LocalScorer:
    """Thread-safe. Batches share the judge's workers, first come first served."""

    def __init__(self, judge: Judge) -> None:
        self.judge = judge
        self.threads = ThreadPoolExecutor(len(judge.lean.workers), "aegis-judge")

    def close(self) -> None:
        self.threads.shutdown(wait=False, cancel_futures=True)
        self.judge.close()

    def score_many(self, submissions: Sequence[tuple[str, str]]) -> list[Score]:
        futures = self.submit(submissions)
        try:
            return [future.result() for future in futures]
        finally:
            for future in futures:
                future.cancel()

    def submit(self, submissions: Sequence[tuple[str, str]]) -> list[Future[Score]]:
        """Copies are judged once, and a task's submissions together, while it is warm."""
        futures = {pair: self.threads.submit(self.score, *pair) for pair in sorted(set(submissions))}
        return [futures[pair] for pair in submissions]

    def score(self, task_id: str, text: str) -> Score:
        """A text that breaks the judge each time, while a control passes each time, has earned its zero."""
        passes = 0
        for _ in range(_TRIES):
            if (score := self._attempt(task_id, text)).cause != Cause.FAULT:
                return score
            passes += self._attempt(task_id, CONTROL).cause == Cause.NO_SOLUTION
        if passes < _TRIES:
            return score
        return Score.of(not_accepted(Cause.OVER_BUDGET, f"it stops the judge, and a control does not ({score.reason})"))

    def _attempt(self, task_id: str, text: str) -> Score:
        try:
            return Score.of(self.judge.check(task_id, text))
        except UnknownTask as error:
            return Score.error(UNKNOWN_TASK, error)
        except Contradiction as error:
            _log.critical("%s", error)
            return Score.error(CONTRADICTION, error)
        except Exception as error:  # Whatever one submission causes must stay with that submission.
            _log.exception("could not judge a submission for task %s", task_id)
            return Score.error(Cause.FAULT, repr(error))
