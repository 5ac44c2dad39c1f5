"""The functions that compiled spec expressions call."""

from collections.abc import Sequence
from itertools import pairwise

from aegis.core.linked import preorder, split
from aegis.core.values import Value, Variant

MAX_EXPONENT = 256
"""Lean does not evaluate a higher power."""

MAX_SIZE = 20_000
"""In bits or elements."""

MAX_SUBSEQUENCES_OF = 10
"""A longer sequence has too many subsequences to list on every test input."""


class Undefined(Exception):
    """The value depends on a case that Lean gives a filler value, or costs too much to compute."""


def at(items: Sequence[Value], index: int) -> Value:
    if not 0 <= index < len(items):
        raise Undefined
    return items[index]


def mod(a: int, b: int) -> int:
    if b == 0:
        raise Undefined
    return a % abs(b)


def div(a: int, b: int) -> int:
    return (a - mod(a, b)) // b


def power(base: int, exponent: int) -> int:
    if not 0 <= exponent <= MAX_EXPONENT:
        raise Undefined
    return int(modest(base) ** exponent)


def modest(value: Value) -> Value:
    """A fold or a tower of powers can double a value's size at each step."""
    if (value.bit_length() if isinstance(value, int) else len(value)) > MAX_SIZE:
        raise Undefined
    return value


def natural(number: int) -> int:
    if number < 0:
        raise Undefined
    return number


def non_empty(items: Sequence[Value]) -> Sequence[Value]:
    if not items:
        raise Undefined
    return items


def is_sorted(items: Sequence[int]) -> bool:
    return all(a <= b for a, b in pairwise(items))


def is_increasing(items: Sequence[int]) -> bool:
    return all(a < b for a, b in pairwise(items))


def is_subsequence(part: Sequence[Value], whole: Sequence[Value]) -> bool:
    rest = iter(whole)
    return all(item in rest for item in part)


def subsequences(items: Sequence[Value]) -> tuple[tuple[Value, ...], ...]:
    if len(items) > MAX_SUBSEQUENCES_OF:
        raise Undefined
    found: tuple[tuple[Value, ...], ...] = ((),)
    for item in reversed(items):
        found += tuple([(item, *rest) for rest in found])
    return found


def inorder(value: Variant) -> tuple[int, ...]:
    node = split(value)
    if node is None:
        return ()
    *left, right = map(inorder, node[1])
    return (*(left[0] if left else ()), node[0], *right)


def height(value: Variant) -> int:
    node = split(value)
    return max(map(height, node[1])) + 1 if node else 0


def subtrees(value: Variant) -> tuple[tuple[int, ...], ...]:
    node = split(value)
    return (preorder(value), *(part for child in node[1] for part in subtrees(child))) if node else ()


def paths(value: Variant) -> tuple[tuple[int, ...], ...]:
    node = split(value)
    return ((node[0],), *((node[0], *path) for child in node[1] for path in paths(child))) if node else ()
