"""Inputs that break a precondition in one place."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, cycle, islice
from random import Random

from aegis.core.inputs.draw import Draw, link
from aegis.core.inputs.generate import within
from aegis.core.inputs.parts import Part, walk
from aegis.core.inputs.slots import Slot, plan
from aegis.core.inputs.style import Style
from aegis.core.linked import preorder
from aegis.core.spec.syntax import Expr
from aegis.core.types import BoolType, IntType, SeqType, Signature
from aegis.core.values import Input, Value

_LONGEST = 128
"""A sequence is made too long only where its bound is below this."""

_PATIENCE = 10


def outside(
    signature: Signature, precondition: Sequence[Expr], rng: Random, seeds: Iterable[Input] = ()
) -> Iterator[Input]:
    """Distinct inputs of the right types on which the precondition is false. Without one, there are none."""
    if not precondition:
        return
    planned = plan(signature, tuple(precondition))
    unconstrained = (Draw(plan(signature, ()), Style(rng)).input() for _ in range(_PATIENCE))
    bases = chain(within(signature, precondition, rng, seeds), filter(None, unconstrained))
    seen: set[Input] = set()
    tried: set[tuple[Slot, int]] = set()
    misses = 0
    for base in bases:
        parts = list(islice(walk(base, planned), 200))
        rng.shuffle(parts)
        numbers = [len(p.value) if isinstance(p.slot.type, SeqType) else p.value for p in parts if not p.slot.depth]
        marks = [number for number in numbers if isinstance(number, int)]
        damages = [
            ((part.slot, kind), part, value)
            for part in {part.slot: part for part in parts}.values()
            for kind, value in enumerate(_damaged(part, marks, rng))
            if value is not None
        ]
        # Each kind of damage to each part comes once before any comes twice.
        if all(key in tried for key, _, _ in damages):
            tried.clear()
        before = len(seen)
        for key, part, value in rng.sample(damages, len(damages)):
            if key not in tried and len(seen) < before + 4:
                tried.add(key)
                if (broken := part.put(value)) not in seen and planned.holds(broken) is False:
                    seen.add(broken)
                    yield broken
        misses = 0 if len(seen) > before else misses + 1
        if misses > _PATIENCE:
            return


def _damaged(part: Part, marks: Sequence[int], rng: Random) -> list[Value | None]:
    """Replacements for a part, with None for a kind that does not apply. `marks` are what may bound it."""
    value, slot, _ = part
    if isinstance(slot.type, BoolType):
        return [not value]
    if isinstance(slot.type, IntType):
        low, high = slot.interval(slot.plan.bounds)
        numbers = [low - 1, high + 1, slot.type.min, slot.type.max, value - 1, value + 1, 0, -1]
        numbers += [mark + step for mark in marks for step in (0, 1)]
        return [number if slot.type.min <= number <= slot.type.max else None for number in numbers]
    if slot.element_type is None:
        return []
    items = preorder(value) if slot.linked else value
    low, high = slot.interval(slot.plan.bounds)
    lengths = (0, low - 1, high + 1, len(items) - 1, len(items) + 1)
    changed = [tuple(islice(cycle(items), length)) if 0 <= length <= _LONGEST else None for length in lengths]
    changed += [items[::-1], (*items[:-1], *items[:1])]
    if slot.linked:
        return [None if each is None else link(each, slot.linked, Style(rng)) for each in changed]
    return changed if getattr(slot.type, "length", None) is None else changed[len(lengths) :]
