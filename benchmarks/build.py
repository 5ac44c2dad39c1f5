"""Figures for docs/performance.md: python -m benchmarks.build OUT [ARGUMENTS OF aegis build]

Builds into the new folder OUT, then prints the CPU that took, beside cold `lean` on a sample of the same proofs.
"""

import ctypes
import os
import resource
import subprocess
import sys
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import mean

from aegis.core.task_file import HOLE
from aegis.pipeline.audit.stock import run_lean
from aegis.pipeline.reading import read_rows
from aegis.problems.generated.erasure import erase
from benchmarks.generated import is_demanding
from benchmarks.judge import timed

PR_SET_CHILD_SUBREAPER = 36
SAMPLE = 30


def timed_build(out, arguments):
    """CPU and wall seconds. Lean's workers outlive their lanes by a moment, so they are adopted to be counted."""
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    before, started = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]), time.monotonic()
    subprocess.run([sys.executable, "-m", "aegis", "build", "--out", out, *arguments], check=False)
    with suppress(ChildProcessError):
        while True:
            os.wait()
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, time.monotonic() - started


def cold(row):
    return timed(lambda row: run_lean(row["lean"].replace(HOLE, row["proof"])).status == 0, row)


def main(out, arguments):
    cpu, wall = timed_build(out, arguments)
    print(f"\nbuild: {cpu:.0f} CPU s, {wall:.0f} s")
    programs = [row for row in read_rows(out / "dataset", "programs") if not row["is_mutant"]]
    print("programs by source:", dict(Counter(row["source"] for row in programs)))
    print(
        "with every constraint read:", dict(Counter(row["source"] for row in programs if row["constraints_complete"]))
    )
    if not (tasks := list(read_rows(out / "dataset", "tasks"))):
        return
    print("labels:", sorted(Counter((row["category"], row["label"]) for row in tasks).items()))
    used = {row["problem_id"] for row in tasks}
    shapes = {erase(row["rust"]).shape: row["rust"] for row in programs if row["problem_id"] in used}
    demanding = sum(map(is_demanding, shapes.values()))
    print(f"{len(used)} problems gave tasks; {len(shapes)} of their solutions differ without names and constants")
    print(f"{demanding} of those have nested loops, indexed mutation or recursion")
    baseline = len(tasks) * mean(map(cold, Random(0).sample(tasks, min(SAMPLE, len(tasks)))))
    print(
        f"cold lean on its {len(tasks)} proofs, from {SAMPLE}: {baseline:.0f} CPU s; the build is {cpu / baseline:.2f}x"
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
