"""Measures how many Python references compile to Rust, and how many of those then behave as the Python does.

    python benchmarks/reference.py EVERY SOURCE...

Every reference is compiled. A fifth of the problems, chosen by a hash of the id, was held out while the compiler
was tuned. Of these, one in EVERY is also built with rustc, run on its tests and compared with Python.
"""

import hashlib
import statistics
import sys
import time
from collections import Counter

from aegis.core.drops import Drop
from aegis.core.records import Problem, Program
from aegis.problems.constraints.precondition import precondition
from aegis.problems.reference.check import check_reference
from aegis.problems.reference.compiler import compile_reference
from aegis.problems.sources.load import load_all
from aegis.rust.signature import read_signature
from aegis.validate.examples import check_examples


def is_held_out(problem: Problem) -> bool:
    return hashlib.sha256(f"0:{problem.id}".encode()).digest()[0] % 5 == 0


def check(problem: Problem, rust: str) -> Drop | None:
    if isinstance(signature := read_signature(rust, problem.entry), Drop):
        return signature
    conjuncts, complete = precondition(problem, signature)
    program = Program(
        rust=rust, signature=signature, precondition=conjuncts, constraints_complete=complete, solved_by="reference"
    )
    return check_examples(problem, program) or check_reference(problem, program, seed=0)


def main(every: int, sources: list[str]) -> None:
    problems = [entry.content for entry in load_all(sources) if isinstance(entry.content, Problem)]
    checked = {problem.id for problem in list(filter(is_held_out, problems))[::every]}
    total: Counter[tuple[str, str]] = Counter()
    passed: Counter[tuple[str, str]] = Counter()
    causes: Counter[str] = Counter()
    seconds = []
    for problem in problems:
        start = time.process_time()
        rust = compile_reference(problem)
        seconds.append(time.process_time() - start)
        part = "held out" if is_held_out(problem) else "tuned on"
        drops = {f"{part}, compiled": rust if isinstance(rust, Drop) else None}
        if problem.id in checked:
            drops["held out, matches Python"] = rust if isinstance(rust, Drop) else check(problem, rust)
        for row, drop in drops.items():
            total[problem.source, row] += 1
            passed[problem.source, row] += drop is None
        if drop:
            causes[drop.detail if isinstance(rust, Drop) else drop.reason] += 1
    for key in sorted(total):
        print(f"{', '.join(key)}: {passed[key]} of {total[key]} ({passed[key] / total[key]:.1%})")
    print(f"CPU to compile: median {statistics.median(seconds) * 1000:.0f} ms, worst {max(seconds) * 1000:.0f} ms")
    for cause, count in causes.most_common(25):
        print(f"{count:5} {cause}")


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2:])
