"""Reward functions in the forms that TRL and verl call."""

from collections.abc import Callable, Sequence

from aegis.core.base import AegisError
from aegis.labels.judge import Judge
from aegis.rewards.scores import Completion
from aegis.rewards.source import Place, Rewards, required, shared


class TrlReward:
    """For a trainer's `reward_funcs`. Given a folder or a URL, it can be pickled, and connects when first called."""

    __name__ = "aegis"

    def __init__(self, judge: Rewards | Judge | Place | None = None) -> None:
        self._judge = Rewards(judge) if isinstance(judge, Judge) else judge

    def __call__(
        self,
        prompts: object = None,
        completions: Sequence[Completion] = (),
        *,
        task_id: Sequence[str | None] | None = None,
        log_extra: Callable[[str, list[str]], None] | None = None,
        **_: object,
    ) -> list[float | None]:
        """None marks a completion that could not be judged, or a row of a mixed dataset that has no `task_id`."""
        if task_id is None:
            raise AegisError("the dataset needs a `task_id` column, and `remove_unused_columns` must be off")
        rewards = self._judge if isinstance(self._judge, Rewards) else shared(self._judge)
        ours = iter(rewards.score_many((task, text) for task, text in zip(task_id, completions, strict=True) if task))
        scores = [next(ours) if task else None for task in task_id]
        if log_extra:
            log_extra("aegis_reason", [score.reason if score else "" for score in scores])
        return [score.reward if score else None for score in scores]


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: str,
    extra_info: object = None,
    *,
    judge: Place | None = None,
    **_: object,
) -> dict[str, float | str]:
    """For verl, whose `ground_truth` is the task's id. It has no value for unscorable, so this raises `Unscorable`."""
    score = shared(judge).score(ground_truth, solution_str)
    reward = required(score)
    return {"score": reward, "acc": reward, "verdict": score.verdict, "reason": score.reason}
