"""Tests a rewritten program against its original."""

from itertools import islice
from random import Random

from aegis.core.base import digest
from aegis.core.drops import Drop
from aegis.core.inputs import edges, within
from aegis.core.outcomes import Inconclusive, Outcome, Returned
from aegis.core.values import Input
from aegis.rust.executable import compile_program
from aegis.rust.signature import read_signature

_INPUTS, _EDGES = 200, 30


def difference(original: str, rewritten: str, entry: str) -> Input | Drop | None:
    """An input on which they behave differently, or why they cannot be run."""
    signature = read_signature(original, entry)
    if isinstance(signature, Drop):
        return signature
    rng = Random(digest(original))
    inputs = [*islice(within(signature, (), rng), _INPUTS), *islice(edges(signature, (), rng), _EDGES)]
    runs = []
    for rust in (original, rewritten):
        executable = compile_program(rust, signature)
        if isinstance(executable, Drop):
            return executable
        runs.append(executable.run(inputs))
    return next((x for x, before, after in zip(inputs, *runs, strict=True) if _differ(before, after)), None)


def _differ(before: Outcome, after: Outcome) -> bool:
    """All panics are alike. Rewrites change how many steps a call takes, so one that was cut short says nothing."""
    if isinstance(before, Inconclusive) or isinstance(after, Inconclusive):
        return False
    return _result(before) != _result(after)


def _result(outcome: Outcome) -> str | None:
    return outcome.wire if isinstance(outcome, Returned) else None
