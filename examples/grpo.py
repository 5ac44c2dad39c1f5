"""Trains a prover with TRL's GRPO, on the judge's reward.

aegis export --run aegis-run --format trl --out trl-data
python examples/grpo.py --model HuggingFaceTB/SmolLM2-135M-Instruct --data trl-data --judge aegis-run
"""

import argparse

import torch
from datasets import load_dataset
from trl import GRPOConfig, GRPOTrainer

from aegis.rewards import TrlReward

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--model", required=True, help="A Hub model, or a folder.")
parser.add_argument("--data", required=True, help="What `aegis export --format trl` wrote.")
parser.add_argument("--judge", required=True, help="The run's folder, or the URL of `aegis serve`.")
parser.add_argument("--out", default="grpo-model")
parser.add_argument("--steps", type=int, default=10)
parser.add_argument("--max-tokens", type=int, default=1024)
parser.add_argument("--learning-rate", type=float, default=1e-6)
options = parser.parse_args()

trainer = GRPOTrainer(
    model=options.model,
    reward_funcs=TrlReward(options.judge),
    train_dataset=load_dataset(options.data, split="train"),
    args=GRPOConfig(
        output_dir=options.out,
        max_steps=options.steps,
        max_completion_length=options.max_tokens,
        learning_rate=options.learning_rate,
        logging_steps=1,
        use_cpu=not torch.cuda.is_available(),
        bf16=torch.cuda.is_available(),
    ),
)
trainer.train()
trainer.save_model()
trainer.save_state()
