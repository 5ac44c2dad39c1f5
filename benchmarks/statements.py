"""Figures for docs/statements.md: what is frozen, what testing breaks, and whether the text tells which.

python -m benchmarks.statements generated --sample 100 --limited    # runs the stages up to specify
python -m benchmarks.statements RUN                                 # reads a finished run

A run that was built with --n exports a sample, so its figures are of that sample and not of all that was frozen.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from aegis.core.drops import Drop
from aegis.core.records import Category, Problem
from aegis.labels.refute.beyond import BatchRefuter
from aegis.labels.refute.runs import Runs
from aegis.labels.refute.search import Refuter
from aegis.lean.pool import Lean
from aegis.pipeline.classifier import Example, guessability
from aegis.pipeline.flow import Flow, Statements
from aegis.pipeline.lanes import Lanes
from aegis.pipeline.preparation import prepare
from aegis.pipeline.reading import dataset_of, read_rows
from aegis.pipeline.rows import Row, program_row, task_row
from aegis.pipeline.settings import DATASET, Backend, Settings, Stage
from aegis.pipeline.store import Store
from aegis.pipeline.supply import supply
from aegis.pipeline.translators import choose
from aegis.specgen.declarative import read_reference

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


def is_readable(problem: Problem) -> bool:
    if not (problem.reference and problem.examples):
        return False
    names = [f"argument{at}" for at in range(len(problem.examples[0].args))]
    return read_reference(problem.reference, problem.entry, names, returns_bool=False) is not None


def specified(options: argparse.Namespace) -> Iterator[Row]:
    prepare()
    n = 1 if options.limited else None
    settings = Settings(sources=(options.source,), seed=options.seed, n=n, stop_after=Stage.SPECIFY)
    with TemporaryDirectory() as folder, Store(Path(folder, "run")) as store, Lanes(1, folder) as lanes, Lean() as lean:
        flow = Flow(settings, choose(Backend.BUILTIN), store, lanes, None)
        for entry in islice((e for e in supply(settings)[0] if not isinstance(e.content, Drop)), options.sample):
            if options.declarative and not is_readable(entry.content):
                continue
            journey = flow.run(entry)
            if journey.fault or journey.drop:
                print(f"{entry.id}: {journey.fault or journey.drop.reason}")
            for each in journey.statements:
                yield program_row(entry.content, each.pair, each.is_mutant)
                for task, is_broken in zip(each.frozen.tasks, broken(each, lean), strict=True):
                    row = task_row(entry.content, each.pair, each.is_mutant, task, None)
                    yield {**row, "label": "refuted" if is_broken else "open"}


def finished(run: Path) -> Iterator[Row]:
    for config in ("programs", "tasks", "open"):
        yield from ({"label": "open", **row} for row in read_rows(dataset_of(run), config))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", help="a source of problems, or a run")
    parser.add_argument("--sample", type=int, help="only the first problems, in the seeded order of a build")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--limited", action="store_true", help="freeze what a build with --n does")
    parser.add_argument("--declarative", action="store_true", help="skip references that read as no specification")
    options = parser.parse_args()
    is_run = Path(options.source, DATASET).is_dir()
    rows = list(finished(Path(options.source)) if is_run else specified(options))
    tasks = [row for row in rows if "task_id" in row]
    programs = Counter(row["is_mutant"] for row in rows if "task_id" not in row)
    for is_mutant, kind in ((False, "solutions"), (True, "mutants")):
        labels = Counter(task["label"] for task in tasks if task["is_mutant"] == is_mutant)
        print(f"{programs[is_mutant]} {kind}, with {labels.total()} statements: {dict(sorted(labels.items()))}")
    functional = [task for task in tasks if task["category"] == "functional" and not task["is_mutant"]]
    strong = {t["program_id"] for t in functional if t["label"] != "refuted" and (t["spec_strength"] or 0) >= STRONG}
    print(f"{len(strong)} solutions have an unbroken functional statement of strength {STRONG} or more")
    for category in Category:
        print(category, dict(sorted(Counter(task["label"] for task in tasks if task["category"] == category).items())))
    labelled = [task for task in tasks if task["label"] != "open"]
    print(f"{len({task['problem_id'] for task in labelled})} problems have a labelled task")
    for name, chosen in (("broken from unbroken", tasks), ("refuted from proved", labelled)):
        examples = [Example(t["group_id"], t["prompt"], t["statement"], t["label"] == "refuted") for t in chosen]
        for view, accuracy in guessability(examples).items():
            print(f"balanced accuracy in telling {name}, by the {view}: {accuracy:.1%}")


if __name__ == "__main__":
    main()
