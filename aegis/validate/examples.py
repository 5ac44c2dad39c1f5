"""Runs a program on its problem's own tests."""

import json
from typing import NamedTuple

from aegis.core.drops import Drop, Reason
from aegis.core.json_values import Mismatch, from_json, to_json
from aegis.core.outcomes import Failed, Inconclusive, Outcome, Returned
from aegis.core.records import Example, Problem, Program
from aegis.core.types import Signature
from aegis.core.values import Input, Value, from_wire, to_wire
from aegis.rust.executable import compile_program

EXAMPLE_STEPS = 50_000_000


class Case(NamedTuple):
    arguments: Input
    expected: Value


def check_examples(problem: Problem, program: Program) -> Drop | None:
    signature = program.signature
    executable = compile_program(program.rust, signature)
    if isinstance(executable, Drop):
        return executable
    cases = typed_cases(problem, signature)
    if isinstance(cases, Drop):
        return cases
    # A small budget first, so that a program that hangs on every test spends the large one only once.
    outcomes = executable.run([case.arguments for case in cases])
    for number, (case, outcome) in enumerate(zip(cases, outcomes, strict=True), start=1):
        if isinstance(outcome, Inconclusive):
            [outcome] = executable.run([case.arguments], EXAMPLE_STEPS)
        if isinstance(outcome, Inconclusive):
            cause = f"{EXAMPLE_STEPS:,} steps" if outcome.cause == "steps" else outcome.cause
            call = show_call(case.arguments, signature)
            return Drop(Reason.EXCEEDS_LIMITS, f"test {number}: {call} runs out of {cause}")
        # The expected value comes first in the output, before the `&mut` parameters that tests do not cover.
        expected = to_wire(case.expected, signature.tested, signature).split()
        if isinstance(outcome, Failed) or outcome.wire.split()[: len(expected)] != expected:
            call, wanted = show_call(case.arguments, signature), _json(problem.examples[number - 1].expected)
            return Drop(Reason.FAILS_TESTS, f"test {number}: {call} {show_outcome(outcome, signature)}, not {wanted}")
    return None


def typed_cases(problem: Problem, signature: Signature) -> list[Case] | Drop:
    cases = []
    for number, example in enumerate(problem.examples, start=1):
        try:
            cases.append(_case(example, signature))
        except Mismatch as mismatch:
            return Drop(Reason.TEST_TYPE_MISMATCH, f"test {number}: {mismatch}")
    return cases


def _case(example: Example, signature: Signature) -> Case:
    if len(example.args) != len(signature.parameters):
        raise Mismatch(
            f"it has {len(example.args)} arguments, and `{signature.entry}` takes {len(signature.parameters)}"
        )
    arguments = from_json(example.args, signature.inputs, signature)
    return Case(arguments, from_json(example.expected, signature.tested, signature))


def show_call(arguments: Input, signature: Signature) -> str:
    return f"{signature.entry}({_json(to_json(arguments, signature.inputs, signature))[1:].removesuffix(']')})"


def show_outcome(outcome: Outcome, signature: Signature) -> str:
    match outcome:
        case Returned(wire):
            return (
                f"returns {_json(to_json(from_wire(wire, signature.output, signature), signature.output, signature))}"
            )
        case Failed(cause):
            return f"fails ({cause})"
        case Inconclusive(cause):
            return f"runs out of {cause}"


def _json(data: object) -> str:
    text = json.dumps(data)
    return text if len(text) <= 300 else f"{text[:300]}…"
