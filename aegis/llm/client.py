"""Asks a model, through the Anthropic SDK, within the run's budget and never twice for the same thing."""

import json
import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self, cast

import anthropic
import httpx2
from anthropic.types import Message, MessageParam, ToolParam
from duckdb import DuckDBPyConnection

from aegis.core.base import digest
from aegis.llm.batches import Batches
from aegis.llm.ledger import Ledger, ModelStopped
from aegis.llm.prices import price_of
from aegis.llm.retries import ATTEMPTS, FAILURES, is_too_long, wait_after, was_free
from aegis.llm.settings import ModelSettings

_HIDDEN_TOKENS = 2000
"""An allowance for what the API adds to a prompt."""
_MAX_PAUSES = 4


@dataclass(frozen=True)
class Reply:
    stop: str
    """The API's stop reason. A prompt that is too long has `model_context_window_exceeded`."""
    turns: tuple[MessageParam, ...] = ()
    """What to append to the conversation, unchanged, thinking blocks included."""
    text: str = ""


class Client:
    """Safe to share between threads."""

    def __init__(self, settings: ModelSettings, connection: DuckDBPyConnection) -> None:
        self.settings = settings
        self.ledger = Ledger(connection, settings.max_cost)
        # The SDK's own retries are off, since each attempt must be entered in the ledger.
        self._api = anthropic.Anthropic(base_url=settings.base_url, max_retries=0)
        self._price = price_of(settings.name, batched=settings.batch)
        self._stopped = threading.Event()
        self._batches = Batches(self._api, self._stopped)
        self._slots = threading.Semaphore(settings.requests)
        self._lock = threading.Lock()
        self._asking: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._cached_prefixes: dict[str, threading.Event] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        """Starts no more calls. Streams under way are paid for, so they run on and are stored."""
        self._stopped.set()

    def ask(
        self, system: str, messages: Sequence[MessageParam], tools: Sequence[ToolParam] = (), max_tokens: int = 16_000
    ) -> Reply:
        """Raises `ModelStopped` if the budget, the key or the service does not allow an answer."""
        turns: list[MessageParam] = []
        for _ in range(_MAX_PAUSES):
            params = {
                "model": self.settings.name,
                "max_tokens": max_tokens,
                # Two breakpoints: the prefix that all conversations share, and this conversation so far.
                "system": [{"type": "text", "text": system, "cache_control": {"type": "ephemeral"}}],
                "cache_control": {"type": "ephemeral"},
                "messages": [*messages, *turns],
                **({"tools": tools} if tools else {}),
            }
            message = json.loads(self._message(params))
            if message["content"]:
                turns.append({"role": "assistant", "content": message["content"]})
            if message["stop_reason"] != "pause_turn":
                break
        blocks = [block for turn in turns for block in cast(list[dict[str, Any]], turn["content"])]
        return Reply(message["stop_reason"], tuple(turns), "".join(b["text"] for b in blocks if b["type"] == "text"))

    def _message(self, params: dict[str, Any]) -> str:
        key = digest(params)
        with self._lock:
            asking = self._asking[key]
        with asking, self._slots:
            attempt = 0
            while (reply := self.ledger.reply(key)) is None:
                if self._stopped.is_set():
                    raise ModelStopped("the build has ended")
                try:
                    self._attempt(key, params)
                except FAILURES as error:
                    self._stopped.wait(wait_after(error, attempt))
                if (attempt := attempt + 1) > ATTEMPTS:
                    raise ModelStopped(f"a request expired or failed in {ATTEMPTS} batches in a row")
            return reply

    def _attempt(self, key: str, params: dict[str, Any]) -> None:
        if awaited := self.ledger.awaited(key):
            with self.ledger.in_flight():
                return self._collect(*awaited)
        if not (self._api.api_key or self._api.auth_token or self._api.credentials):
            raise ModelStopped("--model needs a key: set ANTHROPIC_API_KEY.")
        request = json.dumps(params, ensure_ascii=False)
        # A token is at least a byte. Thinking that is sent back counts as input, though its text may be a summary.
        earlier_turns = sum(message["role"] == "assistant" for message in params["messages"])
        tokens_in = len(request.encode()) + _HIDDEN_TOKENS + earlier_turns * params["max_tokens"]
        with self.ledger.call(key, request, self._price.at_most(tokens_in, params["max_tokens"])) as call:
            try:
                if not self.settings.batch:
                    return self._store(call, self._stream(params), batched=False)
                batch = self._batches.send(str(call), cast(Any, params))
            except ModelStopped:
                self.ledger.settle(call, 0)
                raise
            except FAILURES as error:
                if was_free(error):
                    self._settle_failure(call, str(error))
                if is_too_long(str(error)):
                    return None
                raise
            self.ledger.batched(call, batch)
            return self._collect(call, batch)

    def _stream(self, params: dict[str, Any]) -> Message:
        # Requests in parallel miss the prompt cache until the first of them has begun.
        begun = threading.Event()
        with self._lock:
            first = self._cached_prefixes.setdefault(digest(params["system"], params.get("tools")), begun)
        if first is not begun:
            first.wait()
        try:
            with self._api.messages.stream(**params) as stream:
                for event in stream:
                    begun.set()
                    if event.type == "message_stop":
                        return stream.get_final_message()
        finally:
            begun.set()
        raise httpx2.ReadError("the stream ended before the message did")

    def _collect(self, call: int, batch: str) -> None:
        try:
            result = self._batches.result(batch, str(call))
        except anthropic.NotFoundError:  # The API keeps a batch's results for a month.
            return self.ledger.batched(call, "")
        if result.type == "succeeded":
            return self._store(call, result.message, batched=True)
        error = result.error.error if result.type == "errored" else None
        self._settle_failure(call, error.message if error else "")
        if error and error.type == "invalid_request_error" and not is_too_long(error.message):
            raise ModelStopped(f"the API refused the request: {error.message}")
        return None

    def _store(self, call: int, message: Message, *, batched: bool) -> None:
        cost = price_of(self.settings.name, batched=batched).of(message.usage)
        self.ledger.settle(call, cost, message.model_dump_json(exclude_none=True))

    def _settle_failure(self, call: int, message: str) -> None:
        too_long = json.dumps({"content": [], "stop_reason": "model_context_window_exceeded"})
        self.ledger.settle(call, 0, too_long if is_too_long(message) else None)
