"""The `aegis` command. Each subcommand imports what it needs, so that `--help` is quick."""

import math
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from aegis.lean.protocol import Budget
from aegis.llm.settings import DEFAULT_MAX_COST, ModelSettings
from aegis.pipeline.export import Config, Format, Library
from aegis.pipeline.settings import DEFAULT_RUN, Backend, Settings, Stage, cores

app = typer.Typer(
    help="Verification tasks over real Rust code, labelled by the Lean kernel.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
_BUDGET = Budget()


class Target(StrEnum):
    LEAN = "lean"


Run = Annotated[Path, typer.Option(metavar="DIR", help="The folder of a run.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="Lean workers. By default one per core, up to a limit.")]
Translator = Annotated[
    Backend | None, typer.Option(help="By default, Aeneas where it is installed, else the built-in translator.")
]


@app.command()
def build(
    n: Annotated[
        int | None, typer.Option("--n", min=1, help="How many labelled tasks. Without it, every problem is used.")
    ] = None,
    problems: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SOURCE",
            help="A problem folder, a folder of them, a data file, a Hub dataset, `bundled` or `generated`. "
            "Repeatable. By default `generated` with --n, and `bundled` without.",
        ),
    ] = None,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The run's folder. Rerunning resumes.")] = DEFAULT_RUN,
    seed: Annotated[int, typer.Option(help="The same seed gives the same dataset.")] = 0,
    jobs: Annotated[int | None, typer.Option(min=1, help="Worker processes. By default, one per core.")] = None,
    translator: Translator = None,
    stop_after: Annotated[Stage, typer.Option(help="The last stage. --n then counts what it makes.")] = Stage.LABEL,
    model: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="A Claude model, to write claims, and missing solutions. Costs money."),
    ] = None,
    max_cost: Annotated[
        float, typer.Option(metavar="USD", min=0, help="The most that the run may spend, over all its builds.")
    ] = DEFAULT_MAX_COST,
    model_first: Annotated[bool, typer.Option("--model-first", help="Ask the model before the free routes.")] = False,
    batch: Annotated[bool, typer.Option("--batch", help="Use Message Batches: half the price, but slower.")] = False,
    concurrency: Annotated[
        int | None, typer.Option(min=1, help="Requests at once. By default 8, or 256 with --batch.")
    ] = None,
    base_url: Annotated[str | None, typer.Option(metavar="URL", help="Another server for the Messages API.")] = None,
) -> None:
    """Build a dataset of labelled tasks."""
    from aegis.cli.build import run_build

    if model is None and (model_first or batch or concurrency or base_url):
        raise typer.BadParameter("--model-first, --batch, --concurrency and --base-url need --model")
    if math.isnan(max_cost):
        raise typer.BadParameter("--max-cost must be a number")
    settings = Settings(
        out=out,
        n=n,
        sources=tuple(problems or ()),
        seed=seed,
        jobs=jobs or cores(),
        translator=translator,
        stop_after=stop_after,
        model=ModelSettings(model, max_cost, base_url, batch, concurrency) if model else None,
        model_first=model_first,
    )
    raise typer.Exit(run_build(settings))


@app.command()
def translate(
    file: Annotated[Path, typer.Argument(metavar="FILE.rs")],
    to: Annotated[Target, typer.Option(help="The language to translate to.")] = Target.LEAN,
    entry: Annotated[str | None, typer.Option(help="Translate only this function and what it calls.")] = None,
    translator: Translator = None,
) -> None:
    """Print one program's translation."""
    from aegis.cli.translate import run_translate

    raise typer.Exit(run_translate(file, entry, translator))


@app.command()
def check(
    task: Annotated[str, typer.Argument(metavar="TASK", help="A task id in the run, or a task file.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The submission; `-` is standard input.")],
    run: Run = DEFAULT_RUN,
    json: Annotated[bool, typer.Option("--json", help="Print the verdict as JSON.")] = False,
) -> None:
    """Judge one submission. Exits 0 if it is accepted, 1 if rejected, 2 if it could not be judged."""
    from aegis.cli.check import run_check

    raise typer.Exit(run_check(task, file, run, json))


@app.command()
def show(
    name: Annotated[str, typer.Argument(metavar="ID", help="A task id or a problem id.")], run: Run = DEFAULT_RUN
) -> None:
    """Show a task with its proof, or what became of a problem."""
    from aegis.cli.show import run_show

    run_show(name, run)


