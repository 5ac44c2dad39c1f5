"""What `/metrics` reports, in Prometheus's format."""

from collections.abc import Iterable

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from aegis.lean.pool import Lean
from aegis.rewards.scores import Score
from aegis.rewards.server.guard import Load

_SECONDS = (0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300)


class Metrics:
    def __init__(self, lean: Lean, load: Load) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._scores = Counter("aegis_submissions", "Submissions scored.", ("verdict", "cause"), registry=registry)
        self.refusals = Counter("aegis_refusals", "Requests refused.", ("status",), registry=registry)
        self.seconds = Histogram("aegis_batch_seconds", "Time to answer a batch.", buckets=_SECONDS, registry=registry)
        Gauge("aegis_pending", "Submissions in unanswered batches.", registry=registry).set_function(
            lambda: load.pending
        )
        Gauge("aegis_workers", "Lean workers started.", registry=registry).set_function(
            lambda: sum(worker.pid is not None for worker in lean.workers)
        )

    def count(self, scores: Iterable[Score]) -> None:
        for score in scores:
            self._scores.labels(score.verdict, score.cause or "").inc()
