"""Chooses which labelled tasks a build with `--n` exports.

Programs are offered in a fixed order and no choice is taken back, so a larger `--n` extends a smaller one.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from aegis.core.records import Category, Label, Task

Labelled = tuple[Task, Label]

STATEMENTS_PER_PROGRAM = 6
"""How many statements of a program are frozen and tried, when there is no need for all of them."""

_TASKS_PER_PROGRAM = 5
_MAX_SHARE = 0.55
"""Of a category's tasks, the share that one label may have, beyond a slack of two."""


class Balance:
    """Keeps the labels even in each category and each program, so that neither gives a label away."""

    def __init__(self) -> None:
        self._counts: Counter[tuple[Category, str]] = Counter()

    def choose(self, labelled: Sequence[Labelled]) -> list[Labelled]:
        by_id = sorted(labelled, key=lambda item: item[0].id)
        proved, refuted = ([item for item in by_id if item[1].verdict == v] for v in ("proved", "refuted"))
        chosen: list[Labelled] = []
        for item in (item for pair in zip_longest(proved, refuted) for item in pair if item):
            category, verdict = item[0].claim.category, item[1].verdict
            same = self._counts[category, verdict]
            total = self._counts[category, "proved"] + self._counts[category, "refuted"]
            lead = sum(1 if label.verdict == verdict else -1 for _, label in chosen)
            if len(chosen) < _TASKS_PER_PROGRAM and lead < 2 and same < _MAX_SHARE * total + 2:
                chosen.append(item)
                self._counts[category, verdict] += 1
        return chosen
