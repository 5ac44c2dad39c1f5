"""Figures for docs/rust.md. Run from the repository's root: `python -m benchmarks.translator PART [FOLDER | COUNT]`."""

import re
import resource
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from aegis.core.drops import Drop
from aegis.core.records import Pair, Problem, Program
from aegis.lean.pool import Lean
from aegis.problems.constraints.precondition import precondition
from aegis.problems.sources.load import load
from aegis.rust.signature import read_signature
from aegis.translate.builtin.translator import translate
from aegis.validate.differential import validate
from tests.translate.builtin import generator
from tests.translate.builtin.compare import compare_cases
from tests.translate.builtin.scaling import PARTS, repeated

BATCH = 25


def cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(rust, entry):
    start = cpu_seconds()
    translation = translate(rust, entry)
    return translation, cpu_seconds() - start


def checked(problem, translation, lean):
    signature = read_signature(translation.rust, problem.entry)
    if isinstance(signature, Drop):
        return signature
    conjuncts, complete = precondition(problem, signature)
    program = Program(
        rust=translation.rust, signature=signature, precondition=conjuncts, constraints_complete=complete, solved_by=""
    )
    return validate(problem, program, translation, lean, 0)


def programs(*sources):
    """Translates and validates each problem that has Rust."""
    problems = [entry.content for source in sources for entry in load(source)]
    problems = [problem for problem in problems if isinstance(problem, Problem) and problem.rust]
    translations = [timed(problem.rust, problem.entry) for problem in problems]
    valid = 0
    with Lean(workers=1) as lean:
        for problem, (translation, _) in zip(problems, translations, strict=True):
            result = translation if isinstance(translation, Drop) else checked(problem, translation, lean)
            valid += isinstance(result, Pair)
            if isinstance(result, Drop):
                print(f"{problem.id}: {result.reason}: {result.detail[:600]}", flush=True)
    costs = [cost for _, cost in translations]
    print(f"{valid} of {len(problems)} validate")
    print(f"CPU s a program: mean {statistics.mean(costs):.3f}, most {max(costs):.3f}")


def probes(folder):
    """Each probe is a `solution.rs` alone, with no tests. Only one, which has three valid inputs, has constraints."""
    constraints = {"byte_string_literal": ("0 <= i <= 2",)}
    results = Counter()
    with Lean(workers=1) as lean:
        for path in sorted(Path(folder).glob("*/solution.rs")):
            rust = path.read_text()
            entry = re.findall(r"pub fn (\w+)", rust)[-1]
            lines = constraints.get(path.parent.name, ())
            problem = Problem(id=entry, source="", license="", group="", entry=entry, examples=(), constraints=lines)
            translation = translate(rust, entry)
            result = translation if isinstance(translation, Drop) else checked(problem, translation, lean)
            results[result.reason if isinstance(result, Drop) else "validated"] += 1
            if isinstance(result, Drop):
                print(f"{path.parent.name}: {result.reason}: {result.detail.splitlines()[0][:200]}", flush=True)
    print(*(f"{count} {outcome}" for outcome, count in results.most_common()), sep="; ")


def scaling():
    translate(repeated("ifs", 1), "f")
    for shape in PARTS:
        runs = {n: timed(repeated(shape, n), "f") for n in (30, 60, 120, 240)}
        print(shape, *(f"{n}: {len(t.lean) // 1000} kB, {cost:.2f} s" for n, (t, cost) in runs.items()), sep=" | ")


def generated(count="2000", seed="1", first="0"):
    """Compares generated programs with rustc, on 24 inputs each. `first` resumes an interrupted run."""
    bodies, wrong, returned = generator.programs(int(count), int(seed)), 0, []
    with Lean(workers=1) as lean:
        for start in range(int(first), len(bodies), BATCH):
            batch = bodies[start : start + BATCH]
            try:
                found, counts = compare_cases(generator.crate(batch), lean, count=24)
            except AssertionError as failure:
                print(f"\nthe batch from {start} was not compared: {str(failure)[:1000]}")
                continue
            wrong += len(found)
            returned += counts.values()
            for name, disagreement in found.items():
                print(batch[int(name.removeprefix("case"))], disagreement, sep="\n")
            print(f"{len(returned)} programs, {wrong} disagree", end="\r", flush=True)
    print(f"\n{sum(map(bool, returned))} returned normally on some input, {sum(returned)} times in all")
    print(f"{cpu_seconds():.0f} CPU s")


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
