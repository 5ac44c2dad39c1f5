"""Each snippet is compiled, run with real rustc, and compared with Python on random inputs."""

import ast

import pytest

from aegis.core.drops import Drop, Reason
from aegis.core.outcomes import Failed, Returned
from aegis.core.values import from_wire
from aegis.problems.reference.compiler import compile_reference
from aegis.problems.reference.library import idioms
from aegis.rust.signature import read_signature
from aegis.validate.examples import typed_cases
from tests.problems.reference.batch import compile_batch
from tests.problems.reference.harness import one_liners, problem_of, sections

SNIPPETS = dict([*one_liners(), *sections("traps.txt")])
OVERFLOWING = {
    "sum": "def f(a):\n    return 9_223_372_036_854_775_800 + abs(a) + 8",
    "shift": "def f(a):\n    return (abs(a) + 4) << 61",
    "one bit": "def f(a):\n    return 1 << (abs(a) + 63)",
    "power": "def f(a):\n    return (abs(a) + 2) ** 64",
    "quotient of floats": "def f(a):\n    return int((2**60 + a) / 3)",
}
BATCH = 60


@pytest.fixture(scope="module")
def compiled():
    """The problems, their Rust, and the rows of the idiom table that were used."""
    problems = {name: problem_of(source) for name, source in (SNIPPETS | OVERFLOWING).items()}
    used, instance = [], idioms.instance
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(idioms, "instance", lambda cx, row, holes: used.append(row) or instance(cx, row, holes))
        return problems, {name: compile_reference(problem) for name, problem in problems.items()}, used


@pytest.fixture(scope="module")
def executables(compiled):
    programs = [(name, rust) for name, rust in compiled[1].items() if not isinstance(rust, Drop)]
    found = {}
    for start in range(0, len(programs), BATCH):
        names, sources = zip(*programs[start : start + BATCH], strict=True)
        found.update(zip(names, compile_batch([(rust, read_signature(rust, "f")) for rust in sources]), strict=True))
    return found


@pytest.mark.parametrize("name", SNIPPETS)
def test_rust_agrees_with_python(name, compiled, executables):
    problem, rust = compiled[0][name], compiled[1][name]
    assert not isinstance(rust, Drop), rust.detail
    signature = executables[name].signature
    cases = typed_cases(problem, signature)
    assert not isinstance(cases, Drop), cases.detail
    assert len(cases) >= 10
    for case, outcome in zip(cases, executables[name].run([case.arguments for case in cases]), strict=True):
        assert isinstance(outcome, Returned), (case, outcome, rust)
        assert from_wire(outcome.wire, signature.output, signature) == case.expected, (case, rust)


@pytest.mark.parametrize("name", OVERFLOWING)
def test_a_number_out_of_range_panics(name, executables):
    assert all(isinstance(outcome, Failed) for outcome in executables[name].run([(0,), (-1,), (5,)]))


def test_the_snippets_use_every_idiom(compiled):
    used = {row.pattern for row in compiled[2]}
    rows = [row for rows in idioms.table().values() for row in rows]
    assert [ast.unparse(row.pattern) for row in rows if row.pattern not in used] == []


@pytest.mark.parametrize(("construct", "source"), sections("refused.txt"))
def test_what_cannot_be_kept_is_refused_by_name(construct, source):
    assert compile_reference(problem_of(source, tries=10)) == Drop(Reason.UNSUPPORTED_PYTHON, construct)
