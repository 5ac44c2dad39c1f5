"""Times the judge on a dataset's labels, through each interface, against cold `lean` and Comparator.

python -m benchmarks.judge RUN [TASKS]
"""

import os
import random
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from aegis import Judge
from aegis.core.task_file import HOLE
from aegis.pipeline.audit.checker import PASSED, Claim
from aegis.pipeline.audit.comparator import Comparator
from aegis.pipeline.audit.stock import run_lean
from aegis.pipeline.reading import dataset_of, read_rows
from aegis.pipeline.rows import Row
from aegis.rewards import Rewards
from benchmarks.soak import descendants, proc

AEGIS = [sys.executable, "-m", "aegis"]
BASELINES = ("cold lean", "Comparator")


def cpu_seconds() -> float:
    """Used so far by this process and all under it, living or ended; those living, to the nearest tick."""
    ticks = (tick for pid in descendants(os.getpid()) for tick in proc(pid, "stat").rpartition(")")[2].split()[11:15])
    ended = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") + ended + time.process_time()


def timed(is_right: Callable[[Row], bool], row: Row) -> float:
    before = cpu_seconds()
    assert is_right(row), row["task_id"]
    return cpu_seconds() - before


def by_command(run: Path, row: Row) -> bool:
    command = [*AEGIS, "check", row["task_id"], "-", "--run", str(run)]
    return row["label"] in subprocess.run(command, input=row["proof"], capture_output=True, text=True).stdout


def by_comparator(comparator: Comparator, row: Row) -> bool:
    return comparator.check(Claim(row["lean"].removesuffix(HOLE), row["proof"], row["label"])) == PASSED


def measure(run: Path, sample: list[Row]) -> dict[str, list[float]]:
    with subprocess.Popen([*AEGIS, "serve", f"--run={run}", "--port=0", "--jobs=1"], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            with Judge(run, workers=1) as judge, Rewards(server.stdout.readline().decode().split()[-1]) as rewards:
                judge.lean.elaborate()
                rewards.score(sample[0]["task_id"], " " * 2_000_000)  # It connects, and warms no task.

                def python(row: Row) -> bool:
                    return judge.check(row["task_id"], row["proof"]).verdict == row["label"]

                def http(row: Row) -> bool:
                    return rewards.score(row["task_id"], row["proof"]).verdict == row["label"]

                ways = {"Python, new task": python, "Python, seen task": python}
                ways |= {"HTTP, new task": http, "HTTP, seen task": http, "aegis check": partial(by_command, run)}
                ways["cold lean"] = lambda row: run_lean(row["lean"].replace(HOLE, row["proof"])).status == 0
                if comparator := Comparator.find():
                    ways["Comparator"] = partial(by_comparator, comparator)
                times = [[timed(way, row) for way in ways.values()] for row in sample]
        finally:
            server.terminate()
    return dict(zip(ways, map(list, zip(*times, strict=True)), strict=True))


def main(run: Path, count: int) -> None:
    rows = list(read_rows(dataset_of(run), "tasks"))
    random.Random(0).shuffle(rows)
    print("Median CPU ms, and the median of each baseline's time over that time")
    for label in ("proved", "refuted"):
        # One task of each program, so that a new task finds nothing warm.
        if sample := list({row["program_id"]: row for row in rows if row["label"] == label}.values())[:count]:
            print(f"{len(sample)} {label}")
            times = measure(run, sample)
            for way, own in times.items():
                gains = {b: median(x / y for x, y in zip(times[b], own, strict=True)) for b in BASELINES if b in times}
                said = "".join(f"{gain:7.1f}x {name}" for name, gain in gains.items())
                print(f"  {way:18}{1000 * median(own):6.0f}{said}", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 20)
