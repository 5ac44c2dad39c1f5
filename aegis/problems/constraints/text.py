"""Finds the constraints and the examples in a statement, and rewrites its notation as Python's."""

import json
import re
from typing import Any

_HEADING = re.compile(r"^[ \t#*]*constraints?[ \t*]*(?::[ *]*|$)", re.IGNORECASE | re.MULTILINE)
_NOTE_HEADING = re.compile(r"^[ \t#*]*Notes?:[ *]*(?:\s*You can assume(?: that)?:)?$", re.MULTILINE)
_END = re.compile(r"^[ \t#*]*(?:follow[ -]?up|examples?\b[ \d*]*(?::|$)|\"\"\"|''')", re.IGNORECASE | re.MULTILINE)
_BULLET = re.compile(r"^(?:[-*•]|\d+[.)])\s+(?![<>=])")
_INPUT = re.compile(r"Input\**:\**((?:(?!Input).)*?)Output", re.DOTALL)
_ARGUMENT = re.compile(r"\"(?:[^\"\\]|\\.)*\"|\b(\w+)\s*=")

_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SYMBOLS = str.maketrans({
    "≤": "<=", "≥": ">=", "≠": "!=", "−": "-", "–": "-", "×": "*", "·": "*", "‘": "'", "’": "'", "“": '"', "”": '"',
})  # fmt: skip

# Copying a page's text turns 10⁵ into 105. These are the numbers that LeetCode writes only as powers.
_FLATTENED = {f"10{n}": f"10^{n}" for n in (*range(2, 10), *range(10, 19))} | {
    f"2{n}": f"2^{n}" for n in (15, 16, 20, 28, 30, 31, 32, 53, 63)
}
POWER = r"(?<=\d) ?\^ ?(?=\d)|(?<=\b2) ?\^ ?|(?<=\b10) ?\^ ?|(?<=\S)\^(?=\S)"
"""Any other `^` is the spec language's exclusive or."""
QUOTED = r"""(?:'[^']*'|"[^"]*"|''')"""


def stated_lines(statement: str) -> list[str] | None:
    """The lines of the constraints section, or None if there is none."""
    headings = list(_HEADING.finditer(statement)) or list(_NOTE_HEADING.finditer(statement))
    if not headings:
        return None
    section = _END.split(statement[headings[-1].end() :])[0]
    lines = [line for line in map(tidy, section.splitlines()) if line]
    if any(re.search(r"\d\^\d", line) for line in lines):
        return lines
    return list(map(_unflattened, lines)) or None


def _unflattened(line: str) -> str:
    line = re.sub(rf"{QUOTED}|(?<![\w.])\d+\b(?!,\d{{3}})", lambda m: _FLATTENED.get(m[0], m[0]), line)
    # As an upper bound, `2n` was 2ⁿ: a product is written `2 * n`.
    return re.sub(r"(<=? 2)(?=[a-zA-Z])", r"\1^", line)


def tidy(line: str) -> str:
    """One line, without its markup and with powers written as `^`."""
    line = _BULLET.sub("", line.translate(_SYMBOLS).strip())
    line = re.sub(r"<sup>(\w+)</sup>", r"^\1", line)
    line = re.sub(f"[{_SUPERSCRIPTS}]+", lambda m: "^" + "".join(str(_SUPERSCRIPTS.index(c)) for c in m[0]), line)
    line = re.sub(rf"({QUOTED})|`|</?(?:code|sub)>", lambda m: m[1] or "", line)
    return re.sub(rf"({QUOTED})|\s+", lambda m: m[1] or " ", line).strip()


def description(statement: str) -> str:
    """The statement up to its first example or its constraints."""
    return re.split(r"(?im)^[ \t#*]*(?:example ?\d*\**:|constraints)", statement.replace("`", ""))[0]


def published(statement: str) -> list[tuple[list[str], list[Any]]]:
    """The names and the values of the arguments on each `Input:` line that is JSON."""
    found = []
    for block in _INPUT.findall(statement.replace("`", "").replace("**Output", "Output")):
        names = [name for name in _ARGUMENT.findall(block) if name]
        try:
            found.append((names, json.loads(f"[{_ARGUMENT.sub(lambda m: '' if m[1] else m[0], block)}]")))
        except (ValueError, RecursionError):
            continue
    return found


_NOTATION = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\b(\d+)e(\d{1,2})\b", r"(\1 * 10^\2)"),
        (POWER, "**"),
        (r"\b(\d)\.(\d) \* 10\*\*([1-9])\b", r"(\1\2 * 10**\3 // 10)"),
        (r"\b(\d+)([a-z])\b", r"\1 * \2"),
        (r"(?<=\d) x (?=\d)", " * "),
        (r"\|([^|]+)\|", r"abs(\1)"),
        (r"(?<!/)/(?!/)", "//"),
        (r"\b[Nn]ode\.val(?:ue)?\b", "Node_val"),
        (r"\b(\w+)\.val\b", r"\1[0]"),
        (r"\b(\w+(?:\[[^\[\]]*\])*)\.(?:length|size|len)\b(?:\(\))?", r"len(\1)"),
    )
]


def as_python(term: str) -> str:
    if re.fullmatch(QUOTED, term.strip()):
        return term
    for pattern, replacement in _NOTATION:
        term = pattern.sub(replacement, term)
    return term


def split_outside(text: str, separator: str) -> list[str]:
    """Splits at a pattern, but not in brackets or quotes. The separators are the odd items."""
    parts, start, depth = [], 0, 0
    for match in re.finditer(rf"{QUOTED}|([(\[{{])|([)\]}}])|({separator})", text):
        depth += bool(match[1]) - bool(match[2])
        if match[3] and not depth:
            parts += [text[start : match.start()].strip(), match[3].strip()]
            start = match.end()
    return [*parts, text[start:].strip()]
