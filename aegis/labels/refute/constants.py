"""Puts the numbers that a program or a statement mentions into inputs: a rare branch most often tests for them."""

import re
from collections.abc import Iterator, Sequence
from random import Random

from aegis.core.inputs.parts import walk
from aegis.core.inputs.slots import plan
from aegis.core.spec.syntax import Expr
from aegis.core.types import IntType, Signature
from aegis.core.values import Input

_LITERAL = re.compile(r"(?<![\w.])\d[\d_]*|(?<=').(?=')")
_PATIENCE = 20


def constants(text: str) -> list[int]:
    """Each numeral and character, its negation, and their neighbours. The literal itself is listed twice."""
    words = dict.fromkeys(_LITERAL.findall(text))
    found = [int(word.replace("_", "")[:40]) if word[0].isdecimal() else ord(word) for word in words]
    return [sign * number + step for number in found for sign in (1, -1) for step in (-1, 0, 0, 1)]


def with_constants(
    seeds: Sequence[Input], numbers: Sequence[int], signature: Signature, pre: tuple[Expr, ...], rng: Random
) -> Iterator[Input]:
    """Inputs that satisfy `pre`, and differ from a seed in a few integers."""
    planned, misses = plan(signature, pre), 0
    while seeds and misses < _PATIENCE:
        seed = arguments = rng.choice(seeds)
        for _ in range(rng.choice((1, 2, 3, 5))):
            if parts := [part for part in walk(arguments, planned) if isinstance(part.slot.type, IntType)]:
                part = rng.choice(parts)
                low, high = part.slot.interval(planned.bounds)
                arguments = part.put(rng.choice([n for n in numbers if low <= n <= high] or [part.value]))
        if arguments != seed and planned.holds(arguments):
            misses = 0
            yield arguments
        else:
            misses += 1
