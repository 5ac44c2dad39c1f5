"""Reads the rows of a data file: JSON Lines or a JSON array, gzipped or not, or Parquet."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from aegis.problems.sources.entry import MAX_FILE, MAX_PROBLEM, Malformed, require_size, too_deep, unix_lines

SUFFIXES = (".json", ".jsonl", ".ndjson", ".gz", ".parquet")

_GAP = re.compile(r"[\s\ufeff]*")
_ARRAY_GAP = re.compile(r"\s*,?\s*")
_ROW_START = re.compile(r"^[^\s}\]]|^[ \t]+\{\"", re.MULTILINE)


def read_text(path: Path, limit: int) -> str:
    try:
        if not path.is_file():
            raise Malformed(f"{path.name} is {'not a regular file' if path.exists() else 'missing'}")
        require_size(path.stat().st_size, limit, path.name)
        with path.open("rb") as file:
            compressed = file.peek(2).startswith(b"\x1f\x8b")
            data = gzip.GzipFile(fileobj=file).read(limit + 1) if compressed else file.read()
        require_size(len(data), limit, path.name)
        return unix_lines(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Malformed(f"line {line} of {path.name} is not UTF-8: save the file as UTF-8") from None
    except (OSError, EOFError, zlib.error) as error:
        raise Malformed(f"{path.name} cannot be read: {error}") from None


def decode(text: str, start: int = 0) -> tuple[Any, int]:
    """The JSON value at `start`, and where it ends."""
    try:
        return json.JSONDecoder().raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise Malformed(f"invalid JSON at line {error.lineno}, column {error.colno}: {error.msg}") from None
    except ValueError:
        raise Malformed("invalid JSON: a number has too many digits") from None
    except RecursionError:
        raise too_deep() from None


def rows(path: Path) -> Iterator[tuple[int, Any]]:
    """Each row with its line, or in its stead the `Malformed` that says why it cannot be read."""
    if path.suffix == ".parquet":
        yield from enumerate(_parquet(path), 1)
        return
    text = read_text(path, MAX_FILE)
    position, line, counted = _skip(_GAP, text, 0), 1, 0
    in_array = text.startswith("[", position)
    position = _skip(_GAP, text, position + in_array)
    while position < len(text):
        line, counted = line + text.count("\n", counted, position), position
        try:
            if in_array and text[position] == "]":
                in_array, position = False, _skip(_GAP, text, position + 1)
                continue
            row, end = decode(text, position)
        except Malformed as error:
            # Past a fault in an array there is no telling where a row starts; in JSON Lines, the next line does.
            if in_array:
                yield line, Malformed(f"{error}; the rest of the array is not read", error.reason)
                return
            following = _ROW_START.search(text, position + 1)
            row, end = error, following.start() if following else len(text)
        try:
            require_size(end - position, MAX_PROBLEM, "the row")
        except Malformed as error:
            row = error
        yield line, row
        position = _skip(_ARRAY_GAP if in_array else _GAP, text, end)
    if in_array:
        yield line, Malformed("the array is not closed: the file may have been cut short")


def _skip(gap: re.Pattern[str], text: str, position: int) -> int:
    match = gap.match(text, position)
    return match.end() if match else position


def _parquet(path: Path) -> list[Any]:
    import pyarrow
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(path)
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        require_size(sum(group.total_byte_size for group in groups), MAX_FILE, path.name)
        return list(file.read().to_pylist())
    except (OSError, pyarrow.ArrowException) as error:
        raise Malformed(f"{path.name} cannot be read as Parquet: {error}") from None
