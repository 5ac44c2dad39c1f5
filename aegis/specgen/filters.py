"""The checks that a claim must pass to be frozen: one ordered table, the cheap ones first."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from aegis.core.base import Record, digest
from aegis.core.drops import Drop, Reason
from aegis.core.lean_text import lean_value
from aegis.core.records import Category, Claim, Pair, Task
from aegis.core.spec.second_call import quantified
from aegis.core.spec.statement import satisfiable, statement
from aegis.core.spec.syntax import RESULT, Each, Expr, Op, SpecError, free_variables
from aegis.core.task_file import HOLE
from aegis.core.templating import templates
from aegis.core.values import from_wire, to_wire
from aegis.lean.build import environment
from aegis.lean.pool import Lean
from aegis.lean.postconditions import raw_truths
from aegis.lean.protocol import Budget
from aegis.specgen.observations import Case, Observer, truths
from aegis.specgen.strength import Wrong, strength

_MIN_DOMAIN = 8
_REPEATS = re.compile(r"\b(loop|partial_fixpoint)\b")
_SCRIPT_BUDGET = Budget(heartbeats=10_000)


class Draft(Record, frozen=True):
    """A claim that has passed the filters which need no Lean."""

    claim: Claim
    strength: float | None
    witness: str
    """In wire form, values that should satisfy the claim's hypotheses."""


def _text(claim: Claim, pair: Pair) -> str:
    return statement(claim.pre, claim.post, pair.program.signature, pair.translation.entry, claim.second, claim.raw)


@dataclass
class OnRuns:
    """Filters claims by one program's runs. `pair` is the original's, since a mutant has no translation yet."""

    observer: Observer
    wrong: Wrong
    pair: Pair
    lean: Lean
    _kept: set[object] = field(default_factory=set)
    _verdicts: dict[Claim, list[bool | None]] = field(default_factory=dict)

    def draft(self, claim: Claim) -> Draft | Drop:
        try:
            text = _text(claim, self.pair)
        except SpecError as error:
            return Drop(Reason.ILL_FORMED_STATEMENT, str(error))
        if drop := _first_objection(self, claim, text):
            return drop
        signature, simplest = quantified(claim, self.pair.program.signature), self.observer.cases(claim)[0]
        witness = to_wire((*simplest.arguments, *simplest.second[:1]), signature.inputs, signature)
        return Draft(claim, strength(self._truths(claim, self.wrong.plausible(claim))), witness)

    def keep(self, claim: Claim) -> None:
        self._kept.add(self._behaviour(claim))

    def on_runs(self, claim: Claim) -> list[bool | None]:
        if claim not in self._verdicts:
            self._verdicts[claim] = self._truths(claim, self.observer.cases(claim))
        return self._verdicts[claim]

    def ignores_result(self, claim: Claim) -> str | None:
        is_about_it = claim.category is Category.TOTALITY or claim.raw or RESULT in free_variables(claim.post)
        return None if is_about_it else "the postcondition does not mention the result"

    def too_narrow(self, claim: Claim) -> str | None:
        known = [truth for truth in self.on_runs(claim) if truth is not None]
        return f"it could be tested on fewer than {_MIN_DOMAIN} inputs" if len(known) < _MIN_DOMAIN else None

    def never_fires(self, claim: Claim) -> str | None:
        returned = [case for case in self.observer.cases(claim) if case.result is not None]
        if all(any(self._truths(replace(claim, post=fires), returned)) for fires in _firings(claim.post)):
            return None
        return "no run meets the left side of an implication"

    def holds_for_any_output(self, claim: Claim) -> str | None:
        if claim.category is Category.TOTALITY:
            return None
        # Only where the right output is accepted does a rejection say something about the wrong one.
        accepted = {
            c.arguments for c, true in zip(self.observer.cases(claim), self.on_runs(claim), strict=True) if true
        }
        cases = [case for case in self.wrong.all(claim) if case.arguments in accepted]
        return None if not cases or False in self._truths(claim, cases) else "it accepts every wrong output tried"

    def falls_at_once(self, claim: Claim) -> str | None:
        return "the simplest input breaks it" if self.on_runs(claim)[0] is False else None

    def repeats(self, claim: Claim) -> str | None:
        return "no output tells it from a kept statement" if self._behaviour(claim) in self._kept else None

    def _behaviour(self, claim: Claim) -> object:
        return frozenset(claim.pre), claim.second, *self.on_runs(claim), *self._truths(claim, self.wrong.all(claim))

    def _truths(self, claim: Claim, cases: Sequence[Case]) -> list[bool | None]:
        if claim.raw:
            return raw_truths(claim.raw, [case[:2] for case in cases], self.pair, self.lean)
        return truths(claim, cases, self.pair.program.signature)


