"""`aegis audit` and `aegis import`, which change a finished run's labels."""

import time
from pathlib import Path

import typer

from aegis.cli.text import printable
from aegis.pipeline.amendments import LOG
from aegis.pipeline.audit.audit import Audit, audit
from aegis.pipeline.completions import read_completions
from aegis.pipeline.importing import import_labels

_LOG_EVERY_SECONDS = 20


def run_audit(run: Path, jobs: int, withdraw: bool, comparator: bool) -> int:
    logged = time.monotonic()

    def watch(audit: Audit) -> None:
        nonlocal logged
        if time.monotonic() - logged > _LOG_EVERY_SECONDS:
            logged = time.monotonic()
            typer.echo(f"{audit.passed} passed and {len(audit.failed)} failed so far", err=True)

    result = audit(run, jobs=jobs, withdraw=withdraw, comparator=comparator, watch=watch)
    failed = "withdrawn" if withdraw else "failed"
    for word, findings in ((failed, result.failed), ("unchecked", result.unchecked)):
        for task_id, why in findings.items():
            typer.echo(printable(f"{word} {task_id}: {' '.join(why.split())}"))
    counts = f"{result.passed} passed, {len(result.failed)} {failed}, {len(result.unchecked)} unchecked"
    typer.echo(f"{counts}. Checked by {', '.join(result.checkers)}.")
    if withdraw and result.failed:
        typer.echo(f"The rows withdrawn are kept in {LOG}.")
    return 1 if result.failed else 2 if result.unchecked else 0


def run_import(file: Path, run: Path, by: str, jobs: int | None) -> int:
    result = import_labels(run, read_completions(file), by, jobs)
    counts = [f"{count} {verdict}" for verdict, count in sorted(result.verdicts.items())]
    counts += [f"{result.not_open} for tasks that have a label"] * bool(result.not_open)
    typer.echo(f"Labelled {result.labelled} open tasks. Completions: {', '.join(counts) or 'none to judge'}.")
    if result.unknown:
        typer.echo(printable(f"aegis: {len(result.unknown)} ids are not in {run}, as {result.unknown[0]!r}"), err=True)
    if result.errors:
        typer.echo(printable(f"aegis: {result.errors[0]}"), err=True)
    return 2 if result.unknown or result.errors else 0
