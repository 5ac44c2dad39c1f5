"""`aegis doctor`."""

import platform

import typer

from aegis.core.base import AegisError
from aegis.pipeline.preparation import PARTS, prepare
from aegis.pipeline.settings import Backend
from aegis.pipeline.translators import choose
from aegis.toolchain.cache import cache_dir
from aegis.toolchain.install import check_platform
from aegis.toolchain.sandbox import check_sandbox


def run_doctor(install: bool) -> int:
    """Fails only for what aegis cannot mend by itself."""
    typer.echo(f"cache     {cache_dir()} (set AEGIS_CACHE to move it)")
    healthy = True
    for name, check in ((f"{platform.machine()} {platform.system()}", check_platform), ("Landlock", check_sandbox)):
        try:
            check()
            typer.echo(f"ok        {name}")
        except AegisError as error:
            healthy = False
            typer.echo(f"PROBLEM   {error}")
    if install and healthy:
        prepare()
    for part in PARTS:
        typer.echo(f"{'ok' if part.is_ready() else 'missing':10}{part.name}")
    try:
        typer.echo(f"ok        {choose(Backend.AENEAS)}, the default translator")
    except AegisError as error:
        typer.echo(f"optional  {error}")
    if healthy and not all(part.is_ready() for part in PARTS):
        typer.echo("\nThe first build installs what is missing. To do it now: aegis doctor --install")
    return 0 if healthy else 1
