"""Exports a dataset in the shapes that trainers read: one Parquet file a split."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet

from aegis.core.base import AegisError
from aegis.pipeline.reading import read_rows
from aegis.pipeline.rows import SPLITS, Row

_BATCH = 1024
_FACTS = ("task_id", "problem_id", "category", "source", "license")


def _said(role: str, content: str) -> list[dict[str, str]]:
    return [{"role": role, "content": content}]


def _facts(row: Row) -> Row:
    """Nothing here tells the label."""
    return {column: row[column] or "" for column in _FACTS}


def _trl(row: Row, index: int) -> Row:
    return {"prompt": _said("user", row["prompt"]), **_facts(row)}


def _verl(row: Row, index: int) -> Row:
    return {
        "data_source": "aegis",
        "prompt": _said("user", row["prompt"]),
        "ability": "lean",
        "reward_model": {"style": "rule", "ground_truth": row["task_id"]},
        "extra_info": {"index": index, **_facts(row)},
    }


def _sft(row: Row, index: int) -> Row:
    fence = max(["``", *re.findall("`+", row["proof"])], key=len) + "`"
    prompt, reply = _said("user", row["prompt"]), _said("assistant", f"{fence}lean\n{row['proof'].rstrip()}\n{fence}")
    return {"prompt": prompt, "completion": reply, "messages": prompt + reply, **_facts(row)}


_SHAPES = {"trl": _trl, "verl": _verl, "sft": _sft}


def export_for_trainer(
    dataset: Path, config: str, shape: str, fits: Callable[[str], bool], out: Path
) -> tuple[int, Counter[str]]:
    """Returns how many tasks were written, and how many were left out since their prompt does not fit."""
    if shape == "sft" and config != "tasks":
        raise AegisError("open tasks have no proofs to train on: `sft` needs --config tasks")
    out.mkdir()
    count, left_out = 0, Counter[str]()

    def keep(row: Row) -> bool:
        if not (is_short := fits(row["prompt"])):
            left_out["the prompt is too long"] += 1
        return is_short

    for split in SPLITS:
        rows = filter(keep, read_rows(dataset, config, split=split))
        writer = None
        while batch := [_SHAPES[shape](row, index) for index, row in enumerate(islice(rows, _BATCH), count)]:
            table = pa.Table.from_pylist(batch)
            writer = writer or pyarrow.parquet.ParquetWriter(out / f"{split}.parquet", table.schema, compression="zstd")
            writer.write_table(table)
            count += len(batch)
        if writer:
            writer.close()
    return count, left_out


def prompt_filter(chars: int | None, tokens: int | None, tokenizer: str | None) -> Callable[[str], bool]:
    limits: list[tuple[int, Callable[[str], int]]] = [(chars, len)] if chars else []
    limits += [(tokens, token_counter(tokenizer))] if tokens and tokenizer else []
    return lambda prompt: all(length(prompt) <= limit for limit, length in limits)


def token_counter(tokenizer: str) -> Callable[[str], int]:
    """Counts a prompt's tokens as the model is given them, chat template and all."""
    try:
        from transformers import AutoTokenizer
    except ImportError as error:
        raise AegisError("counting tokens needs the package `transformers`; --max-prompt-chars does not") from error
    try:
        loaded = AutoTokenizer.from_pretrained(tokenizer, trust_remote_code=False)
    except (OSError, ValueError) as error:
        raise AegisError(f"cannot load the tokenizer {tokenizer}: {error}") from error

    def count(prompt: str) -> int:
        if not loaded.chat_template:
            return len(loaded.encode(prompt))
        return len(loaded.apply_chat_template(_said("user", prompt), add_generation_prompt=True, return_dict=False))

    return count
