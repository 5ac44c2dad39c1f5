import pyarrow.parquet
import pytest
from datasets import load_dataset

from aegis.core.base import AegisError
from aegis.pipeline.export import Config, Format, export
from tests.command import aegis
from tests.small_dataset import FALSE, OPEN, OTHER_OPEN, PROOF, TASKS, TRUE, task, write_dataset


def exported(tmp_path, shape, config="tasks", tasks=TASKS):
    export(write_dataset(tmp_path, tasks), Format(shape), Config(config), tmp_path / "out")
    return {path.stem: pyarrow.parquet.read_table(path).to_pylist() for path in (tmp_path / "out").iterdir()}


def test_trl_rows_keep_their_splits_and_hold_no_answer(tmp_path):
    [row] = exported(tmp_path, "trl")["train"]
    assert row["prompt"] == [{"role": "user", "content": TASKS[0]["prompt"]}]
    assert set(row) == {"prompt", "task_id", "problem_id", "category", "source", "license"}
    loaded = load_dataset(str(tmp_path / "out"), cache_dir=tmp_path / "cache")
    assert {split: list(rows["task_id"]) for split, rows in loaded.items()} == {"train": [TRUE], "test": [FALSE]}


def test_verl_rows_name_the_task_and_have_distinct_indices(tmp_path):
    splits = exported(tmp_path, "verl", "open")
    assert {split: (row["reward_model"], row["extra_info"]["index"]) for split, [row] in splits.items()} == {
        "train": ({"style": "rule", "ground_truth": OTHER_OPEN}, 0),
        "validation": ({"style": "rule", "ground_truth": OPEN}, 1),
    }


def test_an_sft_reply_earns_the_reward_even_with_a_fence_in_its_proof(tmp_path, lean):
    fenced = task(TRUE, "r ≤ x.val", "train", "proved", f"{PROOF}/-\n```\n-/\n")
    [row] = exported(tmp_path, "sft", tasks=[fenced])["train"]
    assert row["messages"] == row["prompt"] + row["completion"]
    assert lean.judge(fenced["lean"], row["completion"][0]["content"]).proof == fenced["proof"]
    with pytest.raises(AegisError, match="no proofs"):
        export(tmp_path, Format.SFT, Config.OPEN, tmp_path / "other")


def test_long_prompts_are_left_out(tmp_path):
    options = ("export", "--run", write_dataset(tmp_path), "--format", "trl", "--out", tmp_path / "out")
    assert "short enough" in aegis(*options, "--max-prompt-chars", 10, expect=2).stderr
    assert "Left out 1: the prompt" in aegis(*options, "--max-prompt-chars", len(TASKS[1]["prompt"])).stdout
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["test.parquet"]
