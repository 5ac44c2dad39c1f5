"""The prover's reading of Lean."""

import re
from itertools import islice
from random import Random

from aegis.core.inputs import within
from aegis.core.outcomes import Returned
from aegis.core.spec.parse import parse
from aegis.core.values import from_wire
from aegis.labels.dialect.parse import parse_module
from aegis.labels.model.paths import build
from aegis.labels.model.std import plain
from aegis.labels.model.traces import trace
from aegis.labels.model.units import RESULT
from aegis.rust.executable import compile_program
from tests.labels.programs import pair_of
from tests.lean.test_library_recorded import translated, translation


def test_reads_every_function_that_aeneas_wrote(shared):
    for folder in translated(shared, "programs") + translated(shared, "repaired"):
        text = translation(folder)
        functions = re.findall(r"^def ([\w.]+)\s+\(", text, re.MULTILINE)
        assert set(functions) <= set(parse_module(text).definitions), folder.name


def test_a_declaration_outside_the_dialect_loses_no_other():
    module = parse_module("def odd : Nat := by exact 1\ndef f (x : Std.U8) : Result Std.U8 := do\n  ok x\n")
    assert list(module.definitions) == ["f"]


def test_the_model_computes_what_rust_does():
    pair = pair_of(
        """pub fn f(v: &[i64], k: i64) -> Vec<i64> {
            let mut out = Vec::new();
            for i in (0..v.len()).rev() { out.push(v[i] / k + v[i] % k + v[i].rem_euclid(k) + (v[i] >> 2)); }
            for i in (0..v.len()).step_by(2) { out.push((v[i] as u8) as i64 ^ !k); }
            for i in 1..=k { out.push(i.min(3) << 1); }
            out.sort();
            out.pop();
            out
        }"""
    )
    signature, module = pair.program.signature, parse_module(pair.translation.lean)
    pre = [parse("len(v) <= 6"), parse("all(-500 <= x <= 500 for x in v)"), parse("1 <= k <= 7")]
    inputs = list(islice(within(signature, pre, Random(0)), 30))
    root = build(module, "f", ["v", "k"])
    outcomes = compile_program(pair.program.rust, signature).run(inputs)
    assert all(isinstance(outcome, Returned) for outcome in outcomes)
    expected = [list(from_wire(outcome.wire, signature.output, signature)) for outcome in outcomes]
    assert [plain(sample.scope[RESULT]) for sample in trace(module, root, inputs)[root].after] == expected
