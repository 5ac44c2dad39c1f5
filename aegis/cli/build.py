"""What `aegis build` shows: live progress, then the funnel, then how to load the result."""

import time

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TaskID, TextColumn, TimeElapsedColumn
from rich.table import Table

from aegis.cli.text import printable
from aegis.pipeline.build import Built, build
from aegis.pipeline.funnel import FAULT
from aegis.pipeline.harvest import Harvest
from aegis.pipeline.settings import DATASET, Settings
from aegis.toolchain.cache import console

_REASONS_SHOWN = 8
_DROPS_SHOWN = 12
_LOG_EVERY_SECONDS = 20


def run_build(settings: Settings) -> int:
    columns = BarColumn(), MofNCompleteColumn(), TextColumn("{task.description}"), TimeElapsedColumn()
    progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
    logged = time.monotonic()

    def watch(harvest: Harvest, total: int | None) -> None:
        nonlocal logged
        counts = harvest.funnel.counts
        done, goal = (harvest.count, settings.n) if settings.n else (counts["problems"], total)
        seen = ", ".join(f"{counts[name]} {name}" for name in ("validated", "proved", "refuted", "open"))
        description = f"{harvest.unit if settings.n else 'problems'} ({seen})"
        if not progress.tasks:  # Only now, since installing the toolchain shows progress of its own.
            progress.start()
            progress.add_task(description, total=goal)
        progress.update(TaskID(0), completed=done, description=description)
        if not console.is_terminal and time.monotonic() - logged > _LOG_EVERY_SECONDS:
            logged = time.monotonic()
            console.print(f"{done}/{goal} {description}", soft_wrap=True)

    try:
        built = build(settings, watch)
    except KeyboardInterrupt:
        console.print("Stopped. The same command resumes from here.")
        return 130
    finally:
        if console.is_terminal:
            progress.stop()
    _report(built, settings)
    if built.stopped:
        console.print(f"aegis: stopped with {built.count} {built.unit}: {built.stopped}", soft_wrap=True, markup=False)
        return 1
    if built.count < (settings.n or 1):
        wanted = f", not the {settings.n} asked for" if settings.n else ""
        console.print(f"aegis: the sources yield {built.count} {built.unit}{wanted}.", soft_wrap=True)
        return 1
    return 0


def _report(built: Built, settings: Settings) -> None:
    out = Console(highlight=False, markup=False, emoji=False, soft_wrap=True)
    funnel = Table.grid("", "", padding=(0, 2))
    funnel.columns[0].justify = "right"
    for name, count in built.funnel.rows():
        funnel.add_row(str(count), name)
    out.print(funnel)
    if reasons := built.funnel.reasons():
        out.print("\nCommonest reasons for dropping:")
        for count, drop in reasons[:_REASONS_SHOWN]:
            out.print(f"{count:6}  {drop.reason} ({drop.stage})")
    if lost := sorted(built.funnel.lost, key=lambda drop: drop.reason != FAULT):
        out.print(f"\nDropped problems (`aegis show ID --run {settings.out}` tells more):")
        for drop in lost[:_DROPS_SHOWN]:
            lines = drop.detail.strip().splitlines() or [""]
            cause = lines[-1] if drop.reason == FAULT else " ".join(" ".join(lines[:2]).split())
            where = "" if drop.origin in cause else f"{drop.origin}: "
            out.print(printable(f"  {drop.problem_id}: {drop.reason}: {where}{cause[:300]}"))
        if len(lost) > _DROPS_SHOWN:
            out.print(f"  and {len(lost) - _DROPS_SHOWN} more, in the table `drops` of {settings.out}/aegis.duckdb")
    if built.spent is not None:
        out.print(f"\nThe run has spent at most ${built.spent:.2f} on the model.")
    if built.sizes:
        sizes = ", ".join(f"{sum(splits.values())} in `{config}`" for config, splits in built.sizes.items())
        out.print(f"\nRows: {sizes}. Load them with:\n")
        # Without `./`, `datasets` would look a missing folder up on the Hub.
        folder = settings.out / DATASET
        path = str(folder) if folder.is_absolute() else f"./{folder}"
        out.print(f"from datasets import load_dataset; dataset = load_dataset({path!r})")
