"""What a build is asked to do."""

import os
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

from aegis.llm.settings import ModelSettings

DEFAULT_RUN = Path("aegis-run")
DATASET = "dataset"
"""The dataset's folder within a run."""


class Stage(StrEnum):
    SOLVE = "solve"
    TRANSLATE = "translate"
    VALIDATE = "validate"
    SPECIFY = "specify"
    LABEL = "label"


class Backend(StrEnum):
    BUILTIN = "builtin"
    AENEAS = "aeneas"


def cores() -> int:
    return len(os.sched_getaffinity(0))


@dataclass(frozen=True, kw_only=True)
class Settings:
    out: Path = DEFAULT_RUN
    n: int | None = None
    """How many of the last stage's products are wanted: labelled tasks, frozen statements or programs."""
    sources: tuple[str, ...] = ()
    seed: int = 0
    jobs: int = field(default_factory=cores)
    translator: Backend | None = None
    stop_after: Stage = Stage.LABEL
    model: ModelSettings | None = None
    model_first: bool = False
    """Whether the model is asked before the free routes to a solution are tried."""

    def runs(self, stage: Stage) -> bool:
        order = list(Stage)
        return order.index(stage) <= order.index(self.stop_after)
