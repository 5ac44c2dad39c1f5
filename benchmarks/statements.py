"""Figures for docs/statements.md: what `aegis build --stop-after specify` freezes, and what testing then breaks.

python -m benchmarks.statements generated --sample 100 --limited
python -m benchmarks.statements ../shared/aeneas/programs
"""

import argparse
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from aegis.core.records import Category
from aegis.labels.refute.beyond import BatchRefuter
from aegis.labels.refute.runs import Runs
from aegis.labels.refute.search import Refuter
from aegis.lean.pool import Lean
from aegis.pipeline.classifier import Example, guessability
from aegis.pipeline.flow import Flow, Statements
from aegis.pipeline.lanes import Lanes
from aegis.pipeline.preparation import prepare
from aegis.pipeline.rows import task_row
from aegis.pipeline.settings import Backend, Settings, Stage
from aegis.pipeline.store import Store
from aegis.pipeline.supply import supply
from aegis.pipeline.translators import choose

ROUNDS = 2
STRONG = 0.95


def broken(statements: Statements, lean: Lean) -> list[bool]:
    """By the first rounds of the refuter's search, on inputs that the spec stage has not seen."""
    pair, tasks = statements.pair, statements.frozen.tasks
    runs, found = Runs(pair.program, [task.statement for task in tasks], Random(1)), []
    for claim in (task.claim for task in tasks):
        rounds = (runs.round(claim.pre, number) for number in range(ROUNDS))
        if claim.second:
            found.append(any(map(BatchRefuter(claim, runs, pair, lean).among, rounds)))
        else:
            found.append(any(map(Refuter(claim, runs).breaks, (run for each in rounds for run in each))))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("--sample", type=int, help="only the first problems, in the seeded order of a build")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--limited", action="store_true", help="freeze what a build with --n does")
    options = parser.parse_args()
    prepare()
    settings = Settings(
        sources=(options.source,), seed=options.seed, n=1 if options.limited else None, stop_after=Stage.SPECIFY
    )
    counts: Counter[object] = Counter()
    examples = []
    with TemporaryDirectory() as folder, Store(Path(folder, "run")) as store, Lanes(1, folder) as lanes, Lean() as lean:
        flow = Flow(settings, choose(Backend.BUILTIN), store, lanes, None)
        for entry in islice(supply(settings)[0], options.sample):
            journey = flow.run(entry)
            counts["problems"] += 1
            if journey.fault:
                print(f"{entry.id}: {journey.fault}")
            for each in journey.statements:
                kind, tasks = "mutants" if each.is_mutant else "solutions", each.frozen.tasks
                counts[kind] += 1
                counts[kind, "statements"] += len(tasks)
                functional = [task.strength or 0 for task in tasks if task.claim.category is Category.FUNCTIONAL]
                counts[kind, "strong"] += max(functional, default=0) >= STRONG
                for task, is_broken in zip(tasks, broken(each, lean), strict=True):
                    counts[task.claim.category, is_broken] += 1
                    row = task_row(entry.content, each.pair, each.is_mutant, task, None)
                    examples.append(Example(row["group_id"], row["prompt"], row["statement"], is_broken))
    print(f"{counts['problems']} problems")
    for kind in ("solutions", "mutants"):
        print(f"{counts[kind]} {kind}, with {counts[kind, 'statements']} statements")
    print(f"{counts['solutions', 'strong']} solutions have a functional statement of strength {STRONG} or more")
    for category in Category:
        print(f"{category}: {counts[category, False]} unbroken, {counts[category, True]} broken")
    for view, accuracy in guessability(examples).items():
        print(f"balanced accuracy from the {view}: {accuracy:.1%}")


if __name__ == "__main__":
    main()
