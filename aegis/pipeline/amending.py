"""Changes the labels of a finished run, or of a dataset on its own, for good."""

import fcntl
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from aegis.core.base import AegisError
from aegis.pipeline.amendments import Amendments, apply, extend_log, replacing
from aegis.pipeline.dataset import recounted_card
from aegis.pipeline.reading import dataset_of
from aegis.pipeline.settings import DATASET
from aegis.pipeline.store import FILE, Store


@dataclass(frozen=True)
class Amender:
    dataset: Path
    home: Path
    """Where the log is: the run's folder, which outlasts its datasets, if there is one."""

    def amend(self, amendments: Amendments) -> None:
        if amendments:
            extend_log(self.home, amendments)
            apply(self.dataset, amendments)
            with replacing(self.dataset / "README.md") as draft:
                draft.write_text(recounted_card(self.dataset), encoding="utf-8")


@contextmanager
def amending(run: Path) -> Iterator[Amender]:
    """Keeps builds, and other amenders, away."""
    dataset = dataset_of(run).resolve()
    with ExitStack() as stack:
        if dataset.name == DATASET and (dataset.parent / FILE).exists():
            stack.enter_context(Store(dataset.parent))
            yield Amender(dataset, dataset.parent)
            return
        folder = os.open(dataset, os.O_RDONLY)
        stack.callback(os.close, folder)
        try:
            fcntl.flock(folder, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError as error:
            raise AegisError(f"another aegis is using {dataset}") from error
        yield Amender(dataset, dataset)
