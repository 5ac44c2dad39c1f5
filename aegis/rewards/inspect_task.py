"""The Inspect task `aegis/prove`, and its scorer."""

from functools import partial
from pathlib import Path

from anyio import to_thread
from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.scorer import CORRECT, INCORRECT, Score, Scorer, Target, accuracy, scorer, stderr
from inspect_ai.solver import TaskState, generate

from aegis.pipeline.reading import read_split
from aegis.pipeline.settings import DEFAULT_RUN
from aegis.rewards.source import shared

_METADATA = ("problem_id", "category", "difficulty")


@scorer(metrics=[accuracy(), stderr()])
def kernel(judge: str) -> Scorer:
    """Judges the model's last reply. A sample's id is its task's."""

    async def score(state: TaskState, target: Target) -> Score:
        found = await to_thread.run_sync(partial(shared(judge).score, str(state.sample_id), state.output.completion))
        details = {"verdict": found.verdict, "messages": list(found.messages)}
        if found.reward is None:
            return Score.unscored(explanation=found.reason, metadata=details)
        return Score(value=CORRECT if found.reward else INCORRECT, explanation=found.reason, metadata=details)

    return score


@task
def prove(run: str = str(DEFAULT_RUN), config: str = "tasks", split: str = "test", judge: str | None = None) -> Task:
    """Proves or refutes each statement of a split. `judge` is a server's URL; without it, `run` is judged here."""
    folder = Path(run).expanduser().resolve()
    samples = [
        Sample(input=row["prompt"], id=row["task_id"], metadata={column: row[column] for column in _METADATA})
        for row in read_split(folder, config, split)
    ]
    dataset = MemoryDataset(samples, name=f"{config}/{split}")
    return Task(dataset=dataset, solver=generate(), scorer=kernel(judge or str(folder)))
