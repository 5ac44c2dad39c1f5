"""`aegis translate`."""

from pathlib import Path

import typer

from aegis.cli.text import printable, read_text
from aegis.core.drops import Drop
from aegis.lean.pool import Lean
from aegis.pipeline.settings import Backend
from aegis.pipeline.translators import choose, translate


def run_translate(file: Path, entry: str | None, backend: Backend | None) -> int:
    with Lean() as lean:
        translation = translate(read_text(file), entry, choose(backend), lean)
    if isinstance(translation, Drop):
        typer.echo(printable(f"{file}: {translation.reason}: {translation.detail}"), err=True)
        return 1
    typer.echo(translation.lean.rstrip())
    return 0
