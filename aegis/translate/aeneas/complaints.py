"""Reads what Aeneas or Lean objected to, and words it for whoever must change the Rust."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tree_sitter import Node

from aegis.lean.protocol import Message
from aegis.rust.syntax import field, line, parse, text, walk

_UNDEFINED = "there is no Lean definition of"

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_ERROR = re.compile(r"^\[Error\] (.*?)(?=^\[(?:Error|Info )\]|\Z)", re.MULTILINE | re.DOTALL)
_SPAN = re.compile(r"'solution\.rs', lines (\d+):\d+-(\d+):\d+")
_MODULES = re.compile(r"(?<=[`{<, ])([a-z_]+::)+\{?|\}(?=::)")
_UNKNOWN = re.compile(r"Unknown (?:identifier|constant) `(?:Aeneas\.Std\.)?([^`]+)`")

_UNSUPPORTED_TYPES = (
    (r"constant value|[Ff]loat|\bf(32|64)\b", "Use integers, not floating point."),
    (r"\b(Hash|BTree)(Map|Set)|Hasher|BinaryHeap|VecDeque", "Use a Vec, sorted or indexed by key, instead."),
    (r"\b(String|[Ss]tr|[Cc]har)\b", "Use u8 and Vec<u8>, not char and String."),
)
"""Sought in the complaint and, if that says nothing, in the function."""

_ADVICE = (
    *_UNSUPPORTED_TYPES,
    (r"\bfmt\b", "Print nothing, and give `panic!` and `assert!` no values to format."),
    (r"\biter\b|Iter|Filter|closure", "Write a `while` loop over indices, with no closures or iterator adapters."),
    (_UNDEFINED, "Write it out with loops, indexing and arithmetic."),
    (r"fixed point", "Move the loop into a function of its own, with its variables as parameters."),
    (r"[Rr]eturns? inside|outer loops", "Move the inner loop into a function of its own."),
    (r"[Bb]orrow|contexts|regions", "Keep indices, not references, in a Vec and in variables that a loop changes."),
)
_GENERAL_ADVICE = "Use `while` loops over indices, small functions, and only integers, bool, Vec, structs and enums."


class Complaint(NamedTuple):
    message: str
    lines: tuple[int, int] | None = None
    """In the Rust. Only the last is reliable: Aeneas starts some spans at the top of the file."""


def from_log(log: str) -> list[Complaint]:
    complaints = []
    for error in _ERROR.findall(_COLOUR.sub("", log)):
        if not error.startswith("Ignoring the body"):
            span = _SPAN.search(error)
            complaints.append(Complaint(error.splitlines()[0][:200], (int(span[1]), int(span[2])) if span else None))
    return list(dict.fromkeys(complaints))


def from_lean(errors: Sequence[Message], externals: Mapping[str, str]) -> Complaint:
    unknown = dict.fromkeys(name for error in errors for name in _UNKNOWN.findall(error.text))
    if unknown:
        return Complaint(f"{_UNDEFINED} {', '.join(f'`{externals.get(name, name)}`' for name in list(unknown)[:4])}")
    return Complaint(f"its Lean does not elaborate ({' '.join(errors[0].text.split())[:200]})")


def functions_of(complaint: Complaint, root: Node) -> list[Node]:
    """The innermost function at the complaint's line; all of them if it has none, or shares it with others."""
    functions = [node for node in walk(root) if node.type == "function_item"]
    if complaint.lines is None:
        return functions
    around = [node for node in functions if covers(node, complaint.lines[1])]
    return [node for node in around if line(node) == line(around[-1])]


def covers(node: Node, number: int) -> bool:
    return line(node) <= number <= node.end_point.row + 1


def explain(complaint: Complaint, rust: str) -> str:
    """Quotes the line, whose number rewrites may have changed."""
    where, code = "the program", rust
    if complaint.lines and (functions := functions_of(complaint, parse(rust))):
        where, first = f"`{text(field(functions[0], 'name'))}`", complaint.lines[0]
        code = text(functions[0])
        if first > line(functions[0]):
            quoted = rust.split("\n")[first - 1].strip()
            where += f", at `{quoted[:100]}`"
    searches = ((_ADVICE, complaint.message), (_UNSUPPORTED_TYPES, code))
    fitting = (advice for table, within in searches for sign, advice in table if re.search(sign, within))
    cause = _MODULES.sub("", complaint.message).rstrip(".")
    return f"Aeneas cannot translate {where}: {cause}. {next(fitting, _GENERAL_ADVICE)}"
