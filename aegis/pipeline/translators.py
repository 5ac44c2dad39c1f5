"""Chooses between the two translators."""

from aegis.core.base import AegisError
from aegis.core.drops import Drop
from aegis.core.records import Translation
from aegis.pipeline.settings import Backend
from aegis.translate.builtin import translator as builtin


def choose(backend: Backend | None) -> str:
    """The name and version of the translator to use, which a run pins."""
    if backend is Backend.AENEAS:
        raise AegisError("Charon and Aeneas are not supported")
    return Backend.BUILTIN


def translate(rust: str, entry: str | None, translator: str) -> Translation | Drop:
    return builtin.translate(rust, entry)
