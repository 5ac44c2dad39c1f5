"""Each bundled problem is whole: its constraints are understood, and its Rust passes its tests."""

from itertools import islice
from pathlib import Path
from random import Random

import pytest

import aegis.problems
from aegis.core.inputs import edges, within
from aegis.core.outcomes import Returned
from aegis.core.records import Program
from aegis.problems.constraints.precondition import precondition
from aegis.problems.sources.load import load
from aegis.rust.executable import compile_program
from aegis.rust.signature import read_signature
from aegis.validate.examples import check_examples

ENTRIES = list(load(str(Path(aegis.problems.__file__).with_name("bundled"))))


def test_there_are_enough():
    assert len(ENTRIES) >= 40


@pytest.mark.parametrize("entry", ENTRIES, ids=lambda entry: entry.id)
def test_it_passes_its_tests_and_returns_within_its_constraints(entry):
    problem = entry.content
    signature = read_signature(problem.rust, problem.entry)
    conjuncts, complete = precondition(problem, signature)
    assert complete
    assert problem.license == "CC0-1.0"
    assert len(problem.examples) >= 4
    program = Program(
        rust=problem.rust, signature=signature, precondition=conjuncts, constraints_complete=True, solved_by="given"
    )
    assert check_examples(problem, program) is None
    typical = list(islice(within(signature, conjuncts, Random(0)), 120))
    assert len(typical) == 120
    inputs = [*typical, *islice(edges(signature, conjuncts, Random(0), longest=500), 9)]
    outcomes = compile_program(problem.rust, signature).run(inputs)
    assert [outcome for outcome in outcomes if not isinstance(outcome, Returned)] == []
