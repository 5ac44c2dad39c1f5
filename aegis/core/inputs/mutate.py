"""Makes an input from a known one by a small change, which tends to keep formats that no conjunct describes."""

from random import Random

from aegis.core.inputs.parts import Part, arguments, child, count
from aegis.core.inputs.slots import Plan
from aegis.core.linked import split
from aegis.core.types import U8, BoolType, IntType, SeqType
from aegis.core.values import Input, Value

_CLASSES = (b"abcdefghijklmnopqrstuvwxyz", b"ABCDEFGHIJKLMNOPQRSTUVWXYZ", b"0123456789")


def mutate(whole: Input, other: Input, plan: Plan, rng: Random) -> Input:
    """`whole`, with one part changed or taken from `other`. It may break the precondition."""
    if not whole:
        return whole
    position = rng.randrange(len(whole))
    part = arguments(whole, plan)[position]
    if len(whole) > 1 and rng.random() < 0.1:
        return part.put(other[position])
    while (children := count(part)) and (not _is_resizable(part) or rng.random() < 0.55):
        part = child(part, rng.randrange(children))
    return part.put(_changed(part, rng))


def _is_resizable(part: Part) -> bool:
    return part.slot.element_type is not None


def _changed(part: Part, rng: Random) -> Value:
    value, slot, _ = part
    if isinstance(slot.type, BoolType):
        return not value
    if isinstance(slot.type, IntType):
        if slot.alphabet:
            return rng.choice(slot.alphabet)
        if slot.type == U8 and value >= 32:
            return rng.choice(next((letters for letters in _CLASSES if value in letters), [value]))
        low, high = slot.interval(slot.plan.bounds)
        nearby = rng.randint(min(2 * value, 0), max(2 * value, 9))
        changed = rng.choice((value + 1, value - 1 if value else 2, nearby, nearby))
        return min(max(changed, low, slot.type.min), high, slot.type.max)
    if linked := slot.linked:
        node = split(value)
        if node is None:
            return linked.node(rng.randint(0, 9), [value] * linked.links)
        below = rng.sample([value, linked.empty], 2) if linked.links == 2 else [value]
        return rng.choice((rng.choice(node[1]), linked.node(node[0], node[1][::-1]), linked.node(node[0], below)))
    if isinstance(slot.type, SeqType) and value:
        return _resequenced(value, slot.interval(slot.plan.bounds), slot.depth, rng)
    return value


def _resequenced(items: tuple[Value, ...], lengths: tuple[int, int], depth: int, rng: Random) -> tuple[Value, ...]:
    i, j = rng.randrange(len(items)), rng.randrange(len(items))
    start, end = min(i, j), max(i, j) + 1
    changed = list(items)
    # Rows of numbers are mostly records or rows of a grid, and keep their length.
    match rng.randrange(3 if lengths[0] == lengths[1] or (depth and rng.random() < 0.8) else 7):
        case 0:
            changed[i], changed[j] = changed[j], changed[i]
        case 1:
            changed[i] = changed[j]
        case 2:
            changed[start:end] = items[start:end][::-1]
        case 3:
            del changed[i]
        case 4:
            changed = changed[start:end]
        case 5:
            changed.insert(i, items[j])
        case _:
            changed[end:end] = items[start:end]
    return tuple(changed)
