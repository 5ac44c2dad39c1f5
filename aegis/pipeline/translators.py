"""Chooses between the two translators."""

from aegis.core.base import AegisError
from aegis.core.drops import Drop
from aegis.core.records import Translation
from aegis.lean.pool import Lean
from aegis.pipeline.settings import Backend
from aegis.translate.aeneas import installation
from aegis.translate.aeneas import translator as aeneas
from aegis.translate.builtin import translator as builtin


def choose(backend: Backend | None) -> str:
    """The name and version of the translator to use, which a run pins. Aeneas is the default where it is found."""
    if backend is Backend.BUILTIN:
        return builtin.NAME
    tools = installation.require() if backend is Backend.AENEAS else installation.find()
    return tools.name if tools else builtin.NAME


def translate(rust: str, entry: str | None, translator: str, lean: Lean) -> Translation | Drop:
    """Only Aeneas's output is tried in `lean`, whose worker starts when it is first needed."""
    if Backend(translator.split()[0]) is Backend.BUILTIN:
        return builtin.translate(rust, entry)
    tools = installation.require()
    if tools.name != translator:
        raise AegisError(f"the translator changed from {translator} to {tools.name} while aegis was running")
    return aeneas.translate(rust, entry, tools, lean)


def check_aeneas(*, by_translating: bool) -> str | None:
    """Its name and version, or None if it is not installed. A broken installation is an `AegisError`."""
    tools = installation.find()
    if tools and by_translating:
        with Lean() as lean:
            aeneas.check_installation(tools, lean)
    return tools.name if tools else None
