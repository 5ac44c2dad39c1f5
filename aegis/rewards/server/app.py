"""The server's routes. Every request stands alone, so any replica can answer it."""

import asyncio
import json
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import Future
from typing import Annotated, Any, TypeVar

import msgspec
from fastapi import APIRouter, Depends, FastAPI, HTTPException, Request, Response
from fastapi.responses import StreamingResponse
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.requests import ClientDisconnect

from aegis.lean.protocol import Budget
from aegis.rewards.local import LocalScorer
from aegis.rewards.scores import Score, text_of
from aegis.rewards.server import kimina, openrlhf
from aegis.rewards.server.guard import Load, Share, authorize
from aegis.rewards.server.metrics import Metrics
from aegis.rewards.wire import Scores, Submission

_SIGN_OF_LIFE_SECONDS = 5.0
_JSON = "application/json"

T = TypeVar("T")


class _Batch(msgspec.Struct, frozen=True):
    submissions: list[Any]
    """Each is read apart, so that a malformed one spoils no other."""


def make_app(scorer: LocalScorer, budget: Budget, token: str | None, max_pending: int) -> FastAPI:
    lean, load = scorer.judge.lean, Load(max_pending)
    metrics = Metrics(lean, load)

    async def authorized(request: Request) -> None:
        authorize(request, token)

    async def share_of_load() -> AsyncIterator[Share]:
        with load.share() as share:
            yield share

    app = FastAPI(openapi_url=None)
    routes = APIRouter(dependencies=[Depends(authorized)])
    sharing = Depends(share_of_load)

    async def gather(request: Request, futures: Sequence[Future[T]]) -> list[T]:
        """Work that has not begun is dropped if the client leaves."""
        results = asyncio.gather(*map(asyncio.wrap_future, futures), return_exceptions=True)
        leaving: asyncio.Future[Any] = asyncio.ensure_future(request.receive())
        try:
            with metrics.seconds.time():
                await asyncio.wait([results, leaving], return_when=asyncio.FIRST_COMPLETED)
            if not results.done():
                raise ClientDisconnect
            return [future.result() for future in futures]
        finally:
            leaving.cancel()
            for future in futures:
                future.cancel()

    @routes.post("/rewards")
    async def rewards(request: Request, share: Annotated[Share, sharing]) -> Response:
        items = (await share.read(request, _Batch)).submissions
        share.admit(len(items))
        read = [_submission(item) for item in items]

        async def judge() -> bytes:
            judged = iter(await gather(request, scorer.submit([item for item in read if isinstance(item, tuple)])))
            scores = [item if isinstance(item, Score) else next(judged) for item in read]
            metrics.count(scores)
            return _encode(Scores(scores))

        return await _patiently(asyncio.ensure_future(judge()))

    @routes.post("/openrlhf")
    async def openrlhf_rewards(request: Request, share: Annotated[Share, sharing]) -> Response:
        queries = await share.read(request, openrlhf.Queries)
        share.admit(len(queries.query))
        scores = await gather(request, scorer.submit(queries.submissions()))
        metrics.count(scores)
        return Response(_encode(openrlhf.reply(scores)), media_type=_JSON)

    @routes.post("/api/check")
    async def check(request: Request, share: Annotated[Share, sharing]) -> Response:
        asked = await share.read(request, kimina.Check)
        share.admit(len(asked.snippets))
        work = [scorer.threads.submit(kimina.check, lean, snippet, asked.timeout, budget) for snippet in asked.snippets]
        return Response(_encode({"results": await gather(request, work)}), media_type=_JSON)

    @routes.get("/metrics")
    async def report() -> Response:
        return Response(generate_latest(metrics.registry), media_type=CONTENT_TYPE_LATEST)

    @app.get("/health")
    async def health() -> dict[str, str]:
        return {"status": "ok", "environment": lean.environment}

    @app.exception_handler(HTTPException)
    async def refuse(_: Request, error: HTTPException) -> Response:
        metrics.refusals.labels(error.status_code).inc()
        return Response(_encode({"detail": error.detail}), error.status_code, error.headers, _JSON)

    @app.exception_handler(ClientDisconnect)
    async def forget(_: Request, __: ClientDisconnect) -> Response:
        return Response(status_code=400)

    app.include_router(routes)
    return app


def _submission(item: Any) -> tuple[str, str] | Score:
    try:
        submission = msgspec.convert(item, Submission)
        return submission.task_id, text_of(submission.completion)
    except (ValueError, TypeError, AttributeError) as error:
        return Score.error("malformed submission", error)


async def _patiently(body: asyncio.Future[bytes]) -> Response:
    """Sends spaces until the JSON is ready, so that no client or proxy gives up on a slow submission."""

    async def is_ready() -> bool:
        return bool((await asyncio.wait([body], timeout=_SIGN_OF_LIFE_SECONDS))[0])

    async def pieces() -> AsyncIterator[bytes]:
        try:
            while not await is_ready():
                yield b" "
            if not isinstance(body.exception(), ClientDisconnect):
                yield body.result()
        finally:
            body.cancel()

    if await is_ready():
        return Response(body.result(), media_type=_JSON)
    return StreamingResponse(pieces(), media_type=_JSON)


def _encode(content: object) -> bytes:
    """As ASCII, since an id that is echoed may hold a lone surrogate."""
    return json.dumps(msgspec.to_builtins(content)).encode()
