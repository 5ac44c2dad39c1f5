"""Labels a run's open tasks with those of a prover's completions that the judge accepts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from aegis.labels.difficulty import of_proof
from aegis.labels.judge import Judge
from aegis.lean.verdicts import Judgement
from aegis.pipeline.amending import amending
from aegis.pipeline.amendments import Imported
from aegis.pipeline.reading import read_rows


@dataclass(frozen=True)
class Imports:
    labelled: int
    verdicts: Counter[str]
    """Of the completions for open tasks."""
    not_open: int
    unknown: list[str]
    errors: list[str]


def import_labels(run: Path, completions: Sequence[tuple[str, str]], labelled_by: str, jobs: int | None) -> Imports:
    """Of several accepted proofs of a task, the shortest is kept."""
    with amending(run) as amender, Judge(amender.dataset, jobs) as judge:
        named = {task_id for task_id, _ in completions}
        tasks = {row["task_id"]: row for row in read_rows(amender.dataset, "open") if row["task_id"] in named}
        wanted = [pair for pair in completions if pair[0] in tasks]
        judgements = judge.check_many(wanted)
        best: dict[str, Judgement] = {}
        for (task_id, _), judgement in sorted(zip(wanted, judgements, strict=True), key=lambda pair: _length(pair[1])):
            if judgement.accepted:
                best.setdefault(task_id, judgement)
        used = {tasks[task_id]["program_id"] for task_id in best}
        programs = {r["program_id"]: dict(r) for r in read_rows(amender.dataset, "programs") if r["program_id"] in used}
        imported = {}
        for task_id, judgement in best.items():
            proof = judgement.proof or ""
            label = {"label": judgement.verdict, "proof": proof, "labelled_by": labelled_by}
            task = {**tasks[task_id], **label, "difficulty": of_proof(proof)}
            imported[task_id] = Imported(task, programs.get(task["program_id"]))
        amender.amend(imported)
        return Imports(
            labelled=len(imported),
            verdicts=Counter(judgement.verdict for judgement in judgements),
            not_open=sum(task_id in judge and task_id not in tasks for task_id, _ in completions),
            unknown=sorted(task_id for task_id in named if task_id not in judge),
            errors=[judgement.reason for judgement in judgements if judgement.verdict == "error"],
        )


def _length(judgement: Judgement) -> int:
    return len(judgement.proof or "")
