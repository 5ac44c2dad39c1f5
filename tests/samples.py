"""Small original problems, and the means to take them part of the way through the stages."""

import json

from aegis.core.records import Example, Problem
from aegis.problems.solve import program_of
from aegis.translate.builtin.translator import translate

TOTAL = {
    "entry": "total_gain",
    "constraints": ["1 <= steps.length <= 100", "-1000 <= steps[i] <= 1000"],
    "tests": [{"args": [[3, -1, 4]], "expected": 7}, {"args": [[-2]], "expected": 0}],
    "license": "CC0-1.0",
    "rust": """\
pub fn total_gain(steps: &[i64]) -> i64 {
    let mut total = 0;
    let mut i = 0;
    while i < steps.len() {
        if steps[i] > 0 {
            total += steps[i];
        }
        i += 1;
    }
    total
}
""",
}

KEEP = {
    "entry": "keep_above",
    "constraints": ["0 <= xs.length <= 50", "0 <= xs[i] <= 9999", "0 <= floor <= 9999"],
    "tests": [{"args": [[5, 1, 7], 4], "expected": [5, 7]}],
    "license": "MIT",
    "rust": """\
pub fn keep_above(xs: &[i64], floor: i64) -> Vec<i64> {
    let mut kept = Vec::new();
    for i in 0..xs.len() {
        if xs[i] > floor {
            kept.push(xs[i]);
        }
    }
    kept
}
""",
}


def write_problem(folder, sample, **changes):
    fields = {**sample, **changes}
    folder.mkdir(parents=True, exist_ok=True)
    for key, name in (("rust", "solution.rs"), ("reference", "reference.py")):
        if source := fields.pop(key, None):
            (folder / name).write_text(source)
    (folder / "problem.json").write_text(json.dumps(fields))
    return folder


def translated(sample, **changes):
    """The problem, its program and its built-in translation."""
    fields = {**sample, **changes}
    problem = Problem(
        id="sample",
        source="tests",
        license="CC0-1.0",
        group="sample",
        entry=fields["entry"],
        examples=tuple(Example(**test) for test in fields["tests"]),
        constraints=tuple(fields["constraints"]),
    )
    return problem, program_of(problem, fields["rust"], "given"), translate(fields["rust"], fields["entry"])
