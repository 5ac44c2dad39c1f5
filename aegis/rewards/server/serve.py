"""Runs the server until it is told to stop."""

import os
import socket
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import uvicorn

from aegis.core.base import AegisError
from aegis.labels.judge import Judge
from aegis.lean.protocol import Budget
from aegis.lean.verdicts import Cause
from aegis.pipeline.reading import dataset_of, read_rows
from aegis.rewards.local import CONTROL, LocalScorer
from aegis.rewards.server.app import make_app
from aegis.rewards.server.guard import require_token
from aegis.rewards.wire import TOKEN_VARIABLE

_GRACE_SECONDS = 10


def serve(
    run: Path, host: str, port: int, *, jobs: int | None, budget: Budget, max_pending: int, ready: Callable[[str], None]
) -> None:
    """`ready` is told the URL, once the judge is known to work."""
    token = os.environ.get(TOKEN_VARIABLE)
    require_token(host, token)
    with closing(LocalScorer(Judge(run, jobs, budget))) as scorer:
        _require_working(scorer, dataset_of(run))
        with _listen(host, port) as listener:
            app = make_app(scorer, budget, token, max_pending)
            config = uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=_GRACE_SECONDS)
            ready(f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}")
            uvicorn.Server(config).run([listener])


def _require_working(scorer: LocalScorer, dataset: Path) -> None:
    for config in ("tasks", "open"):
        for row in read_rows(dataset, config):
            if (score := scorer.score(row["task_id"], CONTROL)).cause != Cause.NO_SOLUTION:
                raise AegisError(f"cannot judge task {row['task_id']}: {score.reason}")
            return


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise AegisError(f"cannot listen on {host}, port {port}: {error.strerror}") from error
    # Connections inherit this. Without it, each reply waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
