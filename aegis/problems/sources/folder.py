"""Reads a problem folder: `problem.json`, with `solution.rs`, `reference.py` or neither."""

import re
from difflib import get_close_matches
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from aegis.core.records import Example, Problem
from aegis.problems.sources.entry import (
    MAX_CODE,
    MAX_PROBLEM,
    Entry,
    Malformed,
    group_of,
    plain_text,
    read_entry,
    require_size,
    usable,
)
from aegis.problems.sources.files import decode, read_text

MANIFEST, SOLUTION, REFERENCE = FILES = ("problem.json", "solution.rs", "reference.py")


class _Test(msgspec.Struct):
    args: list[Any]
    expected: Any


class _Manifest(msgspec.Struct):
    entry: str
    tests: list[_Test]
    statement: str | None = None
    constraints: list[str] | str | None = None
    license: str | None = None
    group: str | None = None


def read_folder(folder: Path, source: str) -> Entry:
    name = folder.absolute().name if folder.name not in ("", "..") else folder.resolve().name
    return read_entry(name, str(folder / MANIFEST), partial(_problem, folder, name, source))


def _problem(folder: Path, name: str, source: str) -> tuple[Problem, list[str]]:
    manifest = _manifest(read_text(folder / MANIFEST, MAX_PROBLEM))
    if not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", entry := manifest.entry.strip()):
        raise Malformed(f"`entry` must be a function's name, not {entry[:60]!r}")
    require_size(len(manifest.statement or ""), MAX_CODE, "the statement")
    examples, skipped = usable(partial(Example, test.args, test.expected) for test in manifest.tests)
    lines = manifest.constraints.splitlines() if isinstance(manifest.constraints, str) else manifest.constraints
    rust, reference = (_code(path) for path in map(folder.joinpath, FILES[1:]))
    problem = Problem(
        id=name,
        source=source,
        license=(manifest.license or "").strip() or "unknown",
        group=manifest.group or group_of(name),
        entry=entry,
        examples=examples,
        statement=plain_text(manifest.statement or ""),
        constraints=None if lines is None else tuple(filter(None, (plain_text(line).strip() for line in lines))),
        rust=rust,
        reference=reference,
    )
    return problem, skipped


def _code(path: Path) -> str | None:
    return read_text(path, MAX_CODE).rstrip() + "\n" if path.exists() or path.is_symlink() else None


def _manifest(text: str) -> _Manifest:
    data, end = decode(text, len(text) - len(text.lstrip()))
    if rest := text[end:].strip():
        raise Malformed(f"invalid JSON: {rest[:20]!r} follows the object")
    # A misspelt key would silently lose the constraints or the licence. Other keys are the user's own.
    missing = [key for key in _Manifest.__struct_fields__ if isinstance(data, dict) and key not in data]
    for key in data if missing else ():
        if meant := get_close_matches(key.strip().lower(), missing, 1, 0.85):
            raise Malformed(f"unknown key `{key}`: is `{meant[0]}` meant?")
    try:
        return msgspec.convert(data, _Manifest)
    except msgspec.ValidationError as error:
        raise Malformed(str(error)) from None
