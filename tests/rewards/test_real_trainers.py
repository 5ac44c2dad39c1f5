"""Each test runs a trainer's real package, and is skipped unless that is installed."""

import asyncio
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from aegis.pipeline.export import Config, Format, export
from aegis.pipeline.trainers import token_counter
from tests.small_dataset import FALSE, OPEN, PROOF, REFUTATION, TRUE

EXAMPLE = Path(__file__).parents[2] / "examples/grpo.py"


@pytest.fixture(autouse=True)
def offline(monkeypatch, tmp_path):
    for name in ("HF_HUB_OFFLINE", "HF_HUB_DISABLE_TELEMETRY"):
        monkeypatch.setenv(name, "1")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))


@pytest.fixture
def tiny_model(tmp_path):
    """A random model, one of whose six tokens is a whole proof, so that it has something to learn."""
    pytest.importorskip("trl")
    import tokenizers
    import transformers

    words = {word: index for index, word in enumerate(["<unk>", "<eos>", "sorry", "by", "omega", PROOF])}
    backend = tokenizers.Tokenizer(tokenizers.models.WordLevel(words, "<unk>"))
    backend.pre_tokenizer = tokenizers.pre_tokenizers.Split("\n\n", "removed")
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=backend,
        unk_token="<unk>",
        eos_token="<eos>",
        chat_template="{% for message in messages %}{{ message.content | trim }}\n\n{% endfor %}",
    )
    transformers.set_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    model = transformers.LlamaForCausalLM(transformers.LlamaConfig(vocab_size=len(words), eos_token_id=1, **sizes))
    for part in (tokenizer, model):
        part.save_pretrained(tmp_path / "model")
    return tmp_path / "model"


def test_grpo_learns_from_the_reward(tiny_model, dataset, url, tmp_path):
    export(dataset, Format.TRL, Config.TASKS, tmp_path / "data")
    options = {"model": tiny_model, "data": tmp_path / "data", "judge": url, "out": tmp_path / "out"}
    options |= {"steps": 20, "max-tokens": 1, "learning-rate": 0.05}
    arguments = [f"--{name}={value}" for name, value in options.items()]
    subprocess.run([sys.executable, EXAMPLE, *arguments], check=True, env={**os.environ, "OMP_NUM_THREADS": "1"})
    history = json.loads((tmp_path / "out/trainer_state.json").read_text())["log_history"]
    rewards = [step["rewards/aegis/mean"] for step in history if "reward" in step]
    print("mean reward at each step:", rewards)
    assert (len(rewards), rewards[0] < 0.5, rewards[-1] > 0.8) == (20, True, True)


def test_sft_trains_on_the_reply_alone(tiny_model, dataset, tmp_path):
    from datasets import load_dataset
    from trl import SFTConfig, SFTTrainer

    export(dataset, Format.SFT, Config.TASKS, tmp_path / "data")
    rows = load_dataset(str(tmp_path / "data"), split="train", cache_dir=tmp_path / "cache")
    trainer = SFTTrainer(
        str(tiny_model), SFTConfig(str(tmp_path / "out"), use_cpu=True, bf16=False), train_dataset=rows
    )
    [labels] = next(iter(trainer.get_train_dataloader()))["labels"].tolist()
    assert labels == [-100] * token_counter(str(tiny_model))(rows[0]["prompt"][0]["content"]) + [0]


@pytest.mark.skipif(sys.version_info < (3, 12), reason="kimina-client cannot be imported before Python 3.12")
def test_kimina_client(url):
    kimina = pytest.importorskip("kimina_client")
    client = kimina.KiminaClient(url)
    codes = ["#check Nat", "example : False := sorry", "example : False := trivial"]
    codes += ["example : True := by repeat (have := 1; clear this)"]
    statuses = [result.analyze().status for result in client.check(codes, show_progress=False).results]
    assert (statuses, client.health()["status"]) == (["valid", "sorry", "lean_error", "timeout_error"], "ok")


@pytest.mark.parametrize("remote", [False, True])
def test_inspect_finds_and_scores_the_task(dataset, url, tmp_path, remote):
    inspect = pytest.importorskip("inspect_ai")
    from inspect_ai.model import ModelOutput, ModelUsage, get_model

    outputs = [ModelOutput.from_content("mockllm", f"```lean\n{proof}```") for proof in (REFUTATION, PROOF)]
    for output in outputs:
        output.usage = ModelUsage()  # Else the mock downloads a tokenizer to count with.
    model = get_model("mockllm/model", custom_outputs=outputs)
    arguments = {"run": str(dataset), "judge": url if remote else None}
    [log] = inspect.eval("aegis/prove", model, task_args=arguments, epochs=2, log_dir=str(tmp_path), display="none")
    assert sorted((sample.id, sample.scores["kernel"].value) for sample in log.samples) == [(FALSE, "C"), (FALSE, "I")]
    assert log.results.scores[0].metrics["accuracy"].value == 0.5


@pytest.mark.parametrize("remote", [False, True])
def test_verifiers_loads_and_scores_the_taskset(dataset, url, remote):
    vf = pytest.importorskip("verifiers.v1")
    from verifiers.v1.trace import AgentInfo, TraceTask
    from verifiers.v1.utils import loaders

    settings = {"id": "aegis-taskset", "run": dataset, "config": "open", "split": "validation"}
    config = loaders.resolve_env_config({"taskset": {**settings, "task": {"judge": url if remote else None}}})
    [task] = loaders.load_taskset(config.taskset)
    assert (task.key, loaders.harness_class(loaders.default_harness_id("aegis-taskset")).EXECUTES_CODE) == (OPEN, False)
    for reply, reward, verdict in ((PROOF, 1, "proved"), (REFUTATION, 0, "rejected")):
        described = TraceTask(type="AegisTask", data=task.data)
        trace = vf.Trace(task=described, agent=AgentInfo(config=config.agent), root_reply=reply)
        asyncio.run(task.score(trace))
        assert (trace.reward, trace.info["aegis"]["verdict"]) == (reward, verdict)


def test_verl_loads_the_export_and_the_reward(tiny_model, dataset, url, tmp_path):
    pytest.importorskip("verl")
    from omegaconf import OmegaConf
    from transformers import AutoTokenizer
    from verl.trainer.ppo.reward import get_custom_reward_fn
    from verl.utils.dataset.rl_dataset import RLHFDataset

    export(dataset, Format.VERL, Config.TASKS, tmp_path / "data")
    settings = OmegaConf.create({"cache_dir": str(tmp_path), "filter_overlong_prompts": False})
    row = RLHFDataset(str(tmp_path / "data/train.parquet"), AutoTokenizer.from_pretrained(tiny_model), settings)[0]
    function = {"path": "pkg://aegis.rewards", "name": "compute_score", "reward_kwargs": {"judge": url}}
    score = get_custom_reward_fn(OmegaConf.create({"reward": {"custom_reward_function": function}}))
    given = {"data_source": row["data_source"], "extra_info": row["extra_info"]}
    assert (row["raw_prompt"][0]["role"], row["reward_model"]["ground_truth"]) == ("user", TRUE)
    assert [score(solution_str=text, ground_truth=TRUE, **given)["score"] for text in (PROOF, "")] == [1, 0]
