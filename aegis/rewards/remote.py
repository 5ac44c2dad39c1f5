"""Scores submissions through `aegis serve`. It needs neither the toolchain nor the dataset."""

import time
from collections.abc import Iterator, Sequence
from random import Random

import httpx2
import msgspec

from aegis.core.base import AegisError
from aegis.lean.texts import MAX_SUBMISSION
from aegis.lean.verdicts import Cause
from aegis.rewards.scores import Score
from aegis.rewards.wire import MAX_BATCH, MAX_BODY, Batch, Scores, Submission, is_loopback

_LONGEST_PAUSE = 1.0
_LONGEST_SILENCE = 60.0
"""A server that is still judging sends a space every few seconds, so a slow submission never times out."""


class RemoteScorer:
    """Thread-safe. A server that fails, or cannot be reached, is tried again for `patience` seconds."""

    def __init__(self, url: str, token: str | None, patience: float) -> None:
        try:
            base = httpx2.URL(url)
        except httpx2.InvalidURL as error:
            raise AegisError(f"the server's URL is not valid: {error}") from error
        self._name = str(base.copy_with(userinfo=b""))
        self._patience = patience
        self._has_answered = False
        self._jitter = Random()
        self._http = httpx2.Client(
            base_url=base,
            headers={"Content-Type": "application/json", **({"Authorization": f"Bearer {token}"} if token else {})},
            timeout=httpx2.Timeout(_LONGEST_SILENCE, connect=10),
            limits=httpx2.Limits(max_connections=None),
            trust_env=not is_loopback(base.host),
        )

    def close(self) -> None:
        self._http.close()

    def score_many(self, submissions: Sequence[tuple[str, str]]) -> list[Score]:
        return [score for batch in _batches(submissions) for score in self._send(batch)]

    def _send(self, batch: list[Submission]) -> list[Score]:
        body, pause, failing_since = msgspec.json.encode(Batch(batch)), 0.05, None
        while True:
            try:
                reply = self._http.post("rewards", content=body)
            except httpx2.TransportError as error:
                failure = f"cannot reach {self._name}: {error}"
            else:
                self._has_answered = True
                if reply.status_code != 429 and not reply.is_server_error:
                    return self._scores(reply, len(batch))
                failure = f"{self._name} answered {reply.status_code}"
                if reply.status_code == 429:  # Slow submissions can cause overload, so it is waited out.
                    failing_since = None
            failing_since = failing_since or time.monotonic()
            if time.monotonic() - failing_since > self._patience:
                if not self._has_answered:
                    raise AegisError(f"{failure}. `aegis serve` starts a server.")
                return [Score.error(Cause.FAULT, failure)] * len(batch)
            time.sleep(pause * self._jitter.uniform(0.5, 1))
            pause = min(2 * pause, _LONGEST_PAUSE)

    def _scores(self, reply: httpx2.Response, count: int) -> list[Score]:
        if not reply.is_success:
            raise AegisError(f"{self._name} answered {reply.status_code}: {reply.text[:500]}")
        try:
            scores = msgspec.json.decode(reply.content, type=Scores).results
        except msgspec.DecodeError as error:
            raise AegisError(f"{self._name} is not an aegis server: {error}") from error
        if len(scores) != count:
            raise AegisError(f"{self._name} gave {len(scores)} scores for {count} submissions")
        return scores


def _batches(submissions: Sequence[tuple[str, str]]) -> Iterator[list[Submission]]:
    """Each is within the server's limits. An enormous text is cut to where it is still too large."""
    batch: list[Submission] = []
    size = 0
    for task_id, text in submissions:
        submission = Submission(task_id, text[: MAX_SUBMISSION + 1])
        length = len(msgspec.json.encode(submission)) + 100
        if batch and (len(batch) == MAX_BATCH or size + length > MAX_BODY):
            yield batch
            batch, size = [], 0
        batch.append(submission)
        size += length
    if batch:
        yield batch
