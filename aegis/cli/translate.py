"""`aegis translate`."""

from pathlib import Path

import typer

from aegis.cli.text import printable, read_text
from aegis.core.drops import Drop
from aegis.lean.pool import Lean
from aegis.pipeline.settings import Backend
from aegis.pipeline.translators import choose, translate


def run_translate(file: Path, entry: str | None, backend: Backend | None) -> int:
    rust = read_text(file)
    with Lean() as lean:
        translation = translate(rust, entry, choose(backend), lean)
    if isinstance(translation, Drop):
        typer.echo(printable(f"{file}: {translation.reason}: {translation.detail}"), err=True)
        return 1
    if translation.rust != rust:
        typer.echo(printable(f"{file} was translated in this rewritten form:\n\n{translation.rust}"), err=True)
    typer.echo(translation.lean.rstrip())
    return 0
