"""Kimina Lean Server's `/api/check`: plain elaboration, which checks neither axioms nor a statement."""

import time
from typing import Annotated, Any

import msgspec

from aegis.core.base import AegisError
from aegis.lean.pool import Lean
from aegis.lean.protocol import Budget, Ending, Message
from aegis.lean.texts import MAX_SUBMISSION, plain

_SEVERITIES = {"error": "error", "warning": "warning", "information": "info"}
_TIMEOUTS = {str(ending) for ending in (Ending.HEARTBEATS, Ending.CPU_TIME, Ending.WALL_TIME)}


class Snippet(msgspec.Struct, frozen=True):
    id: str
    code: str


class Check(msgspec.Struct, frozen=True):
    snippets: list[Snippet]
    timeout: Annotated[int, msgspec.Meta(ge=0)] = 30
    """In CPU seconds, for each snippet. It can only lower the server's limit."""
    infotree: None = None


def check(lean: Lean, snippet: Snippet, timeout: int, budget: Budget) -> dict[str, Any]:
    started = time.monotonic()
    budget = msgspec.structs.replace(budget, cpu_seconds=min(max(timeout, 1), budget.cpu_seconds))
    return {"id": snippet.id, **_outcome(lean, snippet.code, budget), "time": time.monotonic() - started}


def _outcome(lean: Lean, code: str, budget: Budget) -> dict[str, Any]:
    if len(code) > MAX_SUBMISSION:
        return {"error": f"the snippet is over the limit of {MAX_SUBMISSION:,} characters"}
    try:
        messages = lean.elaborate(plain(code), budget=budget).messages
    except AegisError as error:
        return {"error": str(error)}
    if messages and (last := messages[-1]).line == 0:
        # Kimina's client knows a timeout by these words.
        return {"error": f"timed out: {last.text}" if last.text in _TIMEOUTS else last.text}
    sorries = [
        {"pos": _place(message), "endPos": _place(message), "goal": ""}
        for message in messages
        if message.severity == "warning" and message.text.startswith("declaration uses `sorry`")
    ]
    said = [
        {"severity": _SEVERITIES[message.severity], "pos": _place(message), "data": message.text}
        for message in messages
    ]
    return {"response": {"messages": said, "sorries": sorries}}


def _place(message: Message) -> dict[str, int]:
    return {"line": message.line, "column": message.column}
