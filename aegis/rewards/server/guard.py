"""Who may call the server, and how much it takes on."""

import json
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from hmac import compare_digest
from typing import Any, TypeVar

import msgspec
from fastapi import HTTPException, Request

from aegis.core.base import AegisError
from aegis.rewards.wire import MAX_BATCH, MAX_BODY, TOKEN_VARIABLE, is_loopback

_SHORTEST_TOKEN = 16
_MOST_BYTES_HELD = 16 * MAX_BODY

T = TypeVar("T")


def require_token(host: str, token: str | None) -> None:
    if not is_loopback(host) and len(token or "") < _SHORTEST_TOKEN:
        raise AegisError(
            f"other machines can reach {host!r}, so set {TOKEN_VARIABLE} to a secret of at least {_SHORTEST_TOKEN} "
            "characters, here and for each client"
        )


def authorize(request: Request, token: str | None) -> None:
    if token:
        # OpenRLHF can set no header, but its HTTP client turns a password in the URL into this one.
        given = request.headers.get("authorization", "").encode("latin-1")
        basic = b"Basic " + b64encode(f"aegis:{token}".encode())
        if not (compare_digest(given, f"Bearer {token}".encode()) or compare_digest(given, basic)):
            raise HTTPException(401, f"the token is missing or wrong; clients read it from {TOKEN_VARIABLE}")
    elif "origin" in request.headers or not is_loopback(request.url.hostname or ""):
        # Any web page can make the user's browser call a loopback address.
        raise HTTPException(403, f"without {TOKEN_VARIABLE}, only programs on this machine may call")


class Load:
    """The work that is waiting or being done. Only the event loop touches it."""

    def __init__(self, max_pending: int) -> None:
        self.max_pending = max_pending
        self.pending = 0
        self.bytes = 0

    @contextmanager
    def share(self) -> Iterator["Share"]:
        share = Share(self)
        try:
            yield share
        finally:
            self.pending -= share.pending
            self.bytes -= share.bytes


class Share:
    """One request's part of the load."""

    def __init__(self, load: Load) -> None:
        self._load = load
        self.pending = 0
        self.bytes = 0

    async def read(self, request: Request, shape: type[T]) -> T:
        """Refuses before reading where it can, and never reads past the limit."""
        _require_size(int(request.headers.get("content-length", 0)), MAX_BODY, "bytes")
        _require_room(self._load.pending < self._load.max_pending)
        body = bytearray()
        async for chunk in request.stream():
            _require_size(len(body) + len(chunk), MAX_BODY, "bytes")
            _require_room(self._load.bytes + len(chunk) <= _MOST_BYTES_HELD)
            body += chunk
            self.bytes += len(chunk)
            self._load.bytes += len(chunk)
        try:
            # Unlike msgspec's, this parser takes a lone surrogate, which one completion of a batch may hold.
            content: Any = json.loads(body)
            return msgspec.convert(content, shape)
        except (ValueError, RecursionError) as error:
            raise HTTPException(422, f"the body is not the JSON expected: {error}") from error

    def admit(self, count: int) -> None:
        """A batch is taken whole while there is any room, so that small ones cannot starve a large one."""
        _require_size(count, MAX_BATCH, "submissions")
        _require_room(self._load.pending < self._load.max_pending)
        self.pending += count
        self._load.pending += count


def _require_size(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise HTTPException(413, f"a request may have at most {limit:,} {unit}")


def _require_room(has_room: bool) -> None:
    if not has_room:
        raise HTTPException(429, "the server is busy", {"Retry-After": "1"})
