"""Compares a Rust solution with its problem's Python reference, on generated inputs.

Rust that was compiled from the reference must agree with it everywhere. Of any other solution, only that is required
which every right solution satisfies.
"""

import json
import re
from contextlib import suppress
from enum import Enum, auto
from itertools import islice
from random import Random

from aegis.core.drops import Drop, Reason
from aegis.core.inputs import within
from aegis.core.json_values import Mismatch, from_json, to_json
from aegis.core.outcomes import Failed, Inconclusive, Returned
from aegis.core.records import Problem, Program
from aegis.core.types import Signature
from aegis.core.values import Input, Value, Variant, from_wire, to_wire
from aegis.problems.reference.compiler import compile_reference
from aegis.problems.reference.library.helpers import HELPERS
from aegis.problems.reference.run import STEPS, run_reference
from aegis.rust.executable import compile_program

INPUTS = 64
EXAMPLES = 5
"""How many of the problem's tests the reference is tried on."""

_LARGE = 2**30
_ANY_ORDER = re.compile(r"any order|order (of \w+ (\w+ )?)?(does not|doesn't) matter", re.IGNORECASE)
_ANY_ANSWER = re.compile(
    r"\b(return|output|print|give) any\b|\bany (of them|one of|such|valid|possible|answer|solution)"
    r"|(multiple|several|many|more than one) (\w+ )?(answer|solution)s?\b[^.]*\b(any|accepted)\b"
    # A generated input may well have several answers, whatever the statement promises of its own.
    r"|exactly one (solution|answer)|(answer|solution)\b[^.]* unique\b|unique (answer|solution)",
    re.IGNORECASE,
)
_USES_SETS = re.compile(r"set\(|\{[^:{}]+\}")
_OUT_OF_RANGE = [re.findall(r"assert!\((.*)\);", HELPERS[name].text)[0] for name in ("pow2", "precise")]


class Agreement(Enum):
    EXACT = auto()
    UP_TO_ORDER = auto()
    NO_PANIC = auto()
    NONE = auto()


def check_reference(problem: Problem, program: Program, seed: int) -> Drop | None:
    """Inputs on which the reference raises or runs out of steps say nothing."""
    if problem.reference is None:
        return None
    signature = program.signature
    executable = compile_program(program.rust, signature)
    if isinstance(executable, Drop):
        return executable
    examples = _examples(problem, signature)
    generator = within(signature, program.precondition, Random(f"{seed} {problem.id} reference"), examples)
    inputs = list(dict.fromkeys(islice(generator, INPUTS)))
    # What is costly in Rust would only use up the reference's budget.
    outcomes = dict(zip(inputs, executable.run(inputs, STEPS // 2), strict=True))
    ended = {arguments: outcome for arguments, outcome in outcomes.items() if not isinstance(outcome, Inconclusive)}
    tried = [*list(examples)[:EXAMPLES], *ended]
    answers = dict(zip(tried, run_reference(problem, signature, tried), strict=True))
    differing = [
        (arguments, outcome)
        for arguments, outcome in ended.items()
        if answers[arguments] is not None
        and (isinstance(outcome, Failed) or _tested(outcome, signature) != answers[arguments])
    ]
    if not differing:
        return None
    is_compiled = compile_reference(problem) == program.rust
    ambiguous = any(answers.get(arguments) not in (None, expected) for arguments, expected in examples.items())
    required = _required(problem, program, is_compiled=is_compiled, ambiguous=ambiguous)
    for arguments, outcome in sorted(differing, key=lambda pair: len(repr(pair[0]))):
        if not _is_allowed(required, outcome, answers[arguments], signature) and not (
            isinstance(outcome, Failed) and _may_overflow(program, outcome, arguments, is_compiled)
        ):
            return _difference(signature, arguments, outcome, answers[arguments])
    return None


def _examples(problem: Problem, signature: Signature) -> dict[Input, Value]:
    found = {}
    for example in problem.examples:
        with suppress(Mismatch):
            arguments = from_json(example.args, signature.inputs, signature)
            found[arguments] = from_json(example.expected, signature.tested, signature)
    return found


def _tested(outcome: Returned, signature: Signature) -> Value:
    """The tested value comes first in the output."""
    return from_wire(outcome.wire, signature.tested, signature)


def _required(problem: Problem, program: Program, *, is_compiled: bool, ambiguous: bool) -> Agreement:
    """`ambiguous` says that the reference's own answer to a test is not the expected one."""
    if is_compiled:
        return Agreement.UP_TO_ORDER if _USES_SETS.search(problem.reference or "") else Agreement.EXACT
    if program.precondition and not program.constraints_complete:
        # A generated input may break a constraint that was not understood, and then any behaviour is right.
        return Agreement.NONE
    statement = " ".join(problem.statement.split())
    if ambiguous or _ANY_ANSWER.search(statement):
        return Agreement.NO_PANIC
    return Agreement.UP_TO_ORDER if _ANY_ORDER.search(statement) else Agreement.EXACT


def _is_allowed(required: Agreement, outcome: Returned | Failed, answer: Value, signature: Signature) -> bool:
    if isinstance(outcome, Failed):
        return required is Agreement.NONE
    if required is Agreement.UP_TO_ORDER:
        return bool(_unordered(_tested(outcome, signature)) == _unordered(answer))
    return required is not Agreement.EXACT


def _unordered(value: Value) -> Value:
    is_sequence = isinstance(value, tuple) and not isinstance(value, Variant)
    return tuple(sorted(map(_unordered, value), key=repr)) if is_sequence else value


def _may_overflow(program: Program, outcome: Failed, arguments: Input, is_compiled: bool) -> bool:
    """Without constraints to keep its numbers small, a solution may overflow where Python's integers grow."""
    if program.precondition and program.constraints_complete:
        return False
    if "subtract with overflow" in outcome.cause and not is_compiled:
        # Among small numbers this is an index that went below zero.
        words = to_wire(arguments, program.signature.inputs, program.signature).split()
        return any(abs(int(word)) > _LARGE for word in words)
    return any(sign in outcome.cause for sign in ("with overflow", *_OUT_OF_RANGE))


def _difference(signature: Signature, arguments: Input, outcome: Returned | Failed, answer: Value) -> Drop:
    def show(value: Value) -> str:
        return json.dumps(to_json(value, signature.tested, signature))[:300]

    call = f"{signature.entry}({json.dumps(to_json(arguments, signature.inputs, signature))[1:-1][:300]})"
    got = f"fails ({outcome.cause})" if isinstance(outcome, Failed) else f"returns {show(_tested(outcome, signature))}"
    return Drop(Reason.DIFFERS_FROM_REFERENCE, f"{call} {got}, but the Python reference gives {show(answer)}")
