"""Runs a step at most once: its result is stored under a hash of its inputs and of the code that makes it."""

import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, get_type_hints

import msgspec

from aegis.core.base import digest
from aegis.pipeline.lanes import Lane
from aegis.pipeline.store import Store
from aegis.toolchain.cache import files_hash
from aegis.toolchain.install import TOOLCHAIN

T = TypeVar("T")

_ROOT = Path(__file__).parents[1]

_CODE = {
    "compile_python": ("problems/reference",),
    "solve": ("problems/constraints", "rust"),
    "translate": ("translate", "rust", "lean"),
    "validate": ("validate", "problems/reference", "rust", "lean"),
    "validate_mutant": ("validate", "rust", "lean"),
    "specify": ("specgen", "rust", "lean"),
    "freeze_drafts": ("specgen", "lean"),
    "vet": ("specgen", "rust", "lean"),
    "label": ("labels", "rust", "lean"),
}
"""For each function of `stages`, the packages beside `core` that its result depends on."""


def run_step(store: Store, lane: Lane, step: Callable[..., T], *arguments: object) -> T:
    key = digest(step.__name__, _code_hash(step.__name__), arguments)
    if (stored := store.result(key)) is not None:
        result: T = _decoder(step).decode(stored)
        return result
    started = time.monotonic()
    result = lane.call(step, *arguments)
    store.finish(key, step.__name__, msgspec.json.encode(result).decode(), time.monotonic() - started)
    return result


@cache
def _code_hash(name: str) -> str:
    files = (file for package in ("core", *_CODE[name]) for file in (_ROOT / package).rglob("*.*"))
    sources = [file for file in files if file.is_file() and not {"__pycache__", ".lake"} & set(file.parts)]
    return f"{TOOLCHAIN} {files_hash(sources)}"


@cache
def _decoder(step: Callable[..., object]) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(get_type_hints(step)["return"])
