"""The `verifiers` taskset `aegis-taskset`. It is outside `aegis` since `verifiers` finds only top-level packages."""

import asyncio
from collections.abc import Iterator
from pathlib import Path

import verifiers.v1 as vf
from verifiers.v1.harnesses.null import NullHarness

from aegis.pipeline.reading import read_split
from aegis.pipeline.settings import DEFAULT_RUN
from aegis.rewards.source import required, shared

# Exporting a harness makes it the default: one reply, and no shell with which to read the answers.
__all__ = ["AegisTaskset", "NullHarness"]


class AegisData(vf.TaskData):
    id: str
    run: str
    category: str
    difficulty: str


class AegisTaskConfig(vf.TaskConfig):
    judge: str | None = None
    """A server's URL. Without it, the run is judged in this process."""


class AegisConfig(vf.TasksetConfig):
    run: Path = DEFAULT_RUN
    config: str = "tasks"
    split: str = "train"
    task: AegisTaskConfig = AegisTaskConfig()


class AegisTask(vf.Task[AegisData, vf.State, AegisTaskConfig]):
    data: AegisData

    @property
    def key(self) -> str:
        return self.data.id

    @vf.reward
    async def accepted(self, trace: vf.Trace) -> float:
        score = await asyncio.to_thread(shared(self.config.judge or self.data.run).score, self.key, trace.last_reply)
        trace.info["aegis"] = {"verdict": score.verdict, "reason": score.reason, "messages": list(score.messages)}
        return required(score)


class AegisTaskset(vf.Taskset[AegisTask, AegisConfig]):
    def load(self) -> Iterator[AegisTask]:
        run = self.config.run.expanduser().resolve()
        for row in read_split(run, self.config.config, self.config.split):
            facts = {column: row[column] for column in ("prompt", "category", "difficulty")}
            yield AegisTask(AegisData(id=row["task_id"], run=str(run), **facts), self.config.task)
