"""Gathers the requests of many threads into Message Batches, and hands each thread its own result."""

import threading
from collections import defaultdict
from concurrent.futures import Future

from anthropic import Anthropic
from anthropic.types.message_create_params import MessageCreateParamsNonStreaming
from anthropic.types.messages import MessageBatchResult
from anthropic.types.messages.batch_create_params import Request

from aegis.llm.ledger import ModelStopped

_QUIET_SECONDS = 2.0
"""A batch is sent once no request has joined it for this long."""
_LONGEST_POLL_SECONDS = 60.0


class Batches:
    def __init__(self, api: Anthropic, stopped: threading.Event) -> None:
        self._api = api.messages.batches
        self._stopped = stopped
        self._lock = threading.Lock()
        self._gathering: tuple[list[Request], Future[str]] | None = None
        self._polling: defaultdict[str, threading.Lock] = defaultdict(threading.Lock)
        self._results: dict[str, dict[str, MessageBatchResult]] = {}

    def send(self, name: str, params: MessageCreateParamsNonStreaming) -> str:
        """The id of the batch that the request went in. The thread that opens a batch is the one that sends it."""
        with self._lock:
            opens = self._gathering is None
            requests, batch = self._gathering = self._gathering or ([], Future())
            requests.append({"custom_id": name, "params": params})
        if opens:
            size = 0
            while size < (size := len(requests)) and not self._stopped.wait(_QUIET_SECONDS):
                pass
            with self._lock:
                self._gathering = None
            try:
                self._require_running()
                batch.set_result(self._api.create(requests=requests).id)
            except Exception as error:
                batch.set_exception(error)
        return batch.result()

    def result(self, batch: str, name: str) -> MessageBatchResult:
        with self._lock:
            polling = self._polling[batch]
        with polling:
            if batch not in self._results:
                wait = _QUIET_SECONDS / 4
                while self._api.retrieve(batch).processing_status != "ended":
                    self._stopped.wait(wait := min(2 * wait, _LONGEST_POLL_SECONDS))
                    self._require_running()
                self._results[batch] = {each.custom_id: each.result for each in self._api.results(batch)}
            return self._results[batch].pop(name)

    def _require_running(self) -> None:
        if self._stopped.is_set():
            raise ModelStopped("the build has ended")
