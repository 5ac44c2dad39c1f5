"""Asks Comparator about the judge's fixtures, or about a run's labels, and counts where it agrees with the judge.

python -m benchmarks.comparator [--run DIR] [--labels N]
"""

import argparse
import resource
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import median

from aegis.core.task_file import HOLE
from aegis.lean.pool import Lean
from aegis.pipeline.audit.checker import PASSED, Claim
from aegis.pipeline.audit.comparator import Comparator
from aegis.pipeline.reading import dataset_of, read_rows

FIXTURES = Path(__file__).parents[1] / "tests/lean/judge"


def fixtures() -> Iterator[tuple[str, str, Claim]]:
    true = (FIXTURES / "task.lean").read_text().removesuffix(HOLE)
    for kind, task in (("honest", true), ("tricks", true.replace("r < x.val", "r < 2"))):
        for path in sorted((FIXTURES / kind).glob("*.lean")):
            yield kind, path.stem, Claim(task, path.read_text(), "proved")


def labels(run: Path, count: int) -> Iterator[tuple[str, str, Claim]]:
    rows = list(read_rows(dataset_of(run), "tasks"))
    Random(0).shuffle(rows)
    for row in rows[:count]:
        yield row["label"], row["task_id"], Claim(row["lean"].removesuffix(HOLE), row["proof"], row["label"])


def children_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--run", type=Path)
    parser.add_argument("--labels", type=int, default=200)
    options = parser.parse_args()
    if not (comparator := Comparator.find()):
        parser.error("Comparator is not installed")
    counts: Counter[tuple[str, bool, bool]] = Counter()
    seconds = defaultdict(list)
    with Lean() as lean:
        for kind, name, claim in labels(options.run, options.labels) if options.run else fixtures():
            judgement = lean.judge(claim.task + HOLE, claim.proof)
            started = children_seconds()
            finding = comparator.check(Claim(claim.task, judgement.proof or claim.proof, claim.label))
            seconds[kind].append(children_seconds() - started)
            counts[kind, judgement.verdict == claim.label, finding == PASSED] += 1
            why = finding.why.rpartition("\n")[2][-80:]
            print(f"{name}: {judgement.verdict}; Comparator {seconds[kind][-1]:.1f} s: {why or 'accepts'}", flush=True)
    for (kind, ours, theirs), count in sorted(counts.items()):
        print(f"{count:4} {kind}: accepted by the judge: {ours}, by Comparator: {theirs}")
    print("median CPU seconds of Comparator:", {kind: round(median(times), 2) for kind, times in seconds.items()})


if __name__ == "__main__":
    main()
