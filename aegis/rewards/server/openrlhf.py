"""OpenRLHF's protocol for a remote reward model. A label is a task's id."""

import re
from collections.abc import Sequence
from typing import Any

import msgspec
from fastapi import HTTPException

from aegis.rewards.scores import UNKNOWN_TASK, Score, text_of

_TAIL = 200
_END_TOKENS = re.compile(r"(?:(?:<[|｜][^<>\s]+[|｜]>|</s>|<eos>|<end_of_turn>|<turn\|>|<pad>)\s*)+\Z")


class Queries(msgspec.Struct, frozen=True):
    query: list[str]
    prompts: list[str]
    labels: list[str]

    def __post_init__(self) -> None:
        if not len(self.query) == len(self.prompts) == len(self.labels):
            raise ValueError("`query`, `prompts` and `labels` must have the same length")

    def submissions(self) -> list[tuple[str, str]]:
        return list(zip(self.labels, map(_completion, self.query, self.prompts), strict=True))


def _completion(query: str, prompt: str) -> str:
    """A query is decoded tokens: the prompt, perhaps cut at its start, then the completion and its end token."""
    if query.startswith(prompt):
        text = query.removeprefix(prompt)
    else:
        before, found, after = query.partition(prompt[-_TAIL:])
        text = after if found else before
    return text_of(text[:-_TAIL] + _END_TOKENS.sub("", text[-_TAIL:]))


def reply(scores: Sequence[Score]) -> dict[str, Any]:
    """The protocol has no value for unscorable, so that is an error, which OpenRLHF retries."""
    for score in scores:
        if score.reward is None:
            raise HTTPException(422 if score.cause == UNKNOWN_TASK else 503, score.reason)
    rewards = [score.reward for score in scores]
    logs = {verdict: [float(score.verdict == verdict) for score in scores] for verdict in ("proved", "refuted")}
    return {"rewards": rewards, "scores": rewards, "extra_logs": logs}