@dataclass
class InLean:
    """Filters drafts by their printed Lean, and freezes those that pass."""

    pair: Pair
    lean: Lean
    _witnessed: dict[str, str | None] = field(default_factory=dict)

    def freeze(self, draft: Draft) -> Task | Drop:
        text = _text(draft.claim, self.pair)
        task_id = digest(text, self.pair.translation.lean, environment())[:20]
        task = Task(id=task_id, claim=draft.claim, statement=text, strength=draft.strength)
        return _first_objection(self, draft, text) or task

    def does_not_elaborate(self, draft: Draft) -> str | None:
        errors = self.lean.elaborate(context=[self.pair.translation.lean, _text(draft.claim, self.pair)]).errors
        return errors[0].text if errors else None

    def lacks_witness(self, draft: Draft) -> str | None:
        claim, signature = draft.claim, quantified(draft.claim, self.pair.program.signature)
        if (text := satisfiable(claim.pre, self.pair.program.signature, claim.second)) not in self._witnessed:
            witness = zip(from_wire(draft.witness, signature.inputs, signature), signature.parameters, strict=True)
            proof = _proof("witness", values=[lean_value(value, p.type, signature) for value, p in witness])
            judgement = self.lean.judge(f"{self.pair.translation.lean}\n{text}\n\n{HOLE}", proof)
            self._witnessed[text] = None if judgement.verdict == "proved" else judgement.reason
        return self._witnessed[text]

    def needs_no_work(self, draft: Draft) -> str | None:
        """Without an invariant no script gets through a loop or a recursion, so only other programs are tried."""
        program = self.pair.translation
        if _REPEATS.search(program.lean):
            return None
        task_file = f"{program.lean}\n{_text(draft.claim, self.pair)}\n\n{HOLE}"
        judgement = self.lean.judge(task_file, _proof("generic", entry=program.entry), _SCRIPT_BUDGET)
        return "stepping through the program closes it" if judgement.verdict == "proved" else None


FILTERS: tuple[tuple[Reason, type, Callable[[Any, Any], str | None]], ...] = (
    (Reason.IGNORES_RESULT, OnRuns, OnRuns.ignores_result),
    (Reason.NARROW_PRECONDITION, OnRuns, OnRuns.too_narrow),
    (Reason.IDLE_IMPLICATION, OnRuns, OnRuns.never_fires),
    (Reason.TRIVIAL_STATEMENT, OnRuns, OnRuns.holds_for_any_output),
    (Reason.TRIVIALLY_FALSE, OnRuns, OnRuns.falls_at_once),
    (Reason.DUPLICATE_STATEMENT, OnRuns, OnRuns.repeats),
    (Reason.ILL_FORMED_STATEMENT, InLean, InLean.does_not_elaborate),
    (Reason.NO_WITNESS, InLean, InLean.lacks_witness),
    (Reason.GENERIC_PROOF, InLean, InLean.needs_no_work),
)


def _first_objection(filters: OnRuns | InLean, item: Claim | Draft, text: str) -> Drop | None:
    for reason, kind, objection in FILTERS:
        if isinstance(filters, kind) and (detail := objection(filters, item)):
            return Drop(reason, f"{detail}:\n{text}")
    return None


def _firings(expr: Expr) -> Iterator[Expr]:
    """For each implication in `expr`, a claim that it fires."""
    if isinstance(expr, Op):
        if expr.name == "implies":
            yield expr.args[0]
        for arg in expr.args:
            yield from _firings(arg)
    elif isinstance(expr, Each):
        yield from (Each("any", expr.variable, expr.domain, fires) for fires in _firings(expr.body))


def _proof(name: str, **values: object) -> str:
    return templates("aegis.specgen", "templates").get_template(f"{name}.lean.jinja").render(values)
