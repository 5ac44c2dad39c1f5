"""One problem's way through the stages."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import msgspec

from aegis.core.drops import Drop, Reason
from aegis.core.records import Claim, Label, Open, Pair, Problem, Program, Task
from aegis.pipeline import stages
from aegis.pipeline.lanes import Fault, Lane, Lanes
from aegis.pipeline.sampling import TWINS_PER_PROBLEM
from aegis.pipeline.settings import Settings, Stage
from aegis.pipeline.steps import run_step
from aegis.pipeline.store import Store
from aegis.problems.sources.load import Entry
from aegis.specgen.filters import Draft
from aegis.specgen.freeze import Frozen, gathered
from aegis.specgen.offers import Offer

if TYPE_CHECKING:  # The SDK is slow to import, and most builds do not need it.
    from aegis.llm.client import Client


@dataclass
class Statements:
    """The frozen statements of one program, and what labelling made of them."""

    pair: Pair
    is_mutant: bool
    frozen: Frozen
    results: list[Label | Open] = field(default_factory=list)


@dataclass
class Journey:
    """How far a problem got, and what came of it."""

    entry: Entry
    stage: Stage | None = None
    """The last stage that it entered; None if it could not be read."""
    drop: Drop | None = None
    fault: str | None = None
    """A bug in aegis that ended the journey. Nothing is stored for it, so a rerun tries again."""
    pair: Pair | None = None
    statements: list[Statements] = field(default_factory=list)
    """Those of its solution, then those of a mutant."""
    lost_mutant: Drop | None = None

    def passed(self, stage: Stage) -> bool:
        order = [None, *Stage]
        ended = self.drop is not None or self.fault is not None
        return order.index(stage) <= order.index(self.stage) - ended


@dataclass(frozen=True)
class Flow:
    settings: Settings
    translator: str
    store: Store
    lanes: Lanes
    client: Client | None

    def run(self, entry: Entry) -> Journey:
        journey = Journey(entry)
        if isinstance(entry.content, Drop):
            journey.drop = entry.content
            return journey
        routes = [self._solve_for_free, *([self._solve_with_model] if self.client else [])]
        try:
            for route in reversed(routes) if self.settings.model_first else routes:
                journey.stage = Stage.SOLVE
                journey.drop = route(entry.content, journey)
                if journey.drop is None:
                    break
            if journey.pair and self.settings.runs(Stage.SPECIFY):
                self._specify_and_label(entry.content, journey.pair, journey)
        except Fault as fault:
            journey.drop, journey.fault = None, str(fault)
        return journey

    def _solve_for_free(self, problem: Problem, journey: Journey) -> Drop | None:
        with self.lanes.take() as lane:
            if problem.rust is not None:
                return self._attempt(problem, problem.rust, "given", journey, lane)
            if problem.reference is None:
                return journey.drop or Drop(Reason.NO_SOLUTION, "it has no solution.rs or reference.py; try --model")
            rust = run_step(self.store, lane, stages.compile_python, problem)
            return rust if isinstance(rust, Drop) else self._attempt(problem, rust, "reference", journey, lane)

    def _solve_with_model(self, problem: Problem, journey: Journey) -> Drop | None:
        from aegis.problems.solver import solve_with_model

        assert self.client is not None
        solved_by = f"model {self.client.settings.name}"

        def check(rust: str) -> Drop | None:
            with self.lanes.take() as lane:  # The lane is free for other problems while the model thinks.
                return self._attempt(problem, rust, solved_by, journey, lane)

        return solve_with_model(problem, self.client, check)

    def _attempt(self, problem: Problem, rust: str, solved_by: str, journey: Journey, lane: Lane) -> Drop | None:
        """Takes one Rust solution as far as a validated pair."""
        journey.stage = Stage.SOLVE
        program = run_step(self.store, lane, stages.solve, problem, rust, solved_by)
        if isinstance(program, Drop):
            return program
        if not self.settings.runs(Stage.TRANSLATE):
            return None
        journey.stage = Stage.TRANSLATE
        translation = run_step(self.store, lane, stages.translate, rust, problem.entry, self.translator)
        if isinstance(translation, Drop):
            return translation
        if not self.settings.runs(Stage.VALIDATE):
            return None
        journey.stage = Stage.VALIDATE
        # A translator may have rewritten the source. What is tested, and shown, is what it translated.
        program = msgspec.structs.replace(program, rust=translation.rust)
        pair = run_step(self.store, lane, stages.validate, problem, program, translation, self.settings.seed)
        if isinstance(pair, Drop):
            return pair
        journey.pair = pair
        return None

    def _specify_and_label(self, problem: Problem, pair: Pair, journey: Journey) -> None:
        journey.stage = Stage.SPECIFY
        limit = None if self.settings.n is None else TWINS_PER_PROBLEM
        with self.lanes.take() as lane:
            specified = run_step(self.store, lane, stages.specify, problem, pair, self.settings.seed, limit)
        frozen = self._with_agent(problem, pair, specified.frozen) if self.client else specified.frozen
        with self.lanes.take() as lane:
            own = self._labelled(Statements(pair, False, frozen), journey, lane)
            is_sampled = limit is not None and self.settings.runs(Stage.LABEL)
            drafts = _worth_labelling(specified.drafts, own) if is_sampled else specified.drafts
            if specified.mutant and drafts:
                mutant = self._mutant(problem, pair.program, specified.mutant, lane)
                if isinstance(mutant, Drop):
                    journey.lost_mutant = mutant
                else:
                    frozen = run_step(self.store, lane, stages.freeze_drafts, mutant, drafts)
                    self._labelled(Statements(mutant, True, frozen), journey, lane)

    def _with_agent(self, problem: Problem, pair: Pair, frozen: Frozen) -> Frozen:
        from aegis.specgen.agent import write_claims

        assert self.client is not None

        def vet(offers: tuple[Offer, ...], kept: tuple[Claim, ...]) -> list[Task | Drop]:
            with self.lanes.take() as lane:
                return run_step(self.store, lane, stages.vet, problem, pair, self.settings.seed, offers, kept)

        return gathered([*frozen.tasks, *frozen.drops, *write_claims(problem, pair, frozen.tasks, self.client, vet)])

    def _mutant(self, problem: Problem, original: Program, rust: str, lane: Lane) -> Pair | Drop:
        translation = run_step(self.store, lane, stages.translate, rust, problem.entry, self.translator)
        if isinstance(translation, Drop):
            return translation
        program = msgspec.structs.replace(original, rust=translation.rust)
        return run_step(self.store, lane, stages.validate_mutant, problem, program, translation, self.settings.seed)

    def _labelled(self, statements: Statements, journey: Journey, lane: Lane) -> Statements:
        journey.statements.append(statements)
        if self.settings.runs(Stage.LABEL):
            journey.stage = Stage.LABEL
            tasks = statements.frozen.tasks
            statements.results = run_step(self.store, lane, stages.label, statements.pair, tasks, self.settings.seed)
        return statements


def _worth_labelling(drafts: tuple[Draft, ...], own: Statements) -> tuple[Draft, ...]:
    """Sampling takes a refuted task only beside a proved one, so the twin of an open statement would be wasted."""
    results = list(zip(own.frozen.tasks, own.results, strict=True))
    if not any(isinstance(result, Label) and result.verdict == "proved" for _, result in results):
        return ()
    unsettled = {task.claim for task, result in results if isinstance(result, Open)}
    return tuple(draft for draft in drafts if draft.claim not in unsettled)
