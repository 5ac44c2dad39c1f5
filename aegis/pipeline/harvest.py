"""Turns finished journeys into the dataset's rows, and says when there are enough."""

from aegis.core.drops import Drop, Reason
from aegis.core.records import Label, Pair, Problem
from aegis.pipeline.amendments import Withdrawn, read_log
from aegis.pipeline.dataset import DatasetWriter
from aegis.pipeline.flow import Journey
from aegis.pipeline.funnel import Funnel
from aegis.pipeline.rows import program_row, task_row
from aegis.pipeline.sampling import Balance, Labelled
from aegis.pipeline.settings import Settings, Stage

_COUNTED = {
    Stage.SOLVE: ("solved", "solved programs"),
    Stage.TRANSLATE: ("translated", "translated programs"),
    Stage.VALIDATE: ("validated", "validated programs"),
    Stage.SPECIFY: ("statements frozen", "frozen statements"),
    Stage.LABEL: ("exported", "labelled tasks"),
}
"""For each last stage, the funnel's count that `--n` is of, and what to call it."""


class Harvest:
    def __init__(self, settings: Settings, writer: DatasetWriter) -> None:
        self.funnel = Funnel(settings.stop_after)
        self._wanted = settings.n
        self._counted, self.unit = _COUNTED[settings.stop_after]
        self._writer = writer
        self._balance = Balance()
        self._amendments = read_log(settings.out)
        self._programs: dict[str, str] = {}
        self._passed_over: list[tuple[Problem, Pair, Labelled]] = []

    @property
    def count(self) -> int:
        return self.funnel.counts[self._counted]

    @property
    def is_enough(self) -> bool:
        return self._wanted is not None and self.count >= self._wanted

    def add(self, journey: Journey) -> None:
        problem, pair = journey.entry.content, journey.pair
        if pair and (first := self._programs.setdefault(pair.id, journey.entry.id)) != journey.entry.id:
            duplicate = Drop(Reason.DUPLICATE_PROBLEM, f"its program is the same as that of {first}")
            journey, pair = Journey(journey.entry, Stage.VALIDATE, duplicate), None
        self.funnel.add(journey)
        if pair is None or isinstance(problem, Drop):
            return
        self._writer.add("programs", program_row(problem, pair))
        labelled: list[Labelled] = []
        for task, result in zip(journey.tasks, journey.results, strict=False):
            if isinstance(result, Label):
                labelled.append((task, result))
            elif not result.broken:
                self._writer.add("open", task_row(problem, pair, task, None))
        chosen = labelled if self._wanted is None else self._balance.choose(labelled)
        for item in chosen:
            self._export(problem, pair, item)
        self._passed_over += [(problem, pair, item) for item in labelled if item not in chosen]

    def top_up(self) -> None:
        """For sources that ran out: takes the tasks that balancing passed over."""
        for problem, pair, item in self._passed_over:
            self._export(problem, pair, item)

    def _export(self, problem: Problem, pair: Pair, item: Labelled) -> None:
        if not self.is_enough and not isinstance(self._amendments.get(item[0].id), Withdrawn):
            self._writer.add("tasks", task_row(problem, pair, *item))
            self.funnel.counts["exported"] += 1
