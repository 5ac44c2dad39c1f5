"""Refuters for the claims that one run and the spec language do not decide: those about two calls, and raw Lean."""

from collections.abc import Sequence

from aegis.core.inputs.parts import size
from aegis.core.records import Claim, Pair
from aegis.core.spec.evaluate import evaluator
from aegis.core.spec.second_call import second_calls, variables
from aegis.labels.refute.runs import Run, Runs
from aegis.labels.refute.search import Counterexample
from aegis.lean.pool import Lean
from aegis.lean.postconditions import raw_truths


class BatchRefuter:
    """Takes the cheapest counterexample that it meets, and does not shrink it."""

    def __init__(self, claim: Claim, runs: Runs, pair: Pair, lean: Lean) -> None:
        self.claim, self.runs, self.tried = claim, runs, 0
        self._pair, self._lean = pair, lean

    def among(self, runs: Sequence[Run]) -> Counterexample | None:
        self.tried += len(runs)
        if not (broken := self._of_raw(self.claim.raw, runs) if self.claim.raw else self._of_two_calls(runs)):
            return None
        return Counterexample(min(broken, key=lambda run: run.steps + size(run.arguments)[0]), len(broken), self.tried)

    def _of_raw(self, raw: str, runs: Sequence[Run]) -> list[Run]:
        truths = raw_truths(raw, [run[:2] for run in runs], self._pair, self._lean)
        return [run for run, truth in zip(runs, truths, strict=True) if truth is False]

    def _of_two_calls(self, runs: Sequence[Run]) -> list[Run]:
        """A counterexample's arguments end with the second call's changed one."""
        signature = self.runs.signature
        find, post = second_calls(self.claim, signature), evaluator(self.claim.post, variables(self.claim, signature))
        calls = [(run, call) for run in runs if run.result is not None for call in find(run.arguments, run.result)]
        seconds = {run.arguments: run for run in self.runs.run(call.arguments for _, call in calls)}
        broken = {
            first.arguments: Run((*first.arguments, call.other), first.result, first.steps + second.steps)
            for first, call in calls
            if (second := seconds.get(call.arguments))
            and (second.result is None or post(*first.arguments, first.result, call.other, second.result) is False)
        }
        return list(broken.values())
