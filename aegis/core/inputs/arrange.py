"""Gives a drawn sequence an order or a structure. That exercises programs, and meets conjuncts that no fact reads."""

from collections.abc import Iterable, Sequence
from itertools import islice

from aegis.core.inputs.style import Style
from aegis.core.values import Value


def reordered(items: tuple[Value, ...], style: Style) -> tuple[Value, ...]:
    """Sorted, sorted backwards, sorted and rotated, or sorted up to a point."""
    ordered, cut = tuple(sorted(items)), style.below(len(items))
    others = (ordered[::-1], ordered[cut:] + ordered[:cut], (*sorted(items[:cut]), *items[cut:]))
    return style.pick((ordered, ordered, ordered, *others))


def restructured(rows: tuple[tuple[int, ...], ...], style: Style) -> tuple[Value, ...]:
    """Rows of integers, as a symmetric matrix, as the edges of a tree, sorted throughout, or reordered."""
    widths, choice = {len(row) for row in rows}, style.random()
    if widths == {len(rows)} and choice < 0.5:
        diagonal = style.pick(style.pick(rows))
        indices = range(len(rows))
        return tuple([tuple([diagonal if i == j else rows[min(i, j)][max(i, j)] for j in indices]) for i in indices])
    if widths in ({2}, {3}) and choice < 0.6:
        return _spanning(rows, style)
    if choice < 0.8:
        return refilled(rows, sorted(cell for row in rows for cell in row))
    return reordered(rows, style)


def refilled(rows: Sequence[Sequence[int]], cells: Iterable[int]) -> tuple[tuple[int, ...], ...]:
    """Rows of the same lengths that hold `cells`."""
    rest = iter(cells)
    return tuple([tuple(islice(rest, len(row))) for row in rows])


def _spanning(rows: tuple[tuple[int, ...], ...], style: Style) -> tuple[tuple[int, ...], ...]:
    """The first rows join the nodes from the least that is named into a tree. All values stay within the type."""
    ends = [end for row in rows for end in row[:2]]
    low = min(ends)
    count = len(rows) + 1 if low in (0, 1) and len(rows) < 100 else min(max(ends) - low, len(rows)) + 1
    if style.random() < 0.3:
        count = min(count, max(ends) - low + 1)
    nodes = list(range(low, low + count))
    if style.random() < 0.5:
        style.rng.shuffle(nodes)
    edges = [(nodes[style.below(at)], nodes[at], *rows[at - 1][2:]) for at in range(1, count)]
    return (*edges, *rows[len(edges) :])
