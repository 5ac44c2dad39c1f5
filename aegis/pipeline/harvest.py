"""Turns finished journeys into the dataset's rows, and says when there are enough."""

from itertools import chain, zip_longest

from aegis.core.drops import Drop, Reason
from aegis.core.records import Label, Problem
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
        self._passed_over: list[tuple[Problem, Labelled]] = []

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
        # Two problems may have one mutant, and the ids of its tasks must not occur twice.
        journey.statements = [s for s in journey.statements if not (s.is_mutant and s.pair.id in self._programs)]
        self.funnel.add(journey)
        if pair is None or isinstance(problem, Drop):
            return
        self._writer.add("programs", program_row(problem, pair, is_mutant=False))
        labelled: list[Labelled] = []
        for each in journey.statements:
            if each.is_mutant:
                self._programs[each.pair.id] = f"a mutant of {journey.entry.id}"
                self._writer.add("programs", program_row(problem, each.pair, is_mutant=True))
            for task, result in zip(each.frozen.tasks, each.results, strict=False):
                if isinstance(result, Label):
                    labelled.append(Labelled(each.pair, each.is_mutant, task, result))
                elif not result.broken:
                    self._writer.add("open", task_row(problem, each.pair, each.is_mutant, task, None))
        chosen = labelled if self._wanted is None else self._balance.choose(labelled)
        for item in chosen:
            self._export(problem, item)
        self._passed_over += [(problem, item) for item in labelled if item not in chosen]

    def top_up(self) -> None:
        """For sources that ran out: takes the tasks that balancing passed over, by turns while both labels last."""
        proved, refuted = ([over for over in self._passed_over if over[1].sign == sign] for sign in (1, -1))
        for over in filter(None, chain.from_iterable(zip_longest(proved, refuted))):
            self._export(*over)

    def _export(self, problem: Problem, item: Labelled) -> None:
        if not self.is_enough and not isinstance(self._amendments.get(item.task.id), Withdrawn):
            self._writer.add("tasks", task_row(problem, *item))
            self.funnel.counts["exported"] += 1
