"""Writes one self-contained HTML page about a dataset: its funnel, its mix, and how guessable its labels are."""

import re
from collections import Counter
from pathlib import Path

from aegis.core.records import Category
from aegis.pipeline.classifier import FOLDS, MAX_EXAMPLES, Example, guessability
from aegis.pipeline.reading import dataset_of, read_rows
from aegis.pipeline.templating import render

_LABELS = ("proved", "refuted", "open")


def write_report(run: Path, out: Path) -> dict[str, float]:
    """Returns the classifier's figures."""
    dataset = dataset_of(run)
    mix: Counter[tuple[str, str]] = Counter()
    examples, problems = [], set()
    for config in ("tasks", "open"):
        for row in read_rows(dataset, config):
            label = row.get("label", "open")
            mix.update(
                (kind, label) for kind in ("all", row["category"], "mutants" if row["is_mutant"] else "solutions")
            )
            if config == "tasks":
                problems.add(row["problem_id"])
                examples.append(Example(row["group_id"], row["prompt"], row["statement"], label == "proved"))
    card = (dataset / "README.md").read_text(encoding="utf-8")
    figures = guessability(examples)
    page = render(
        "report.html",
        funnel=re.findall(
            r"^\| ([^|]+) \| (\d+) \|$", card.partition("## Funnel")[2].partition("\n## ")[0], re.MULTILINE
        ),
        labels=_LABELS,
        mix={kind: [mix[kind, label] for label in _LABELS] for kind in (*Category, "solutions", "mutants", "all")},
        problems=len(problems),
        figures=figures,
        folds=FOLDS,
        examples=min(len(examples), MAX_EXAMPLES),
    )
    out.write_text(page, encoding="utf-8")
    return figures
