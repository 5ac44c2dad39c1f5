"""Figures for docs/rust.md. Run from the repository's root: `python -m benchmarks.translator PART [FOLDER | COUNT]`."""

import resource
import statistics
import sys
import time

from aegis.core.drops import Drop
from aegis.core.records import Pair, Problem, Program
from aegis.lean.pool import Lean
from aegis.problems.constraints.precondition import precondition
from aegis.problems.sources.load import load
from aegis.rust.signature import read_signature
from aegis.translate.builtin.translator import translate
from aegis.validate.differential import validate


def cpu_seconds():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(rust, entry):
    start = cpu_seconds()
    translation = translate(rust, entry)
    return translation, cpu_seconds() - start


def checked(problem, translation, lean, constrained=True):
    signature = read_signature(translation.rust, problem.entry)
    if isinstance(signature, Drop):
        return signature
    conjuncts, complete = precondition(problem, signature) if constrained else ((), True)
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


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
