"""Rewards from wherever the judge is: in this process, or behind a URL."""

import logging
import os
import threading
from collections.abc import Iterable
from typing import Self, TypeAlias

from aegis.core.base import AegisError
from aegis.labels.judge import Contradiction, Judge
from aegis.rewards.scores import CONTRADICTION, UNKNOWN_TASK, Completion, Score, Scorer, text_of
from aegis.rewards.wire import TOKEN_VARIABLE

JUDGE_VARIABLE = "AEGIS_JUDGE"

Place: TypeAlias = str | os.PathLike[str]
"""A server's URL, or the folder of a run or a dataset."""

_log = logging.getLogger(__name__)
_shared: dict[tuple[int, str], "Rewards"] = {}
_sharing = threading.Lock()


class Unscorable(AegisError):
    """aegis could not judge a completion, and the trainer has no value which says so."""


class Rewards:
    """Thread-safe. `patience` is how many seconds a failing server is tried for."""

    def __init__(self, judge: Judge | Place, *, token: str | None = None, patience: float = 120) -> None:
        self._scorer: Scorer
        if isinstance(judge, str) and judge.startswith(("http://", "https://")):
            from aegis.rewards.remote import RemoteScorer

            self._scorer = RemoteScorer(judge, token or os.environ.get(TOKEN_VARIABLE), patience)
        else:
            from aegis.rewards.local import LocalScorer

            self._scorer = LocalScorer(judge if isinstance(judge, Judge) else Judge(judge))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._scorer.close()

    def score_many(self, completions: Iterable[tuple[str, Completion]]) -> list[Score]:
        """Scores pairs of a task id and a completion, in order. Raises `UnknownTask` or `Contradiction`."""
        scores = self._scorer.score_many([(task_id, text_of(completion)) for task_id, completion in completions])
        for score in scores:
            if score.cause == CONTRADICTION:
                raise Contradiction(score.reason)
            if score.cause == UNKNOWN_TASK:
                from aegis.labels.judge_dataset import UnknownTask

                raise UnknownTask(score.reason)
        if reasons := [score.reason for score in scores if score.reward is None]:
            _log.warning("%d of %d completions are unscorable: %s", len(reasons), len(scores), reasons[0])
        return scores

    def score(self, task_id: str, completion: Completion) -> Score:
        return self.score_many([(task_id, completion)])[0]


def required(score: Score) -> float:
    if score.reward is None:
        raise Unscorable(score.reason)
    return score.reward


def shared(judge: Place | None) -> Rewards:
    """This process's one `Rewards` for a place, which by default is in the environment."""
    if not (place := os.fspath(judge or os.environ.get(JUDGE_VARIABLE, ""))):
        raise AegisError(f"name a run's folder or a server's URL, as `judge` or in {JUDGE_VARIABLE}")
    with _sharing:
        if (key := (os.getpid(), place)) not in _shared:
            _shared[key] = Rewards(place)
        return _shared[key]
