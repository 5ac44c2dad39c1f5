"""Times the judge against cold `lean` on the labels of a dataset: python benchmarks/judge.py DATASET [TASKS]"""

import os
import random
import resource
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

import pyarrow.dataset

from aegis import Judge
from aegis.core.task_file import HOLE
from aegis.lean import build
from aegis.lean.texts import task_parts
from aegis.toolchain.install import prefix


def judge_cpu(judge):
    """Seconds used so far by this process, the worker and its forks, to the nearest tick."""
    sandbox = judge.lean.workers[0].pid
    worker = Path(f"/proc/{sandbox}/task/{sandbox}/children").read_text().strip()
    ticks = Path(f"/proc/{worker}/stat").read_text().split()[13:17]
    return time.process_time() + sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")


def check(judge, row):
    before = judge_cpu(judge)
    judgement = judge.check(row["task_id"], row["proof"])
    assert judgement.verdict == row["label"], (row["task_id"], judgement.reason)
    return judge_cpu(judge) - before


def cold(row):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(
        [prefix() / "bin/lean", "--stdin"],
        input=row["lean"].replace(HOLE, row["proof"]).encode(),
        env={"LEAN_PATH": str(build.library().oleans)},
        capture_output=True,
        check=True,
    )
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def main(dataset, count):
    columns = ["task_id", "lean", "label", "proof"]
    rows = pyarrow.dataset.dataset(dataset / "tasks").to_table(columns=columns).to_pylist()
    random.Random(0).shuffle(rows)
    print("Median CPU ms, and the median of cold lean's time over the judge's")
    for label in ("proved", "refuted"):
        # One task of each program, so that a new task finds nothing warm.
        sample = list({task_parts(row["lean"])[0]: row for row in rows if row["label"] == label}.values())[:count]
        with Judge(dataset, workers=1) as judge:
            judge.lean.elaborate()
            times = [(check(judge, row), check(judge, row), cold(row)) for row in sample]
        if times:
            new, seen, stock = (round(1000 * median(column)) for column in zip(*times, strict=True))
            gain_new, gain_seen = (median(row[2] / row[index] for row in times) for index in (0, 1))
            print(f"{len(times)} {label}: new {new} ({gain_new:.1f}x), seen {seen} ({gain_seen:.1f}x), cold {stock}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 40)
