"""Finds an input that breaks a claim, and makes it small."""

from collections.abc import Sequence
from typing import NamedTuple

from aegis.core.inputs import shrink
from aegis.core.inputs.parts import size
from aegis.core.records import Claim
from aegis.core.spec.evaluate import evaluator
from aegis.core.spec.syntax import RESULT
from aegis.core.values import Input
from aegis.labels.refute.runs import Run, Runs

_SHORT_RUN = 60
"""A run of at most this many steps costs the kernel no more than starting does."""


class Counterexample(NamedTuple):
    run: Run
    broken: int
    tried: int
    """Of this many runs, `broken` broke the claim."""


class Refuter:
    def __init__(self, claim: Claim, runs: Runs) -> None:
        self.claim, self.runs, self.tried = claim, runs, 0
        self._post = evaluator(claim.post, [*(parameter.name for parameter in runs.signature.parameters), RESULT])

    def breaks(self, run: Run) -> bool:
        return run.result is None or self._post(*run.arguments, run.result) is False

    def among(self, runs: Sequence[Run]) -> Counterexample | None:
        self.tried += len(runs)
        if not (broken := list(filter(self.breaks, runs))):
            return None
        best = min(broken, key=lambda run: (run.steps // _SHORT_RUN, size(run.arguments)))
        return Counterexample(self._shrunk(best), len(broken), self.tried)

    def _shrunk(self, run: Run) -> Run:
        limit = max(run.steps, _SHORT_RUN)

        def failing(batch: list[Input]) -> list[bool]:
            bad = {found.arguments for found in self.runs.run(batch) if found.steps <= limit and self.breaks(found)}
            return [arguments in bad for arguments in batch]

        # Past a few parts, shrinking pays for itself in the kernel. Below, it would only tidy the numbers.
        is_small = run.steps <= _SHORT_RUN and size(run.arguments)[0] <= 12
        smallest = shrink(run.arguments, self.runs.signature, self.claim.pre, failing, rounds=0 if is_small else 12)
        return self.runs.run([smallest])[0]
