"""`aegis doctor`."""

import platform

import typer

from aegis.core.base import AegisError
from aegis.pipeline.preparation import PARTS, prepare
from aegis.pipeline.translators import check_aeneas
from aegis.toolchain.cache import cache_dir
from aegis.toolchain.install import check_platform
from aegis.toolchain.sandbox import check_sandbox
from aegis.translate.aeneas.installation import HOW_TO_GET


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
    ready = all(part.is_ready() for part in PARTS)
    try:
        if version := check_aeneas(by_translating=healthy and ready):
            typer.echo(f"{'ok' if healthy and ready else 'found':10}{version}, the default translator")
        else:
            typer.echo(f"optional  Charon and Aeneas, in place of the built-in translator. {HOW_TO_GET}")
    except AegisError as error:
        healthy = False
        typer.echo(f"PROBLEM   {error}")
    if healthy and not ready:
        typer.echo("\nThe first build installs what is missing. To do it now: aegis doctor --install")
    return 0 if healthy else 1
