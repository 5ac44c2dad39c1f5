"""What the judge says of a submission."""

from enum import StrEnum
from typing import Literal

from aegis.core.base import Record
from aegis.lean.protocol import Message


class Cause(StrEnum):
    """Why a submission was not accepted."""

    TOO_LARGE = "too large"
    NOT_ALLOWED = "not allowed"
    DOES_NOT_ELABORATE = "does not elaborate"
    OVER_BUDGET = "over budget"
    MALFORMED_PROOF = "malformed proof"
    FORBIDDEN_AXIOM = "forbidden axiom"
    REFUSED_BY_KERNEL = "refused by the kernel"
    NO_SOLUTION = "no solution"
    WRONG_STATEMENT = "wrong statement"

    # These two are never the submission's fault, so their verdict is `error`.
    BAD_TASK = "bad task"
    FAULT = "could not judge"


class Judgement(Record, frozen=True):
    verdict: Literal["proved", "refuted", "rejected", "error"]
    reason: str
    """For a person or a model. Unless the submission was accepted, it starts with its `cause`."""
    messages: tuple[Message, ...] = ()
    cause: Cause | None = None
    proof: str | None = None
    """An accepted submission in its short form, which can replace the task file's last theorem."""

    @property
    def accepted(self) -> bool:
        return self.verdict in ("proved", "refuted")


def not_accepted(cause: Cause, detail: str, messages: tuple[Message, ...] = ()) -> Judgement:
    is_ours = cause in (Cause.BAD_TASK, Cause.FAULT)
    return Judgement("error" if is_ours else "rejected", f"{cause}: {detail}", messages, cause)
