"""Runs a build: sends problems through the stages in parallel, and harvests them in a fixed order.

Since the order is fixed, the dataset does not depend on how many jobs there are or on which finishes first.
"""

import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import islice
from tempfile import TemporaryDirectory

from aegis.llm.ledger import Ledger, ModelStopped
from aegis.pipeline.dataset import DatasetWriter
from aegis.pipeline.flow import Flow, Journey
from aegis.pipeline.funnel import Funnel
from aegis.pipeline.harvest import Harvest
from aegis.pipeline.lanes import Lanes
from aegis.pipeline.pins import pin
from aegis.pipeline.preparation import prepare
from aegis.pipeline.settings import Settings, Stage
from aegis.pipeline.store import Store
from aegis.pipeline.supply import supply
from aegis.problems.sources.load import Entry

_LOOKAHEAD = 16
"""For each job, how many problems may be begun past a slow one."""

_PATIENCE = 200
"""How many problems of an endless source may yield nothing in a row."""


@dataclass(frozen=True)
class Built:
    funnel: Funnel
    count: int
    unit: str
    """What `count`, and `--n`, count."""
    sizes: dict[str, dict[str, int]]
    """The rows in each config and split of the dataset, if one was written."""
    spent: float | None
    stopped: str | None
    """Why the model could not be asked any more, if that ended the build."""


Watcher = Callable[[Harvest, int | None], None]
"""Told of the harvest after each problem, with the number of problems if that is known."""


def build(settings: Settings, watch: Watcher = lambda harvest, total: None) -> Built:
    entries, total = supply(settings)
    with Store(settings.out) as store:
        translator = pin(store, settings)
        prepare(lean=settings.runs(Stage.VALIDATE))
        writer = DatasetWriter(store.connection)
        harvest = Harvest(settings, writer)
        watch(harvest, total)
        stopped, barren = None, 0
        try:
            with _journeys(settings, translator, store, entries) as journeys:
                for journey in journeys:
                    before = harvest.count
                    harvest.add(journey)
                    watch(harvest, total)
                    barren = 0 if harvest.count > before else barren + 1
                    if harvest.is_enough or (total is None and barren == _PATIENCE):
                        break
            harvest.top_up()
        except ModelStopped as error:
            stopped = str(error)
        store.replace_drops(harvest.funnel.drops)
        sizes, programs = {}, harvest.funnel.counts["validated"]
        # A build that the model's limits stopped must not put less in place of an earlier dataset.
        if settings.runs(Stage.VALIDATE) and not (stopped and int(store.pinned("programs") or 0) > programs):
            sizes = writer.write(settings.out, harvest.funnel, seed=settings.seed, translator=translator)
            store.pin("programs", str(programs))
        spent = Ledger(store.connection, 0).spent if settings.model else None
    return Built(harvest.funnel, harvest.count, harvest.unit, sizes, spent, stopped)


@contextmanager
def _journeys(
    settings: Settings, translator: str, store: Store, entries: Iterator[Entry]
) -> Iterator[Iterator[Journey]]:
    window = _LOOKAHEAD * settings.jobs
    with ExitStack() as stack:
        scratch = stack.enter_context(TemporaryDirectory(prefix="aegis-"))
        waiting = settings.model.requests if settings.model else 0
        threads = stack.enter_context(ThreadPoolExecutor(settings.jobs + waiting))
        # Leaving the lanes and the client abandons the work in them, which frees the threads.
        lanes = stack.enter_context(Lanes(settings.jobs, scratch))
        client = None
        if settings.model:
            from aegis.llm.client import Client

            client = stack.enter_context(Client(settings.model, store.connection))
            # What is begun past the last problem needed is paid for, so a small build looks less far ahead.
            window = min(window + waiting, max(settings.jobs, (settings.n or sys.maxsize) // 4))
        yield _in_order(threads, Flow(settings, translator, store, lanes, client).run, entries, window)


def _in_order(
    threads: ThreadPoolExecutor, run: Callable[[Entry], Journey], entries: Iterator[Entry], window: int
) -> Iterator[Journey]:
    pending: deque[Future[Journey]] = deque(threads.submit(run, entry) for entry in islice(entries, window))
    while pending:
        yield pending.popleft().result()
        pending.extend(threads.submit(run, entry) for entry in islice(entries, 1))