@app.command()
def export(
    format_: Annotated[
        Format, typer.Option("--format", help="`hf`: the dataset. `lake`: a Lake project. The rest are for trainers.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder.")],
    run: Run = DEFAULT_RUN,
    config: Annotated[Config, typer.Option(help="Which tasks, for every format but `hf`.")] = Config.TASKS,
    library: Annotated[Library, typer.Option(help="`aeneas`: a Lake project over your own Aeneas.")] = Library.AEGIS,
    max_prompt_chars: Annotated[int | None, typer.Option(min=1, help="Leave out tasks with longer prompts.")] = None,
    max_prompt_tokens: Annotated[int | None, typer.Option(min=1, help="The same, as --tokenizer counts.")] = None,
    tokenizer: Annotated[str | None, typer.Option(metavar="NAME", help="A Hub model or a folder.")] = None,
) -> None:
    """Write a run's dataset in another shape."""
    from aegis.pipeline.export import export
    from aegis.pipeline.trainers import prompt_filter

    if (max_prompt_tokens is None) != (tokenizer is None):
        raise typer.BadParameter("--max-prompt-tokens and --tokenizer go together")
    if (max_prompt_chars or max_prompt_tokens) and not format_.is_for_trainers:
        raise typer.BadParameter("only the formats trl, verl and sft filter by the length of the prompt")
    left_out = export(run, format_, config, out, library, prompt_filter(max_prompt_chars, max_prompt_tokens, tokenizer))
    typer.echo(f"Wrote {out}")
    for reason, count in left_out.most_common():
        typer.echo(f"Left out {count}: {reason}")
    if library is Library.AENEAS:
        typer.echo("It is untested against upstream's library. Labels were checked under aegis's, with a 64-bit usize.")


@app.command()
def serve(
    run: Run = DEFAULT_RUN,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    host: Annotated[str, typer.Option(help="Any but a loopback address needs a token in AEGIS_TOKEN.")] = "127.0.0.1",
    jobs: Jobs = None,
    max_pending: Annotated[int, typer.Option(min=1, help="With this many submissions waiting, answer 429.")] = 2048,
    heartbeats: Annotated[int, typer.Option(min=1, max=10**9, help="For each submission.")] = _BUDGET.heartbeats,
    cpu_seconds: Annotated[int, typer.Option(min=1, max=86400, help="For each submission.")] = _BUDGET.cpu_seconds,
    memory_mb: Annotated[int, typer.Option(min=1, max=8192, help="For each submission.")] = _BUDGET.memory_mb,
) -> None:
    """Serve rewards and elaboration over HTTP."""
    from aegis.rewards.server.serve import serve

    def ready(url: str) -> None:
        typer.echo(f"Serving {run} at {url}")

    budget = Budget(heartbeats, cpu_seconds, memory_mb)
    serve(run, host, port, jobs=jobs, budget=budget, max_pending=max_pending, ready=ready)


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help='A {"task_id", "completion"} on each line.')],
    run: Run = DEFAULT_RUN,
    by: Annotated[str, typer.Option(metavar="NAME", help="What wrote them, for `labelled_by`.")] = "import",
    jobs: Jobs = None,
) -> None:
    """Label open tasks with the completions that the judge accepts."""
    from aegis.cli.amend import run_import

    raise typer.Exit(run_import(file, run, by, jobs))


@app.command()
def audit(
    run: Run = DEFAULT_RUN,
    jobs: Jobs = None,
    withdraw: Annotated[bool, typer.Option(help="Whether to withdraw what fails, or only to report it.")] = True,
    comparator: Annotated[bool, typer.Option(help="Whether to use Comparator too, where it is installed.")] = True,
) -> None:
    """Recheck every label with stock Lean. Exits 0 if all pass, 1 if any fails, 2 if any could not be checked."""
    from aegis.cli.amend import run_audit

    raise typer.Exit(run_audit(run, jobs or min(cores(), 8), withdraw, comparator))


@app.command()
def report(
    run: Run = DEFAULT_RUN,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help="By default, report.html in the run.")] = None,
) -> None:
    """Write an HTML page with the funnel, the mix of tasks, and how well their text gives their labels away."""
    from aegis.pipeline.report import write_report

    out = out or run / "report.html"
    for view, accuracy in write_report(run, out).items():
        typer.echo(f"A classifier of `{view}` guesses the label with a balanced accuracy of {accuracy:.1%}.")
    typer.echo(f"Wrote {out}")


@app.command()
def doctor(
    install: Annotated[bool, typer.Option("--install", help="Install and build what is missing.")] = False,
) -> None:
    """Say what is installed, what is missing, and what to do."""
    from aegis.cli.doctor import run_doctor

    raise typer.Exit(run_doctor(install))


def main() -> None:
    from aegis.core.base import AegisError

    try:
        app()
    except (AegisError, OSError) as error:
        typer.echo(f"aegis: {error}", err=True)
        sys.exit(2)
