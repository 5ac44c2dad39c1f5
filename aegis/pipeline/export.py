"""Other shapes of a run's dataset."""

import shutil
from collections import Counter
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory

from aegis.core.base import AegisError


class Format(StrEnum):
    HF = "hf"
    LAKE = "lake"
    TRL = "trl"
    VERL = "verl"
    SFT = "sft"

    @property
    def is_for_trainers(self) -> bool:
        return self not in (Format.HF, Format.LAKE)


class Config(StrEnum):
    TASKS = "tasks"
    OPEN = "open"


class Library(StrEnum):
    AEGIS = "aegis"
    AENEAS = "aeneas"


def export(
    run: Path,
    format_: Format,
    config: Config,
    out: Path,
    library: Library = Library.AEGIS,
    fits: Callable[[str], bool] = bool,
) -> Counter[str]:
    """`out` must be new or empty. It appears whole or not at all. Returns why tasks were left out, if any were."""
    from aegis.pipeline.lake import export_lake
    from aegis.pipeline.reading import dataset_of
    from aegis.pipeline.trainers import export_for_trainer
    from aegis.pipeline.upstream.lake import export_upstream_lake

    if library is Library.AENEAS and format_ is not Format.LAKE:
        raise AegisError("--library aeneas needs --format lake")
    left_out: Counter[str] = Counter()
    dataset = dataset_of(run)
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise AegisError(f"{out} is not empty. Give --out a new or empty folder.")
    out = out.resolve()
    if out.is_relative_to(dataset.resolve()):
        raise AegisError("--out must be outside the dataset, which the next build replaces")
    out.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".aegis-", dir=out.parent) as scratch:
        draft = Path(scratch, "export")
        if format_ is Format.HF:
            shutil.copytree(dataset, draft)
        elif library is Library.AENEAS:
            count, left_out = export_upstream_lake(dataset, config, draft)
            if not count:
                raise AegisError(f"{dataset} has no rows in `{config}` that upstream can take. {'; '.join(left_out)}")
        elif format_.is_for_trainers:
            count, left_out = export_for_trainer(dataset, config, format_, fits, draft)
            if not count:
                raise AegisError(f"{dataset} has no rows in `{config}`, or none whose prompt is short enough")
        elif not export_lake(dataset, config, draft):
            raise AegisError(f"{dataset} has no rows in `{config}`")
        draft.rename(out)
    return left_out
