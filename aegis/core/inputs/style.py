"""Chooses lengths and integers among those allowed. One style rules a whole input, so that its parts go together."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")

_SIZES = (2, 3, 4, 4, 6, 6, 6, 8, 8, 8, 12, 12, 16, 24)
_WHOLE = 1 << 128

# How far integers reach from zero; 0 stands for the input's size, which makes them usable as indices.
_REACHES = (1, 2, 3, 0, 0, 0, 0, 0, 5, 10, 10, 10, 20, 30, 100, 100, 1000, 100_000, _WHOLE, _WHOLE)

_LOWERCASE = bytes(range(ord("a"), ord("z") + 1))
_TEXTS = (
    *[_LOWERCASE] * 5,
    b"0123456789",
    b"ab ABcdeCDE1",
    bytes(range(32, 127)),
)


class Style:
    """Mostly short sequences of small integers."""

    def __init__(self, rng: Random, stretch: int = 1) -> None:
        """`stretch` widens the choice of integers, for when the small inputs are used up."""
        self.rng = rng
        self.random = rng.random
        self.size: int = self.pick(_SIZES)
        self.reach: int = (self.pick(_REACHES) or self.size - 1) * stretch
        self.negative = self.random() < 0.4
        self.ragged = self.random() < 0.3
        """Whether lengths that nothing ties together may differ."""
        self.usual = self.size - self.below(self.size // 2 + 1)
        self.text: bytes = self.pick(_TEXTS)
        self.shift = self.random() if self.random() < 0.4 else 0.0

    def below(self, count: int) -> int:
        return int(self.random() * count) if count < 1 << 40 else self.rng.randrange(count)

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self.random() * len(items))]

    def length(self, low: int, high: int, depth: int) -> int:
        size = self.size if depth < 2 else min(self.size, 4)
        if not self.ragged and depth < 2 and low <= self.usual <= high and self.usual <= 12:
            return self.usual
        top = min(high, max(size if depth == 0 else min(size, 8), low + size // 2))
        if low == 0 < top and self.random() < 0.9:
            low = 1
        return low + self.below(top - low + 1)

    def window(self, low: int, high: int, bounded: bool, at_least: int = 1) -> tuple[int, int]:
        """A part of `low..high`, near zero, that has `at_least` integers if it can."""
        reach = max(self.reach if bounded else min(self.reach, 100_000), at_least - 1)
        if high < 0:
            return max(low, high - reach), high
        if low < 0 and self.negative and (bounded or self.ragged):
            return max(low, -reach), min(high, reach)
        start = max(low, min(0, high - reach))
        return start, min(high, start + reach)

    def integers(self, low: int, high: int, bounded: bool, count: int) -> list[int]:
        low, high = self.window(low, high, bounded)
        width, random = high - low + 1, self.random
        if width >= 1 << 40:
            return [self.rng.randint(low, high) for _ in range(count)]
        return [low + int(random() * width) for _ in range(count)]

    def letters(self, alphabet: Sequence[int], count: int) -> list[int]:
        width, random = min(len(alphabet), self.reach + 1), self.random
        start = int(self.shift * (len(alphabet) - width + 1))
        return [alphabet[start + int(random() * width)] for _ in range(count)]


class EdgeStyle(Style):
    """The ends of each range."""

    def __init__(self, rng: Random, longest: int, lengths: str, values: str) -> None:
        """`lengths` and `values` are each "low", "high" or "either"."""
        super().__init__(rng)
        self.size, self.reach, self.negative, self.ragged = longest, _WHOLE, True, True
        self._lengths, self._values = lengths, values

    def _end(self, low: int, high: int, which: str) -> int:
        if which != "either":
            return low if which == "low" else high
        return self.pick((low, low, high, high, min(low + 1, high), max(high - 1, low)))

    def length(self, low: int, high: int, depth: int) -> int:
        return self._end(low, min(high, max(low, self.size >> 2 * depth)), self._lengths)

    def window(self, low: int, high: int, bounded: bool, at_least: int = 1) -> tuple[int, int]:
        if self._end(0, 1, self._values):
            return max(low, high - at_least + 1), high
        return low, min(high, low + at_least - 1)

    def integers(self, low: int, high: int, bounded: bool, count: int) -> list[int]:
        return [self._end(low, high, self._values) for _ in range(count)]

    def letters(self, alphabet: Sequence[int], count: int) -> list[int]:
        return [alphabet[at] for at in self.integers(0, len(alphabet) - 1, True, count)]
