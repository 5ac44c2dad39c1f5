"""Asks Comparator about the judge's fixtures, or about a run's labels, and counts where it agrees with the judge.

python -m benchmarks.comparator [--run DIR] [--labels N]
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from aegis.core.task_file import HOLE
from aegis.lean.pool import Lean
from aegis.lean.texts import task_parts
from aegis.pipeline.audit.checker import PASSED, Claim
from aegis.pipeline.audit.comparator import Comparator
from aegis.pipeline.reading import dataset_of, read_rows
from aegis.pipeline.rows import Row

FIXTURES = Path(__file__).parents[1] / "tests/lean/judge"

Outcomes = Iterator[tuple[str, bool, bool]]
"""The kind of each submission, and whether the judge and Comparator accept it."""


def accepts(comparator: Comparator, name: str, claim: Claim) -> bool:
    finding = comparator.check(claim)
    print(f"{name}: {finding.why.splitlines()[-1][-80:] if finding.why else 'accepted'}", flush=True)
    return finding == PASSED


def fixtures(lean: Lean, comparator: Comparator) -> Outcomes:
    true = (FIXTURES / "task.lean").read_text().removesuffix(HOLE)
    for kind, task in (("honest", true), ("tricks", true.replace("r < x.val", "r < 2"))):
        for path in sorted((FIXTURES / kind).glob("*.lean")):
            judgement = lean.judge(task + HOLE, path.read_text())
            claim = Claim(task, judgement.proof or path.read_text(), "proved")
            yield kind, judgement.accepted, accepts(comparator, path.stem, claim)


def labels(lean: Lean, comparator: Comparator, run: Path, count: int) -> Outcomes:
    """Comparator is slow to start, so it gets a program's labels at once, and one by one only if it refuses them."""
    programs = defaultdict(list)
    for row in sorted(read_rows(dataset_of(run), "tasks"), key=lambda row: row["program_id"])[:count]:
        programs[row["program_id"]].append(row)
    for name, rows in programs.items():
        together = accepts(comparator, f"{name} ({len(rows)} labels)", conjunction(rows))
        for row in rows:
            claim = Claim(row["lean"].removesuffix(HOLE), row["proof"], row["label"])
            ours = lean.judge(row["lean"], row["proof"]).verdict == row["label"]
            yield row["label"], ours, together or accepts(comparator, row["task_id"], claim)


def conjunction(rows: list[Row]) -> Claim:
    """Each statement and its proof are in a namespace of their own."""
    task, proof, claims, parts = task_parts(rows[0]["lean"])[0], "", "True", "trivial"
    for index, row in enumerate(rows):
        task += f"\nnamespace L{index}\n{task_parts(row['lean'])[1]}\nend L{index}\n"
        proof += f"\nnamespace L{index}\n{row['proof']}\nend L{index}\n"
        claims = f"{'¬ ' * (row['label'] == 'refuted')}L{index}.Statement ∧ {claims}"
        parts = f"L{index}.solution, {parts}"
    return Claim(
        f"{task}def Statement : Prop := {claims}", f"{proof}theorem solution : Statement := ⟨{parts}⟩", "proved"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--run", type=Path)
    parser.add_argument("--labels", type=int, default=200)
    options = parser.parse_args()
    if not (comparator := Comparator.find()):
        parser.error("Comparator is not installed")
    with Lean() as lean:
        outcomes = labels(lean, comparator, options.run, options.labels) if options.run else fixtures(lean, comparator)
        for (kind, ours, theirs), count in sorted(Counter(outcomes).items()):
            print(f"{count:4} {kind}: accepted by the judge: {ours}, by Comparator: {theirs}")


if __name__ == "__main__":
    main()
