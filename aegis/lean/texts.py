"""Finds the Lean in what users hand over: a task file's parts, and the code of a submission."""

import re
from textwrap import dedent

from aegis.core.lean_text import NAMESPACE

MAX_SUBMISSION = 1_000_000
"""In characters. Task files have the same limit."""

_HOLE = re.compile(r"^theorem\s+solution\b", re.MULTILINE)
_END_OF_PROGRAM = re.compile(rf"^end {NAMESPACE}$", re.MULTILINE)
_FENCE = re.compile(r"(?<![`~])(?P<marks>`{3,}+|^~{3,}+)[ \t]*+(?P<language>\w*+)[ \t]*+$", re.MULTILINE)
"""Models do not always give a fence a line of its own."""
_COMMAND = re.compile(r"\s*(/-|--|@\[|(import|open|namespace|section|set_option|theorem|def|private)\s)")


def plain(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n")


def task_parts(task_file: str) -> list[str]:
    """The program and the statement, apart so that tasks can share a program, and without the last theorem."""
    text = plain(task_file)
    if holes := list(_HOLE.finditer(text)):
        text = text[: holes[-1].start()]
    ends = [end.end() for end in _END_OF_PROGRAM.finditer(text)]
    return [text[: ends[-1]], text[ends[-1] :]] if ends else [text]


def code_of(submission: str) -> str:
    """The last code fence of a chat reply, which may lack its end, or else the submission itself."""
    text = plain(submission)
    block = opening = None
    for fence in _FENCE.finditer(text):
        if opening is None or (fence["language"] and fence["marks"] == opening["marks"]):
            opening = fence
        elif fence["marks"].startswith(opening["marks"]):
            block, opening = (opening, fence.start()), None
    if opening and text[opening.end() :].strip():
        block = opening, len(text)
    if block and not _is_in_comment(text, block[0].start()):
        text = text[block[0].end() + 1 : block[1]]
    return dedent(text)


def _is_in_comment(text: str, position: int) -> bool:
    """Lean's own comments may hold code fences."""
    in_block = text.count("/-", 0, position) > text.count("-/", 0, position)
    in_line = "--" in text[text.rfind("\n", 0, position) + 1 : position]
    return bool(_COMMAND.match(text)) and (in_block or in_line)
