"""Finds the second calls on which a claim about two calls is tested."""

from collections.abc import Callable
from typing import NamedTuple

from aegis.core.inputs.slots import plan
from aegis.core.records import Claim
from aegis.core.spec.evaluate import evaluator
from aegis.core.spec.syntax import OTHER, OTHER_RESULT, RESULT
from aegis.core.types import IntType, Parameter, SeqType, Signature, Type
from aegis.core.values import Input, Value


class Second(NamedTuple):
    other: Value
    arguments: Input
    """The first call's, with `other` in its place."""


def variables(claim: Claim, signature: Signature) -> list[str]:
    """What the claim's postcondition is a function of."""
    return [*(p.name for p in signature.parameters), RESULT, *((OTHER, OTHER_RESULT) if claim.second else ())]


def quantified(claim: Claim, signature: Signature) -> Signature:
    """The signature, with a parameter for each variable that the statement quantifies over."""
    other = [
        Parameter(OTHER, p.type) for p in signature.parameters if claim.second and p.name == claim.second.parameter
    ]
    return Signature(signature.entry, (*signature.parameters, *other), signature.returns, signature.adts)


def second_calls(claim: Claim, signature: Signature) -> Callable[[Input, Value], list[Second]]:
    """From a first call's arguments and result to second calls that meet all of the claim's hypotheses."""
    assert claim.second is not None
    *names, _, _ = variables(claim, signature)
    at, allowed = names.index(claim.second.parameter), plan(signature, claim.pre)
    tries, link = [evaluator(expr, names) for expr in claim.second.tries], evaluator(claim.second.link, [*names, OTHER])

    def find(arguments: Input, result: Value) -> list[Second]:
        others = dict.fromkeys(make(*arguments, result) for make in tries)
        calls = [Second(other, (*arguments[:at], other, *arguments[at + 1 :])) for other in others]
        fitting = [
            call for call in calls if call.other is not None and _fits(call.other, signature.parameters[at].type)
        ]
        return [call for call in fitting if allowed.holds(call.arguments) and link(*arguments, result, call.other)]

    return find


def _fits(value: Value, type_: Type) -> bool:
    if isinstance(type_, SeqType):
        return type_.length in (None, len(value)) and all(_fits(item, type_.element) for item in value)
    return not isinstance(type_, IntType) or type_.min <= value <= type_.max
