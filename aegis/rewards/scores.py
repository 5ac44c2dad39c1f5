"""What a completion earns, and what every source of rewards offers."""

from collections.abc import Sequence
from typing import Any, Literal, Protocol, TypeAlias

import msgspec

from aegis.lean.verdicts import Judgement

UNKNOWN_TASK = "unknown task"
CONTRADICTION = "contradiction"

Completion: TypeAlias = str | Sequence[Any] | None
"""A model's text, or its chat messages."""


class Score(msgspec.Struct, frozen=True):
    reward: float | None
    """1 for an accepted proof or refutation, else 0. None only where aegis could not judge."""
    verdict: Literal["proved", "refuted", "rejected", "error"]
    cause: str | None
    reason: str
    messages: tuple[str, ...] = ()

    @staticmethod
    def of(judgement: Judgement) -> "Score":
        reward = None if judgement.verdict == "error" else float(judgement.accepted)
        cause = judgement.cause and judgement.cause.value
        return Score(reward, judgement.verdict, cause, judgement.reason, tuple(map(str, judgement.messages)))

    @staticmethod
    def error(cause: str, detail: object) -> "Score":
        return Score(None, "error", str(cause), f"{cause}: {detail}")


class Scorer(Protocol):
    def score_many(self, submissions: Sequence[tuple[str, str]]) -> list[Score]:
        """One score for each task id and text, in order. No submission makes it raise."""

    def close(self) -> None: ...


def text_of(completion: Completion) -> str:
    """The text to judge: of chat messages, the assistant's last. Lone surrogates, which JSON cannot carry, go."""
    content: Any = completion
    if not isinstance(completion, str):
        messages: Sequence[Any] = completion or ()
        replies = [message.get("content") for message in messages if message.get("role") == "assistant"]
        content = ([""] + [reply for reply in replies if reply])[-1]
    text = content if isinstance(content, str) else "".join(part.get("text", "") for part in content)
    return text.encode(errors="replace").decode()
