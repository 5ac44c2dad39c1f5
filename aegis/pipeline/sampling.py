"""Chooses which labelled tasks a build with `--n` exports, so that nothing on their surface tells their labels.

Problems are offered in a fixed order and no choice is taken back, so a larger `--n` extends a smaller one.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from aegis.core.records import Label, Pair, Task
from aegis.pipeline.tokens import terms

TWINS_PER_PROBLEM = 5
"""How many twins of a problem are frozen and tried, when there is no need for all of them."""

_MEAN_TASKS = 4.4
"""How many tasks the problems that give any may give on average."""
_MAX_BIAS = 0.6
_PRIOR = 12
"""A term counts as biased only once it has been seen about this often."""


class Labelled(NamedTuple):
    pair: Pair
    is_mutant: bool
    task: Task
    label: Label

    @property
    def sign(self) -> int:
        return 1 if self.label.verdict == "proved" else -1


class Balance:
    """Takes tasks two at a time, one of each label and both of one problem.

    So no problem, and no band of program size, leans to a label. Of the rest of a task's surface it keeps count.
    """

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()
        self._lead: Counter[str] = Counter()
        """For each term and stratum, how many more proved tasks have it than refuted ones."""
        self._difficulties: Counter[tuple[int, str]] = Counter()
        self._tasks = self._problems = 0

    def choose(self, labelled: Sequence[Labelled]) -> list[Labelled]:
        """Of one problem's tasks."""
        left = {item: terms(item.task.statement) for item in sorted(labelled, key=lambda item: item.task.id)}
        chosen: list[Labelled] = []
        while len(chosen) < 6 and self._tasks + 2 <= _MEAN_TASKS * (self._problems + 1):
            couples = product((item for item in left if item.sign > 0), (item for item in left if item.sign < 0))
            costs = {
                (a, b): bias + self._staleness(a) + self._staleness(b)
                for a, b in couples
                if (bias := self._bias(left[a], left[b])) <= _MAX_BIAS and self._keeps_strata_even(a, b)
            }
            if not costs:
                break
            for item in min(costs, key=costs.__getitem__):
                self._count(item, left.pop(item))
                chosen.append(item)
        self._problems += bool(chosen)
        return chosen

    def _bias(self, proved: set[str], refuted: set[str]) -> float:
        """How much better the terms seen so far would tell these two tasks apart than chance."""
        sides = ((1, proved - refuted), (-1, refuted - proved))
        return sum(sign * self._lead[term] / (self._seen[term] + _PRIOR) for sign, own in sides for term in sorted(own))

    def _keeps_strata_even(self, proved: Labelled, refuted: Labelled) -> bool:
        """A category that has only refuted tasks thus gets none: it would give their label away."""
        return all(
            sign * self._lead[stratum] + 1 <= share * self._seen[stratum] + slack
            for sign, own, other in ((1, proved, refuted), (-1, refuted, proved))
            for stratum, share, slack in _strata(own) - _strata(other)
        )

    def _staleness(self, item: Labelled) -> float:
        """Lower for a strong statement, and for a category and a difficulty that are rare so far."""
        category = self._seen[_category(item)] / (self._tasks + 1)
        difficulty = self._difficulties[item.sign, item.label.difficulty] / (self._tasks + 1)
        return 2 * category + difficulty / 2 - (item.task.strength or 0) / 4

    def _count(self, item: Labelled, own: set[str]) -> None:
        self._tasks += 1
        self._difficulties[item.sign, item.label.difficulty] += 1
        for term in own | {stratum for stratum, _, _ in _strata(item)}:
            self._seen[term] += 1
            self._lead[term] += item.sign


def _category(item: Labelled) -> str:
    return f"<{item.task.claim.category}>"


def _strata(item: Labelled) -> set[tuple[str, float, int]]:
    """Each with how far one label may lead in it: by a share of its tasks, and by a slack."""
    return {(_category(item), 0.1, 0), (f"<mutant {item.is_mutant}>", 0.5, 4)}
