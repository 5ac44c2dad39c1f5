"""Matches each claim that no run broke with one that looks like it and that some run did break.

The best twins are one statement about two programs, a solution and its mutant. Next come two claims of one form.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from aegis.core.records import Category
from aegis.specgen.proposal import Proposal

_MAX_COST = 4.5
"""Claims that differ more than this would teach a reader which is which."""


class Candidate(NamedTuple):
    proposal: Proposal
    is_mutant: bool
    broken: float
    """The share of runs that break it."""
    noise: float
    """So that programs of one kind do not all get the same claims."""


@dataclass
class Matcher:
    candidates: list[Candidate]
    _lead: Counter[bool] = field(default_factory=Counter)
    """For the original and the mutant, how many more unbroken claims than broken ones it has."""
    _forms: Counter[str] = field(default_factory=Counter)

    def take(self, category: Category, passes: Callable[[Candidate], bool]) -> tuple[Candidate, Candidate] | None:
        """The best twins left, the unbroken one first. Candidates that do not pass are forgotten."""
        left = [candidate for candidate in self.candidates if candidate.proposal.claim.category is category]
        pairs = product((c for c in left if not c.broken), (c for c in left if c.broken))
        failed: set[int] = set()
        for twins in sorted((pair for pair in pairs if _unlikeness(*pair) <= _MAX_COST), key=self._cost):
            if any(id(twin) in failed for twin in twins):
                continue
            if not (failing := next((twin for twin in reversed(twins) if not passes(twin)), None)):
                self._forget(failed | set(map(id, twins)))
                self._lead[twins[0].is_mutant] += 1
                self._lead[twins[1].is_mutant] -= 1
                self._forms.update(twin.proposal.form for twin in twins)
                return twins
            failed.add(id(failing))
        self._forget(failed)
        return None

    def _forget(self, ids: Iterable[int]) -> None:
        self.candidates = [candidate for candidate in self.candidates if id(candidate) not in ids]

    def _cost(self, twins: tuple[Candidate, Candidate]) -> float:
        unbroken, broken = twins
        lead = self._lead[True] + unbroken.is_mutant - broken.is_mutant
        each = sum(twin.proposal.rank + twin.noise + self._forms[twin.proposal.form] / 2 for twin in twins)
        return _unlikeness(unbroken, broken) + each / 2 + 3 * broken.broken + abs(lead) / 3


def _unlikeness(unbroken: Candidate, broken: Candidate) -> float:
    true, false = unbroken.proposal, broken.proposal
    if true.claim == false.claim:
        return 0
    return 1.5 + 2 * (true.form != false.form) + 3 * max(false.oddness - true.oddness, 0)
