"""Reads a prover's output: a JSON object with `task_id` and `completion` on each line."""

from pathlib import Path

import msgspec

from aegis.core.base import AegisError


class _Line(msgspec.Struct):
    task_id: str
    completion: str | None


def read_completions(path: Path) -> list[tuple[str, str]]:
    completions = []
    try:
        with path.open(encoding="utf-8-sig") as file:
            for number, line in enumerate(file, 1):
                try:
                    if line.strip():
                        read = msgspec.json.decode(line, type=_Line)
                        completions.append((read.task_id, read.completion or ""))
                except (msgspec.DecodeError, RecursionError) as error:
                    raise AegisError(f"{path}, line {number}: {error}") from error
    except UnicodeDecodeError as error:
        raise AegisError(f"{path} is not UTF-8 text; save it as UTF-8") from error
    return completions
