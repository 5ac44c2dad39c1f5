"""Figures for docs/labels.md. Run from the repository's root:

python -m benchmarks.labels totality FOLDER_OF_RECORDED_AENEAS_RUNS builtin|aeneas
python -m benchmarks.labels statements SOURCE|held-out COUNT SEED
python -m benchmarks.labels run DIR
"""

import json
import os
import sys
from collections import Counter
from itertools import islice
from pathlib import Path
from random import Random

import duckdb

from aegis.core.drops import Drop
from aegis.core.records import Category, Claim, Label, Pair, Problem, Program, Task, Translation
from aegis.core.spec.statement import statement
from aegis.core.spec.syntax import TRUE
from aegis.labels.label import label_tasks
from aegis.lean.pool import Lean
from aegis.problems.constraints.precondition import precondition
from aegis.problems.generated.generator import generate
from aegis.problems.reference.compiler import compile_reference
from aegis.problems.sources.load import load
from aegis.rust.signature import read_signature
from aegis.specgen.freeze import specify
from aegis.translate.builtin.translator import translate
from benchmarks.library import cpu_seconds, program

HELD_OUT = ("digits", "graphs", "modular", "rearranging", "union_find")
"""Generated families, drawn at random, that the prover was not developed on."""


def pair_of(problem, translation):
    signature = read_signature(translation.rust, problem.entry)
    conjuncts, complete = precondition(problem, signature)
    solution = Program(
        rust=translation.rust, signature=signature, precondition=conjuncts, constraints_complete=complete, solved_by=""
    )
    return Pair(program=solution, translation=translation, inputs_compared=0)


def report(work, lean):
    counts, reasons, spent = Counter(), Counter(), 0
    for name, pair, tasks in work:
        lean.elaborate(context=[pair.translation.lean])
        before = cpu_seconds(Path(f"/proc/{os.getpid()}"))
        found = label_tasks(pair, tasks, lean, 0)
        spent += cpu_seconds(Path(f"/proc/{os.getpid()}")) - before
        for task, label in zip(tasks, found, strict=True):
            verdict = label.verdict if isinstance(label, Label) else "broken" if label.broken else "open"
            counts[task.claim.category, verdict] += 1
            reasons[f"{label.verdict}, {label.difficulty}" if isinstance(label, Label) else label.why] += 1
        print(name, dict(Counter(getattr(label, "verdict", None) or label.why for label in found)), flush=True)
    for category in dict.fromkeys(category for category, _ in sorted(counts)):
        print(category, {verdict: counts[category, verdict] for verdict in ("proved", "open", "refuted", "broken")})
    for reason, count in reasons.most_common():
        print(f"{count:5} {reason}")
    labelled = sum(count for (_, verdict), count in counts.items() if verdict in ("proved", "refuted"))
    print(f"{spent:.1f} CPU s, {spent / max(labelled, 1):.2f} s a label")


def recorded(folder, problem):
    """What Aeneas wrote, for the repaired program where it could not translate the first."""
    repaired = folder / "repaired" / problem.id
    run = repaired if repaired.is_dir() else folder / "programs" / problem.id
    text, rust = f"import Aeneas\n{program(run)}", (run / "solution.rs").read_text()
    return Translation(rust=rust, lean=text, entry=f"solution.{problem.entry}", translator="recorded")


def totality(lean, folder, translator):
    for problem in (entry.content for entry in load(f"{folder}/programs")):
        is_recorded = translator == "aeneas"
        pair = pair_of(
            problem, recorded(Path(folder), problem) if is_recorded else translate(problem.rust, problem.entry)
        )
        claim = Claim(Category.TOTALITY, pair.program.precondition, TRUE)
        text = statement(claim.pre, TRUE, pair.program.signature, pair.translation.entry)
        yield problem.id, pair, [Task(id=problem.id, claim=claim, statement=text, strength=None)]


def statements(lean, source, count, seed):
    if source in ("generated", "held-out"):
        problems = (p for p in generate(int(seed)) if (p.group.split("/")[1] in HELD_OUT) == (source == "held-out"))
    else:
        problems = [entry.content for entry in load(source) if isinstance(entry.content, Problem)]
        Random(seed).shuffle(problems)
    sources = ((problem, problem.rust or compile_reference(problem)) for problem in problems)
    translations = ((problem, translate(rust, problem.entry)) for problem, rust in sources if isinstance(rust, str))
    for problem, translation in islice(((p, t) for p, t in translations if not isinstance(t, Drop)), int(count)):
        pair = pair_of(problem, translation)
        yield problem.id, pair, specify(problem, pair, [], lean, 0).frozen.tasks


def of_run(folder):
    """The rates by category are those of the dataset, so they are the labeller's only if the run had no `--n`."""
    with duckdb.connect(f"{folder}/aegis.duckdb", read_only=True) as store:
        steps = store.sql("SELECT result FROM steps WHERE name LIKE '%label%'").fetchall()
        found = [label for (result,) in steps for label in json.loads(result)]
        reasons = Counter(label.get("why") or f"{label['verdict']}, {label['difficulty']}" for label in found)
        for reason, count in reasons.most_common():
            print(f"{count:5} {reason}")
        for config, label in (("tasks", "label"), ("open", "'open'")):
            if files := [str(file) for file in Path(folder, "dataset", config).glob("*.parquet")]:
                query = f"SELECT category, {label}, count(*) FROM read_parquet(?) GROUP BY ALL ORDER BY ALL"
                print(*store.execute(query, [files]).fetchall(), sep="\n")


if __name__ == "__main__":
    if sys.argv[1] == "run":
        of_run(sys.argv[2])
    else:
        with Lean() as pool:
            report({"totality": totality, "statements": statements}[sys.argv[1]](pool, *sys.argv[2:]), pool)
