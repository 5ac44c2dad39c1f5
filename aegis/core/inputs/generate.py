"""Streams of distinct inputs that satisfy a precondition. Each ends when it stops finding new ones."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from random import Random

from aegis.core.inputs.domain import whole_domain
from aegis.core.inputs.draw import Draw
from aegis.core.inputs.mutate import mutate
from aegis.core.inputs.parts import size, walk
from aegis.core.inputs.slots import Plan, plan
from aegis.core.inputs.style import EdgeStyle, Style
from aegis.core.spec.syntax import Expr
from aegis.core.types import IntType, Signature
from aegis.core.values import Input

PATIENCE = 400
"""How many attempts in a row may bring nothing new."""

_MAX_PARENT = 200
"""An input with more parts is not mutated, unless no seed is smaller."""


def within(
    signature: Signature,
    precondition: Sequence[Expr],
    rng: Random,
    seeds: Iterable[Input] = (),
    mutated: float = 0.3,
) -> Iterator[Input]:
    """Mostly small inputs. If `whole_domain` can list the domain, all of it comes before the end.

    About the share `mutated` of them descend from `seeds` by small changes, and so keep much of what the seeds
    have in common. Raise it where the precondition leaves constraints out.
    """
    planned = plan(signature, tuple(precondition))
    valid = [seed for seed in seeds if planned.holds(seed)]
    parents = [seed for seed in valid if size(seed)[0] <= _MAX_PARENT] or sorted(valid, key=size)[:1]
    originals = len(parents)
    seen: set[Input] = set()
    misses, stretch, failing = 0, 1.0, 0.0
    while misses < PATIENCE:
        mutating = bool(parents) and rng.random() < max(mutated if originals else 0, 0.7 * (misses > 8), failing)
        found: Input | None
        if mutating:
            found = parents[rng.randrange(originals if originals and misses < 3 else len(parents))]
            for _ in range(rng.choice((1, 1, 2, 3, 5))):
                changed = mutate(found, rng.choice(parents), planned, rng)
                found = changed if planned.holds(changed) else found
        else:
            found = Draw(planned, Style(rng, int(stretch))).input()
            # A failed draw is dear, so the more of them fail, the more is left to mutation.
            failing = 0.9 * failing + 0.09 * (found is None)
        if found is None or found in seen:
            misses += 1
            stretch = min(stretch * (1 if found is None or mutating else 1.06), 1e6)
            continue
        if (mutating or not originals) and len(parents) < 500 and (not mutating or size(found)[0] <= _MAX_PARENT):
            parents.append(found)
        seen.add(found)
        misses, stretch = 0, max(stretch * 0.96, 1)
        yield found
    yield from (
        rest for rest in dict.fromkeys(valid + (whole_domain(signature, precondition) or [])) if rest not in seen
    )


def edges(signature: Signature, precondition: Sequence[Expr], rng: Random, longest: int = 48) -> Iterator[Input]:
    """Inputs whose integers and lengths are at the ends of their ranges, the corners first.

    A sequence has at most `longest` elements, and an inner one a quarter of that, unless the precondition needs more.
    """
    planned = plan(signature, tuple(precondition))
    ends = ("low", "high", "either")
    corners = (Draw(planned, EdgeStyle(rng, longest, *choice)).input() for choice in product(ends, ends))
    seen: set[Input] = set()
    misses = 0
    for found in chain(corners, _near_edges(planned, rng, longest)):
        if found is not None and found not in seen:
            seen.add(found)
            misses = 0
            yield found
        elif (misses := misses + 1) > PATIENCE // 10:
            return


def _near_edges(planned: Plan, rng: Random, longest: int) -> Iterator[Input | None]:
    while True:
        for cap, lengths in ((4, "either"), (longest, "either"), (8, "high")):
            yield Draw(planned, EdgeStyle(rng, min(cap, longest), lengths, "either")).input()
        # One extreme among ordinary values, which also suits the preconditions that no corner satisfies.
        ordinary = Draw(planned, Style(rng)).input()
        parts = walk(ordinary, planned) if ordinary else ()
        if integers := [part for part in parts if isinstance(part.slot.type, IntType)]:
            part = rng.choice(integers)
            moved = part.put(rng.choice(part.slot.interval(planned.bounds)))
            yield moved if planned.holds(moved) else None
