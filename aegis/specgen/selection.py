"""Takes twins category by category, from the proposals that pass the filters."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from random import Random

from aegis.core.drops import Drop
from aegis.core.records import Category, Claim, Task
from aegis.specgen.filters import Draft, InLean, OnRuns
from aegis.specgen.proposal import Proposal
from aegis.specgen.twins import Candidate, Matcher

_ALL_TURNS = (*Category, *Category, *Category, *[c for c in Category if c is not Category.FUNCTIONAL] * 5)
MAX_TWINS = 16
_FILLED_TO = 14
_FEW_TURNS = (
    *(Category.FUNCTIONAL, Category.TOTALITY, Category.STRUCTURE, Category.SHAPE, Category.BOUNDS),
    *(Category.RELATIONAL, Category.BOUNDS, Category.SHAPE, Category.BOUNDS),
)
_LONE_TOTALITY = 0.4
"""Under a limit, the share of programs whose plain totality is frozen without a twin. More would mark it as true."""
_MAX_BROKEN_SHARE = 0.5
"""A claim that more runs break is too plainly false. A near miss of a specification is not: it must be read."""


class Selection:
    """`filters` has the original's at False, and a mutant's at True. A claim about the mutant stays a draft."""

    def __init__(self, filters: Mapping[bool, OnRuns], in_lean: InLean, rng: Random) -> None:
        self._filters, self._in_lean, self._rng = filters, in_lean, rng
        self._passed: dict[tuple[bool, Claim], Task | Draft] = {}
        self.results: list[Task | Draft | Drop] = []

    def select(self, proposals: Iterable[Proposal], limit: int | None) -> None:
        """Up to `limit` twins, and essential proposals that have no twin."""
        waiting: dict[Category, list[Proposal]] = {}
        for proposal in proposals:
            waiting.setdefault(proposal.claim.category, []).append(proposal)
        matcher, left = Matcher([]), limit or MAX_TWINS
        for category in _FEW_TURNS if limit else _ALL_TURNS:
            if left:
                new = (candidate for proposal in waiting.pop(category, []) for candidate in self._candidates(proposal))
                matcher.candidates += {(c.is_mutant, c.proposal.claim): c for c in new}.values()
                if twins := matcher.take(category, self._passes):
                    left -= 1
                    for twin in twins:
                        self._keep(twin)
        for lone in matcher.candidates:
            is_spare = limit and lone.proposal.claim.category is Category.TOTALITY and lone.noise > _LONE_TOTALITY
            if lone.proposal.is_essential and not (is_spare or lone.is_mutant) and self._passes(lone):
                self._keep(lone)
        if limit is None:
            self._fill([lone for lone in matcher.candidates if not (lone.is_mutant or lone.proposal.is_essential)])

    def _fill(self, left: list[Candidate]) -> None:
        """Adds the solution's best claims that found no twin, broken and unbroken by turns."""
        left.sort(key=lambda lone: lone.proposal.rank + 3 * lone.broken + lone.noise)
        passing = [filter(self._passes, [lone for lone in left if bool(lone.broken) == kind]) for kind in (False, True)]
        missing = _FILLED_TO - sum(isinstance(result, Task) for result in self.results)
        for lones in islice(zip(*passing, strict=False), max(missing + 1, 0) // 2):
            for lone in lones:
                self._keep(lone)

    def _candidates(self, proposal: Proposal) -> Iterator[Candidate]:
        claim = proposal.claim
        for is_mutant, filters in self._filters.items():
            # A mutant that panics breaks every claim, so it is the twin only of those under the usual hypotheses.
            is_usual = claim.second is None and claim.pre == filters.observer.program.precondition
            if is_mutant and not filters.observer.returns and not is_usual:
                continue
            if verdicts := filters.on_runs(claim):
                broken = verdicts.count(False) / len(verdicts)
                is_plain = broken > _MAX_BROKEN_SHARE and claim.category is not Category.FUNCTIONAL
                if not is_plain and (broken or proposal.tight_for in (None, filters.observer)):
                    yield Candidate(proposal, is_mutant, broken, self._rng.random())

    def _passes(self, candidate: Candidate) -> bool:
        claim = candidate.proposal.claim
        found: Task | Draft | Drop = self._filters[candidate.is_mutant].draft(claim)
        if isinstance(found, Draft) and not candidate.is_mutant:
            found = self._passed.get((False, claim)) or self._in_lean.freeze(found)
        if isinstance(found, Drop):
            self.results.append(found)
        else:
            self._passed[candidate.is_mutant, claim] = found
        return not isinstance(found, Drop)

    def _keep(self, candidate: Candidate) -> None:
        self._filters[candidate.is_mutant].keep(candidate.proposal.claim)
        self.results.append(self._passed[candidate.is_mutant, candidate.proposal.claim])
