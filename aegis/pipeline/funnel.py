"""Counts what passed each stage of a build, and why the rest did not."""

from collections import Counter
from dataclasses import dataclass, field

from aegis.core.drops import Reason
from aegis.core.records import Label
from aegis.pipeline.flow import Journey
from aegis.pipeline.settings import Stage
from aegis.pipeline.store import Dropped

FAULT = "fault in aegis"

_ROWS = {
    Stage.SOLVE: ("problems", "solved"),
    Stage.TRANSLATE: ("translated",),
    Stage.VALIDATE: ("validated",),
    Stage.SPECIFY: ("mutants", "statements proposed", "statements frozen"),
    Stage.LABEL: ("proved", "refuted", "open", "exported"),
}


@dataclass
class Funnel:
    last: Stage
    counts: Counter[str] = field(default_factory=Counter)
    drops: list[Dropped] = field(default_factory=list)
    lost: list[Dropped] = field(default_factory=list)
    """Those of `drops` that are whole problems, not tests or statements."""

    def add(self, journey: Journey) -> None:
        self.counts["problems"] += 1
        for name, stage in (("solved", Stage.SOLVE), ("translated", Stage.TRANSLATE), ("validated", Stage.VALIDATE)):
            self.counts[name] += journey.passed(stage)
        entry, last = journey.entry, journey.stage or "read"
        for each in journey.statements:
            tasks, drops = each.frozen.tasks, each.frozen.drops
            self.counts["mutants"] += each.is_mutant
            self.counts["statements proposed"] += len(tasks) + len(drops)
            self.counts["statements frozen"] += len(tasks)
            self.counts.update(result.verdict if isinstance(result, Label) else "open" for result in each.results)
            self.drops += [Dropped(entry.id, entry.origin, Stage.SPECIFY, drop.reason, drop.detail) for drop in drops]
        if lost := journey.lost_mutant:
            self.drops.append(Dropped(entry.id, entry.origin, "mutate", lost.reason, lost.detail))
        self.drops += [Dropped(entry.id, entry.origin, "read", Reason.BAD_TEST, why) for why in entry.skipped_tests]
        if journey.drop or journey.fault:
            reason, detail = (journey.drop.reason, journey.drop.detail) if journey.drop else (FAULT, journey.fault)
            self.lost.append(Dropped(entry.id, entry.origin, last, reason, detail or ""))
            self.drops.append(self.lost[-1])

    def rows(self) -> list[tuple[str, int]]:
        stages = list(Stage)[: list(Stage).index(self.last) + 1]
        return [(name, self.counts[name]) for stage in stages for name in _ROWS[stage]]

    def reasons(self) -> list[tuple[int, Dropped]]:
        """How often each reason occurs, with its first case; the commonest first."""
        first = {(drop.stage, drop.reason): drop for drop in reversed(self.drops)}
        counts = Counter((drop.stage, drop.reason) for drop in self.drops)
        return [(count, first[key]) for key, count in counts.most_common()]
