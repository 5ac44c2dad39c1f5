"""`aegis check`."""

from pathlib import Path

import msgspec
import typer

from aegis.cli.text import printable, read_text
from aegis.core.base import AegisError
from aegis.labels.judge import Contradiction, Judge, check_task_file
from aegis.lean.verdicts import Cause, Judgement, not_accepted

_EXIT = {"proved": 0, "refuted": 0, "rejected": 1, "error": 2}


def run_check(task: str, file: Path, run: Path, as_json: bool) -> int:
    try:
        judgement = _judge(task, read_text(file), run)
    except AegisError as error:
        if isinstance(error, Contradiction):
            typer.echo(printable(f"aegis: CONTRADICTION: {error}"), err=True)
        judgement = not_accepted(Cause.FAULT, str(error))
    messages = [str(message) for message in judgement.messages]
    if as_json:
        typer.echo(
            msgspec.json.encode({"verdict": judgement.verdict, "reason": judgement.reason, "messages": messages})
        )
    else:
        typer.echo(printable("\n".join([*messages, f"{judgement.verdict}: {judgement.reason}"])))
    return _EXIT[judgement.verdict]


def _judge(task: str, submission: str, run: Path) -> Judgement:
    if task.endswith(".rs"):
        raise AegisError("this version judges Lean tasks only")
    if not task.isalnum():
        return check_task_file(read_text(Path(task)), submission)
    with Judge(run, workers=1) as judge:
        return judge.check(task, submission)
