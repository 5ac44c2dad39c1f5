"""The wrong outputs against which a postcondition is measured: those of mutants, and edits of the right one."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from aegis.core.records import Claim
from aegis.specgen.observations import Case, Observer
from aegis.specgen.wrong_outputs import far, near

_SAMPLED_RUNS = 40
_EDITS_PER_RUN = 4
_PER_MUTANT = 12


@dataclass
class Wrong:
    """Wrong means unlike the original program's output, also for a claim about a mutant."""

    original: Observer
    of_mutants: Sequence[Sequence[Case]]
    _found: dict[object, tuple[list[Case], list[Case]]] = field(default_factory=dict)

    def plausible(self, claim: Claim) -> list[Case]:
        return self._cases(claim)[0]

    def all(self, claim: Claim) -> list[Case]:
        """With outputs that are far off too."""
        plausible, extreme = self._cases(claim)
        return plausible + extreme

    def _cases(self, claim: Claim) -> tuple[list[Case], list[Case]]:
        if (key := (claim.pre, claim.second)) not in self._found:
            program, rng = self.original.program, self.original.inputs.rng
            output = program.signature.output, program.signature
            right = [case for case in self.original.cases(claim) if case.result is not None][:_SAMPLED_RUNS]
            plausible = []
            for case in right:
                edits = [edit for edit in dict.fromkeys(near(case.result, *output, rng)) if edit != case.result]
                plausible += [case._replace(result=e) for e in rng.sample(edits, min(_EDITS_PER_RUN, len(edits)))]
            for cases in self.of_mutants if key == (program.precondition, None) else ():
                plausible += [case for case in cases if case.result is not None][:_PER_MUTANT]
            extreme = [case._replace(result=result) for case in right[::6] for result in far(case.result, *output)]
            self._found[key] = plausible, extreme
        return self._found[key]


def strength(truths: Sequence[bool | None]) -> float | None:
    """From a postcondition's verdicts on the plausible wrong outputs."""
    known = len(truths) - truths.count(None)
    return round(truths.count(False) / known, 3) if known else None
