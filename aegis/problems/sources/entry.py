"""What a source yields, and the limits and checks that all of its readers share."""

import math
import re
from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from aegis.core.base import Record
from aegis.core.drops import Drop, Reason
from aegis.core.records import Example, Problem

MAX_CODE = 1 << 20
"""Bytes in a solution or a statement."""
MAX_PROBLEM = 16 << 20
"""Bytes in a `problem.json` or a row."""
MAX_FILE = 512 << 20
"""Bytes in a data file, once decompressed."""
MAX_NESTING = 64


class Entry(Record, frozen=True):
    id: str
    origin: str
    """The file and the line, for messages only."""
    content: Problem | Drop
    skipped_tests: tuple[str, ...] = ()
    """Why each test that was left out of the problem was left out."""


class Malformed(Exception):
    """Abandons the reading of one problem."""

    def __init__(self, cause: str, reason: Reason = Reason.MALFORMED_PROBLEM) -> None:
        super().__init__(cause)
        self.reason = reason


class BadTest(Exception):
    """Abandons the reading of one test."""


def read_entry(id_: str, origin: str, read: Callable[[], tuple[Problem, list[str]]]) -> Entry:
    """`read` gives a problem and its skipped tests, or raises `Malformed`."""
    try:
        problem, skipped = read()
        msgspec.json.encode(problem)
    except Malformed as error:
        return dropped(id_, origin, error)
    except UnicodeEncodeError:
        return dropped(id_, origin, Malformed("it holds text that is not valid Unicode"))
    return Entry(problem.id, origin, problem, tuple(skipped))


def dropped(id_: str, origin: str, error: Malformed) -> Entry:
    id_, detail = (text.encode(errors="replace").decode() for text in (id_, f"{origin}: {error}"))
    return Entry(id_, origin, Drop(error.reason, detail))


def require_size(size: int, limit: int, what: str) -> None:
    if size > limit:
        raise Malformed(f"{what} is larger than the limit of {limit >> 20} MB", Reason.TOO_LARGE)


def too_deep() -> Malformed:
    return Malformed(f"it is nested more than {MAX_NESTING} levels deep", Reason.TOO_LARGE)


def usable(tests: Iterable[Callable[[], Example]]) -> tuple[tuple[Example, ...], list[str]]:
    """The tests that can be read, each once, and why the others cannot."""
    examples: dict[str, Example] = {}
    skipped: list[str] = []
    for number, read in enumerate(tests, 1):
        try:
            example = read()
            _check_values([*example.args, example.expected])
            examples.setdefault(repr(example), example)
        except BadTest as error:
            skipped.append(f"test {number}: {error}")
    if not examples:
        raise Malformed(f"no test is usable ({skipped[0]})" if skipped else "it has no tests")
    return tuple(examples.values()), skipped


def _check_values(level: list[Any]) -> None:
    for _ in range(MAX_NESTING):
        if any(isinstance(item, str) and not item.isascii() for item in level):
            raise BadTest("a string has characters outside ASCII")
        if any(isinstance(item, float) and not math.isfinite(item) for item in level):
            raise BadTest("a number is not finite")
        nested = [item.values() if isinstance(item, dict) else item for item in level if isinstance(item, list | dict)]
        if not (level := [item for items in nested for item in items if not isinstance(item, int)]):
            return
    raise too_deep()


def plain_text(text: str) -> str:
    """Prose without the invisible characters of web pages."""
    return re.sub("[\u200b\ufeff]", "", unix_lines(text).replace("\xa0", " ")).strip()


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def group_of(name: str) -> str:
    """`two_sum`, `two-sum` and `two-sum-ii` are near-copies, so they share a group."""
    return re.sub(r"-(i{1,3}|iv|vi{0,3}|ix)$", "", slug(name))


def slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", name.lower()).strip("-")
