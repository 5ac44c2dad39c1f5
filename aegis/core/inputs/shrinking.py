"""Makes a counterexample smaller while it stays within its precondition."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from aegis.core.inputs.parts import Part, size, walk
from aegis.core.inputs.slots import Plan, plan
from aegis.core.linked import split
from aegis.core.spec.syntax import Expr
from aegis.core.types import U8, BoolType, IntType, OptionType, SeqType, Signature
from aegis.core.values import NONE, Input, Value


def smaller(whole: Input, signature: Signature, precondition: Sequence[Expr], limit: int = 200) -> list[Input]:
    """Up to `limit` inputs like `whole` that are smaller and satisfy the precondition, the smallest first."""
    planned, bound = plan(signature, tuple(precondition)), size(whole)
    sizes: dict[Input, tuple[int, int]] = {}
    for candidate in islice(_candidates(whole, planned), 20 * limit):
        if candidate not in sizes and planned.holds(candidate) and (measure := size(candidate)) < bound:
            sizes[candidate] = measure
            if len(sizes) == limit:
                break
    return sorted(sizes, key=sizes.__getitem__)


def shrink(
    whole: Input,
    signature: Signature,
    precondition: Sequence[Expr],
    failing: Callable[[list[Input]], Sequence[bool]],
    rounds: int = 40,
) -> Input:
    """The smallest input found that still fails. `failing` gets one batch a round, and says which of it fail."""
    for _ in range(rounds):
        batch = smaller(whole, signature, precondition)
        verdicts = failing(batch) if batch else []
        if not any(verdicts):
            break
        whole = batch[list(verdicts).index(True)]
    return whole


def _cuts(length: int) -> Iterator[tuple[int, int]]:
    """Stretches to delete: everything, halves, quarters, and so on down to single elements."""
    width = length
    while width:
        yield from ((start, min(start + width, length)) for start in range(0, length, width))
        width //= 2


def _candidates(whole: Input, planned: Plan) -> Iterator[Input]:
    yield from _together(whole, planned)
    for part in walk(whole, planned):
        yield from map(part.put, _simpler(part))


def _together(whole: Input, planned: Plan) -> Iterator[Input]:
    """Changes to several parts at once, for lengths and integers that are tied to each other."""
    types = [slot.type for slot in planned.slots]
    sequences = [i for i, type_ in enumerate(types) if isinstance(type_, SeqType) and type_.length is None]
    grids = [i for i in sequences if isinstance(row := planned.slots[i].element.type, SeqType) and row.length is None]
    integers = [i for i, type_ in enumerate(types) if isinstance(type_, IntType)]
    longest = max([len(whole[i]) for i in sequences] + [len(row) for i in grids for row in whole[i]], default=0)
    for start, end in islice(_cuts(longest), 32):
        rows = {i: whole[i][:start] + whole[i][end:] for i in sequences}
        columns = {i: tuple(row[:start] + row[end:] for row in whole[i]) for i in grids}
        both = rows | {i: columns[i][:start] + columns[i][end:] for i in grids}
        for changes in (rows, columns, both) if grids else (rows,):
            yield _with(whole, changes)
            for i in integers:
                yield _with(whole, changes | {i: max(whole[i] - (end - start), 0)})
    for scale in (_halve, _decrement):
        yield _with(whole, {i: scale(whole[i]) for i in integers})
        lists = [i for i in sequences if isinstance(of := planned.slots[i].element.type, IntType) and of != U8]
        yield _with(whole, {i: scale(whole[i]) for i in integers} | {i: tuple(map(scale, whole[i])) for i in lists})


def _halve(number: int) -> int:
    return (number + 1) // 2 if number > 0 else number // 2


def _decrement(number: int) -> int:
    return number - (number > 0) + (number < 0)


def _with(whole: Input, changes: dict[int, Value]) -> Input:
    return tuple(changes.get(index, value) for index, value in enumerate(whole))


def _simpler(part: Part) -> Iterator[Value]:
    value, slot, _ = part
    if isinstance(slot.type, BoolType):
        yield False
    elif isinstance(slot.type, IntType):
        low, high = slot.interval(slot.plan.bounds)
        target = min(max(ord("a") if slot.type == U8 and value >= ord("a") else 0, low), high)
        yield from (slot.alphabet or ())[:2]
        gap, sign = abs(value - target), 1 if value > target else -1
        shifts = range(0, gap.bit_length(), gap.bit_length() // 8 + 1)
        for remaining in (0, 1, 2, *(gap >> shift for shift in shifts), *(gap - (gap >> s) for s in shifts), gap - 1):
            if 0 <= remaining < gap:
                yield target + sign * remaining
    elif slot.linked and (node := split(value)):
        yield from (slot.linked.empty, *node[1])
    elif isinstance(slot.type, SeqType) and slot.type.length is None:
        yield from (value[:start] + value[end:] for start, end in _cuts(len(value)))
    elif isinstance(slot.type, OptionType):
        yield NONE
