"""The checks that a claim must pass to be frozen: one ordered table, the cheap ones first."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from aegis.core.drops import Drop, Reason
from aegis.core.inputs import whole_domain
from aegis.core.lean_text import lean_value
from aegis.core.records import Category, Claim, Pair
from aegis.core.spec.statement import satisfiable, statement
from aegis.core.spec.syntax import Expr
from aegis.core.task_file import HOLE
from aegis.lean.pool import Lean
from aegis.specgen.observations import Observation, Observer
from aegis.specgen.wrong_outputs import far, near

_MIN_DOMAIN = 8
_SAMPLED_RUNS = 48
_EDITS_PER_RUN = 5


@dataclass
class Filters:
    """Filters the claims about one program, remembering those that it let through."""

    pair: Pair
    observer: Observer
    lean: Lean
    _kept: set[object] = field(default_factory=set)
    _witnessed: dict[tuple[Expr, ...], str | None] = field(default_factory=dict)

    def check(self, claim: Claim) -> Drop | None:
        for reason, objection in FILTERS:
            if detail := objection(self, claim):
                return Drop(reason, f"{detail}:\n{self.text(claim)}")
        self._kept.add(self._behaviour(claim))
        return None

    def text(self, claim: Claim) -> str:
        return statement(claim.pre, claim.post, self.pair.program.signature, self.pair.translation.entry)

    def strength(self, claim: Claim) -> float | None:
        truths = self.observer.truths(claim, self._near_misses)
        return round(truths.count(False) / len(truths), 3) if truths else None

    def too_narrow(self, claim: Claim) -> str | None:
        if len(self.observer.under(claim.pre)) >= _MIN_DOMAIN:
            return None
        domain = whole_domain(self.pair.program.signature, claim.pre)
        what = "inputs were found that end" if domain is None else "inputs satisfy the precondition"
        return f"fewer than {_MIN_DOMAIN} {what}"

    def holds_for_any_output(self, claim: Claim) -> str | None:
        if claim.category is Category.TOTALITY or False in self.observer.truths(claim, self._wrong):
            return None
        return "the postcondition accepts every wrong output tried"

    def falls_at_once(self, claim: Claim) -> str | None:
        return "the simplest input breaks it" if self.observer.truths(claim)[0] is False else None

    def repeats(self, claim: Claim) -> str | None:
        return "no output tells it from a kept statement" if self._behaviour(claim) in self._kept else None

    def lacks_witness(self, claim: Claim) -> str | None:
        if claim.pre not in self._witnessed:
            self._witnessed[claim.pre] = self._witness_fault(claim.pre)
        return self._witnessed[claim.pre]

    def does_not_elaborate(self, claim: Claim) -> str | None:
        errors = self.lean.elaborate(context=[self.pair.translation.lean, self.text(claim)]).errors
        return errors[0].text if errors else None

    def _witness_fault(self, pre: tuple[Expr, ...]) -> str | None:
        """Has the judge accept that the simplest input satisfies the precondition."""
        signature, witness = self.pair.program.signature, self.observer.under(pre)[0].arguments
        values = [lean_value(value, p.type, signature) for value, p in zip(witness, signature.parameters, strict=True)]
        proof = f"theorem solution : Statement := ⟨{', '.join([*values, 'by decide +kernel'])}⟩"
        judgement = self.lean.judge(f"{self.pair.translation.lean}\n{satisfiable(pre, signature)}\n\n{HOLE}", proof)
        return None if judgement.verdict == "proved" else judgement.reason

    def _behaviour(self, claim: Claim) -> object:
        return claim.pre, *self.observer.truths(claim), *self.observer.truths(claim, self._wrong)

    @cached_property
    def _returned(self) -> list[Observation]:
        observations = self.observer.under(self.pair.program.precondition)
        return [observation for observation in observations if observation.result is not None][:_SAMPLED_RUNS]

    @cached_property
    def _near_misses(self) -> list[Observation]:
        signature, rng = self.pair.program.signature, self.observer.rng
        found = []
        for arguments, result in self._returned:
            edits = [edit for edit in dict.fromkeys(near(result, signature.output, signature, rng)) if edit != result]
            found += [Observation(arguments, edit) for edit in rng.sample(edits, min(_EDITS_PER_RUN, len(edits)))]
        return found

    @cached_property
    def _wrong(self) -> list[Observation]:
        signature = self.pair.program.signature
        extremes = [
            Observation(arguments, extreme)
            for arguments, result in self._returned[::6]
            for extreme in far(result, signature.output, signature)
        ]
        return self._near_misses + extremes


FILTERS: tuple[tuple[Reason, Callable[[Filters, Claim], str | None]], ...] = (
    (Reason.NARROW_PRECONDITION, Filters.too_narrow),
    (Reason.TRIVIAL_STATEMENT, Filters.holds_for_any_output),
    (Reason.TRIVIALLY_FALSE, Filters.falls_at_once),
    (Reason.DUPLICATE_STATEMENT, Filters.repeats),
    (Reason.ILL_FORMED_STATEMENT, Filters.does_not_elaborate),
    (Reason.NO_WITNESS, Filters.lacks_witness),
)
