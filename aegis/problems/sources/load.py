"""Finds out what kind of source a name is, and reads its problems."""

import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from aegis.core.base import AegisError
from aegis.core.drops import Drop
from aegis.problems.sources import files, hub
from aegis.problems.sources.entry import Entry, Malformed, dropped
from aegis.problems.sources.folder import FILES, MANIFEST, read_folder
from aegis.problems.sources.formats import FORMATS, format_of, read_row
from aegis.problems.sources.merge import merged, with_unique_ids

__all__ = ["Entry", "load", "load_all"]

BUNDLED = "bundled"
HUB_PREFIX = "hf:"
MAX_DEPTH = 3
"""How far below a source's folder problems are looked for."""


def load(source: str) -> Iterator[Entry]:
    return load_all([source])


def load_all(sources: Sequence[str]) -> Iterator[Entry]:
    """The entries of all the sources, in order, with duplicates merged and no id twice.

    A source that does not exist or holds nothing is an `AegisError`, raised by this call.
    """
    entries = merged(entry for source in dict.fromkeys(sources) for entry in _read(source))
    # Problems claim their ids first, so that no id depends on a drop.
    return with_unique_ids(sorted(entries, key=lambda entry: isinstance(entry.content, Drop)))


def _read(source: str) -> list[Entry]:
    path = Path(os.path.expanduser(source))  # noqa: PTH111 (`Path.expanduser` raises for an unknown user)
    if source == BUNDLED:
        entries = list(_folder(Path(__file__).parents[1] / BUNDLED, BUNDLED, 0))
    elif source and os.path.isdir(path):  # noqa: PTH112 (`Path.is_dir` raises for a name that is too long)
        entries = list(_folder(path, "folder", 0))
    elif source and os.path.exists(path):  # noqa: PTH110
        is_part = path.name in FILES and (path.parent / MANIFEST).exists()
        try:
            entries = [read_folder(path.parent, "folder")] if is_part else _file(path)
        except Malformed as error:
            raise AegisError(f"{source}: {error}") from None
    elif name := _hub_name(source):
        rows = list(hub.rows(name))
        if rows and not any(format_of(row) for _, _, row in rows):
            raise AegisError(f"{source}: {_unknown_format()}")
        stem = Path(name).name
        entries = [read_row(row, f"{stem}:{split}:{n}", f"{name}, {split} row {n}") for split, n, row in rows]
    else:
        raise AegisError(f"{source!r} is not a file, a folder, a Hub data set (owner/name), `{BUNDLED}` or `generated`")
    if not entries:
        raise AegisError(f"{source} holds no problems: expected folders with a {MANIFEST}, or rows of a data set")
    return entries


def _hub_name(source: str) -> str | None:
    """What looks like a mistyped path is not sent to the Hub."""
    if source.startswith(HUB_PREFIX):
        return source.removeprefix(HUB_PREFIX)
    match = re.fullmatch(r"(\w[\w.-]{0,95})/\w[\w.-]{0,95}(:[\w.-]+)?", source)
    return source if match and not Path(match[1]).exists() and not source.endswith(files.SUFFIXES) else None


def _folder(folder: Path, source: str, depth: int) -> Iterator[Entry]:
    try:
        children = sorted(child for child in folder.iterdir() if not child.name.startswith((".", "__")))
        folders = {child for child in children if child.is_dir()}
    except OSError as error:
        yield dropped(folder.name, str(folder), Malformed(f"it cannot be read: {error.strerror}"))
        return
    names = {child.name for child in children}
    if MANIFEST in names or (not names.isdisjoint(FILES) and (depth or not folders)):
        yield read_folder(folder, source)
        return
    for child in children:
        if child in folders and depth < MAX_DEPTH:
            yield from _folder(child, source, depth + 1)
        elif child.suffix in files.SUFFIXES:
            try:
                yield from _file(child)
            except Malformed as error:
                yield dropped(child.name, str(child), error)


def _file(path: Path) -> list[Entry]:
    rows = list(files.rows(path))
    if rows and not any(format_of(row) for _, row in rows):
        raise rows[0][1] if isinstance(rows[0][1], Malformed) else _unknown_format()
    return [read_row(row, f"{path.name}:{line}", f"{path}:{line}") for line, row in rows]


def _unknown_format() -> Malformed:
    return Malformed(f"it has no rows of a known data set ({', '.join(each.name for each in FORMATS)})")
