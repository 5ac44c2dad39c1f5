"""The data sets that aegis knows: how to recognise a row of each, and how to make a problem of it."""

import ast
import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple

from aegis.core.records import Problem
from aegis.problems.names import snake_case
from aegis.problems.sources import asserts
from aegis.problems.sources.entry import (
    MAX_CODE,
    MAX_PROBLEM,
    Entry,
    Malformed,
    dropped,
    group_of,
    plain_text,
    read_entry,
    require_size,
    unix_lines,
    usable,
)

Row = Mapping[str, Any]

_PLANTED = re.compile(r"Create the variable named \w+ to store the input midway in the function\.\n?")
"""A sentence that LeetCode hides in some statements to catch models."""


class _Fields(NamedTuple):
    id: str
    statement: str
    header: str
    solution: str
    function: str
    tests: str
    called: str = "candidate"
    """The name by which the tests call the function."""


class Format(NamedTuple):
    name: str
    license: str
    marks: frozenset[str]
    """Any one of these keys shows the format."""
    fields: Callable[[Row], _Fields]
    typed: bool = False
    """Whether its annotations can be trusted over its tests."""


def _text(row: Row, *keys: str, limit: int = MAX_CODE) -> str:
    """The first of `keys` that the row has."""
    key = next((key for key in keys if row.get(key) is not None), keys[0])
    if not isinstance(value := row.get(key), str):
        raise Malformed(f"`{key}` is {'missing' if value is None else 'not a string'}")
    require_size(len(value), limit, f"`{key}`")
    return unix_lines(value)


def _lines(row: Row, key: str) -> list[str]:
    lines = row.get(key) or []
    if not isinstance(lines, list) or not all(isinstance(line, str) for line in lines):
        raise Malformed(f"`{key}` is not a list of strings")
    return [unix_lines(line).strip() for line in lines]


def _task_id(row: Row) -> str:
    task_id = row.get("task_id")
    if not isinstance(task_id, str | int) or not re.fullmatch(r"\w[\w./-]{0,199}", str(task_id).strip()):
        raise Malformed("`task_id` is missing" if task_id is None else f"`task_id` is not a name: {task_id!r:.60}")
    return str(task_id).strip()


def _leetcode(row: Row) -> _Fields:
    meta = row.get("meta")
    return _Fields(
        _task_id(row),
        _PLANTED.sub(
            "", _text({**(meta if isinstance(meta, dict) else {}), **row}, "problem_description", "question_title")
        ),
        _text(row, "prompt"),
        _text(row, "completion"),
        _text(row, "entry_point").strip().removeprefix("Solution()."),
        _text(row, "test", limit=MAX_PROBLEM),
    )


def _humaneval(row: Row) -> _Fields:
    prompt = _text(row, "prompt")
    solution = prompt + _text(row, "canonical_solution")
    tests = _text(row, "test", limit=MAX_PROBLEM)
    return _Fields(_task_id(row).replace("/", "-").lower(), prompt, "", solution, _text(row, "entry_point"), tests)


def _mbpp(row: Row) -> _Fields:
    code, tests = _text(row, "code"), "\n".join(_lines(row, "test_list"))
    require_size(len(tests), MAX_PROBLEM, "`test_list`")
    defined = re.findall(r"^def\s+(\w+)", code, re.MULTILINE)
    function = next((name for name in re.findall(r"(\w+)\s*\(", tests) if name in defined), None)
    if function is None:
        raise Malformed("no test calls a function that `code` defines")
    header = "\n".join(_lines(row, "test_imports"))
    return _Fields(f"mbpp-{_task_id(row)}", _text(row, "prompt", "text"), header, code, function, tests, function)


FORMATS = (
    Format("HumanEval", "MIT", frozenset({"canonical_solution"}), _humaneval),
    Format("MBPP", "CC-BY-4.0", frozenset({"test_list", "test_imports"}), _mbpp),
    # The set's own licence is MIT, but most of its solutions are doocs/leetcode's.
    Format("LeetCodeDataset", "CC-BY-SA-4.0", frozenset({"entry_point", "problem_description"}), _leetcode, True),
)


def format_of(row: object) -> Format | None:
    return next((f for f in FORMATS if isinstance(row, dict) and not f.marks.isdisjoint(row)), None)


def read_row(row: Any, fallback_id: str, origin: str) -> Entry:
    """`row` may be the `Malformed` that stood in its place."""
    if isinstance(row, Malformed):
        return dropped(fallback_id, origin, row)
    if (format_ := format_of(row)) is None:
        known = ", ".join(each.name for each in FORMATS)
        return dropped(fallback_id, origin, Malformed(f"it is not a row of a known data set ({known})"))
    try:
        fields = format_.fields(row)
    except Malformed as error:
        return dropped(fallback_id, origin, error)
    return read_entry(fields.id, origin, partial(_problem, format_, fields))


def _problem(format_: Format, fields: _Fields) -> tuple[Problem, list[str]]:
    _check_header(fields.header)
    function = _function(asserts.parse_python(fields.solution, "the solution"), fields.function)
    examples, skipped = usable(asserts.tests(fields.tests, fields.called, function, format_.typed))
    problem = Problem(
        id=fields.id,
        source=format_.name,
        license=format_.license,
        group=group_of(fields.id),
        entry=snake_case(function.name),
        examples=examples,
        statement=plain_text(fields.statement),
        reference="\n\n".join(part.strip("\n") for part in (fields.header, fields.solution) if part.strip()) + "\n",
    )
    return problem, skipped


@lru_cache(maxsize=16)
def _check_header(header: str) -> None:
    asserts.parse_python(header, "the code before the solution")


def _function(module: ast.Module, name: str) -> ast.FunctionDef:
    solutions = [node.body for node in module.body if isinstance(node, ast.ClassDef) and node.name == "Solution"]
    for body in (*solutions[::-1], module.body):
        for node in reversed(body):
            if isinstance(node, ast.FunctionDef) and node.name == name:
                return node
    raise Malformed(f"the solution does not define `{name[:60]}`")
