"""Verification tasks over real Rust code, labelled by the Lean kernel."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from aegis.labels.judge import Contradiction, Judge
    from aegis.labels.judge_dataset import UnknownTask
    from aegis.lean.protocol import Budget
    from aegis.lean.verdicts import Judgement

__version__ = "0.1.0"
__all__ = ["Budget", "Contradiction", "Judge", "Judgement", "UnknownTask"]

_MODULES = {
    "Budget": "lean.protocol",
    "Contradiction": "labels.judge",
    "Judge": "labels.judge",
    "Judgement": "lean.verdicts",
    "UnknownTask": "labels.judge_dataset",
}


def __getattr__(name: str) -> object:
    """Imports on first use, so that `aegis --help` stays quick."""
    if name not in _MODULES:
        raise AttributeError(f"module 'aegis' has no attribute {name!r}")
    return getattr(import_module(f"aegis.{_MODULES[name]}"), name)
