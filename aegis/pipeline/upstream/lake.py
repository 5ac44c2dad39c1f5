"""Exports a dataset's statements as a Lake project over a user's own checkout of Aeneas."""

import json
from collections import Counter
from pathlib import Path

from aegis.lean.pool import Lean
from aegis.pipeline.lake import exportable_rows, write_task
from aegis.pipeline.templating import render
from aegis.pipeline.upstream.portability import Portability, for_upstream
from aegis.translate.aeneas.installation import TESTED_RELEASE

_UPSTREAM_LEAN = "4.31.0"
"""What the tested release pins."""


def export_upstream_lake(dataset: Path, config: str, out: Path) -> tuple[int, Counter[str]]:
    """How many tasks were written, and why the others were left out. Proofs are not: they use our tactics."""
    (out / "Tasks").mkdir(parents=True)
    labels, left_out = [], []
    with Lean() as lean:
        portability = Portability(lean)
        for row in exportable_rows(dataset, config):
            text = for_upstream(row["lean"])
            if reason := portability.obstacle(text):
                left_out.append({"task_id": row["task_id"], "reason": reason})
            else:
                write_task(out, row, text)
                labels.append({"task_id": row["task_id"], "label": row.get("label", "open")})
    reasons = Counter(item["reason"] for item in left_out)
    readme = render("upstream_lake.md", count=len(labels), reasons=reasons.most_common(), release=TESTED_RELEASE)
    for name, text in {
        "labels.jsonl": "".join(f"{json.dumps(item)}\n" for item in labels),
        "left_out.jsonl": "".join(f"{json.dumps(item)}\n" for item in left_out),
        "lean-toolchain": f"leanprover/lean4:v{_UPSTREAM_LEAN}\n",
        "lakefile.toml": render("upstream_lakefile.toml"),
        "README.md": readme,
    }.items():
        (out / name).write_text(text, encoding="utf-8")
    return len(labels), reasons
