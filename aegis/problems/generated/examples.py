"""Makes a problem's examples by evaluating its specification. The Rust is read only for its signature."""

from collections.abc import Callable
from itertools import islice
from random import Random
from typing import Any

from aegis.core.inputs import within
from aegis.core.inputs.parts import size
from aegis.core.json_values import from_json, to_json
from aegis.core.records import Example
from aegis.core.spec.evaluate import evaluator
from aegis.core.spec.parse import parse
from aegis.core.spec.syntax import RESULT, Expr, Op, SpecError, Var
from aegis.core.types import OptionType, Signature
from aegis.core.values import Input, Value
from aegis.problems.generated.compose import Texts

EXAMPLES = 4

_INPUTS_TRIED = 60
_MAX_PARTS = 20
_DIFFERENT_RESULTS = 2
"""A draft with fewer is constant, or nearly so, through an unlucky mix of choices."""


def examples(texts: Texts, signature: Signature, rng: Random) -> tuple[Example, ...] | None:
    """Small examples that do not all have one result, or None if there seem to be none."""
    answer = answerer(texts, signature)
    found: dict[Input, Value] = {}
    for arguments in islice(within(signature, tuple(map(parse, texts.constraints)), rng, mutated=0), _INPUTS_TRIED):
        if size(arguments)[0] > _MAX_PARTS or (result := answer(arguments)) is None:
            continue
        if list(found.values()).count(result) <= EXAMPLES - _DIFFERENT_RESULTS:
            found[arguments] = result
        if len(found) == EXAMPLES:
            return tuple(
                Example(to_json(given, signature.inputs, signature), to_json(wanted, signature.output, signature))
                for given, wanted in found.items()
            )
    return None


def answerer(texts: Texts, signature: Signature) -> Callable[[Input], Value]:
    """The one result that the specification allows for an input, or None where that costs too much to find."""
    names = [parameter.name for parameter in signature.parameters]
    specification = parse(texts.specification)
    if not texts.candidates:
        value = evaluator(_right_side(specification), names)
        return lambda arguments: None if (found := value(*arguments)) is None else _typed(found, signature)
    holds, candidates = evaluator(specification, [*names, RESULT]), evaluator(parse(texts.candidates), names)

    def answer(arguments: Input) -> Value:
        if (listed := candidates(*arguments)) is None:
            return None
        nothing = [None] if isinstance(signature.output, OptionType) else []
        results = dict.fromkeys(_typed(candidate, signature) for candidate in [*listed, *nothing])
        verdicts = {result: holds(*arguments, result) for result in results}
        allowed = [result for result, verdict in verdicts.items() if verdict]
        if len(allowed) > 1 or not (allowed or None in verdicts.values()):
            raise SpecError(f"`{texts.specification}` allows {len(allowed)} results for {arguments}")
        return allowed[0] if allowed else None

    return answer


def _right_side(specification: Expr) -> Expr:
    match specification:
        case Op("==", (left, right)) if left in (Var(RESULT), Op("values", (Var(RESULT),))):
            return right
    raise SpecError("a specification that is no equation for the result needs `candidates`")


def _typed(value: Value, signature: Signature) -> Value:
    return from_json(_listed(value), signature.output, signature)


def _listed(value: Value) -> Any:
    return list(map(_listed, value)) if isinstance(value, tuple) else value
