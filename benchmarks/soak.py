"""Sends mixed submissions to a server of its own on loopback, while killing that server's workers at random.

python -m benchmarks.soak RUN [--submissions N]
"""

import argparse
import os
import signal
import subprocess
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

from aegis.pipeline.reading import dataset_of, read_rows
from aegis.pipeline.rows import Row
from aegis.rewards import Rewards

CLIENTS, BATCH, TASKS_OF_EACH_LABEL, SUBMISSIONS_PER_KILL = 4, 16, 10, 250
OPTIONS = ("--jobs=2", "--max-pending=48", "--cpu-seconds=1", "--memory-mb=150")
"""Small limits keep the endless submissions cheap, and make the clients meet 429."""


class Kind(NamedTuple):
    weight: float
    text: str
    cause: str | None


KINDS = {
    "right": Kind(6, "{proof}", None),
    "other label": Kind(2, "{opposite}", "does not elaborate"),
    "wrong": Kind(25, "theorem solution : Statement := trivial", "does not elaborate"),
    "prose": Kind(25, "I could not find a proof.", "does not elaborate"),
    "sorry": Kind(20, "theorem solution : Statement := by sorry", "not allowed"),
    "axiom": Kind(17, "axiom cheat : False\ntheorem solution : Statement := cheat.elim", "not allowed"),
    "other statement": Kind(3, "theorem solution : True := trivial", "wrong statement"),
    "endless": Kind(0.25, "theorem solution : Statement := by repeat (have := 1; clear this)", "over budget"),
    "hungry": Kind(0.75, "theorem big : 1 <<< 4000000000 > 0 := by decide +kernel", "over budget"),
    "enormous": Kind(1, "{proof}" + " " * 2_000_000, "too large"),
}


def descendants(pid: int) -> list[int]:
    found: list[int] = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            for child in map(int, listing.read_text().split()):
                found += [child, *descendants(child)]
    return found


def proc(pid: int, file: str) -> str:
    try:
        return Path(f"/proc/{pid}/{file}").read_text()
    except OSError:
        return ""


def own_memory_mb(pid: int) -> float:
    """Without the library's files, which every process maps."""
    return sum(int(line.split()[1]) for line in proc(pid, "status").splitlines() if line[:8] == "RssAnon:") / 1024


def identity(pid: int) -> tuple[int, list[str]]:
    """With its start time, since ids are reused."""
    return pid, proc(pid, "stat").rpartition(")")[2].split()[19:20]


def send(rewards: Rewards, rows: list[Row], number: int) -> Counter[tuple[str, str]]:
    rng = Random(number)
    row = rng.choice(rows)
    claims = ["solution : Statement", "solution : ¬ Statement"][:: 1 if row["label"] == "proved" else -1]
    names = rng.choices(list(KINDS), [kind.weight for kind in KINDS.values()], k=BATCH)
    texts = [KINDS[name].text.format(proof=row["proof"], opposite=row["proof"].replace(*claims)) for name in names]
    # No two are alike, or the server would judge them once.
    scores = rewards.score_many((row["task_id"], f"-- {number} {i}\n{text}") for i, text in enumerate(texts))
    outcomes: Counter[tuple[str, str]] = Counter()
    for name, score in zip(names, scores, strict=True):
        expected = (1, row["label"], None) if name == "right" else (0, "rejected", KINDS[name].cause)
        outcomes[name, "as expected" if (score.reward, score.verdict, score.cause) == expected else score.reason] += 1
    return outcomes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("--submissions", type=int, default=20_000)
    options = parser.parse_args()
    by_length = sorted(read_rows(dataset_of(options.run), "tasks"), key=lambda row: len(row["proof"]))
    rows = [r for v in ("proved", "refuted") for r in [r for r in by_length if r["label"] == v][:TASKS_OF_EACH_LABEL]]
    command = [sys.executable, "-m", "aegis", "serve", f"--run={options.run}", "--port=0", *OPTIONS]
    outcomes: Counter[tuple[str, str]] = Counter()
    rng, seen, memory, kills, started = Random(0), [], [], 0, time.monotonic()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            with Rewards(server.stdout.readline().split()[-1]) as rewards, ThreadPoolExecutor(CLIENTS) as clients:
                batches = [clients.submit(send, rewards, rows, n) for n in range(options.submissions // BATCH)]
                for batch in as_completed(batches):
                    outcomes += batch.result()
                    family = descendants(server.pid)
                    seen += [known for known in map(identity, family) if known[1]]
                    memory.append((own_memory_mb(server.pid), sum(map(own_memory_mb, family))))
                    if family and rng.random() < BATCH / SUBMISSIONS_PER_KILL:
                        with suppress(ProcessLookupError):
                            os.kill(rng.choice(family), signal.SIGKILL)  # A sandbox, a worker, or a worker's fork.
                            kills += 1
                    if len(memory) % 100 == 0:
                        print(f"{outcomes.total()} answered, {kills} killed", file=sys.stderr)
        finally:
            server.terminate()
    time.sleep(2)
    strays = sorted({pid for pid, start in seen if identity(pid) == (pid, start)})
    for (name, outcome), count in sorted(outcomes.items()):
        print(f"{count:6} {name}: {outcome}")
    quarters = [memory[i * len(memory) // 4 : (i + 1) * len(memory) // 4] for i in range(4)]
    for column, name in enumerate(("server", "workers and forks")):
        print(f"median MB in each quarter, {name}:", [round(median(m[column] for m in part)) for part in quarters])
    print(f"{outcomes.total()} answered in {time.monotonic() - started:.0f} s")
    print(f"{kills} processes killed; stray processes: {strays}")
    return int(bool(strays) or any(outcome != "as expected" for _, outcome in outcomes))


if __name__ == "__main__":
    sys.exit(main())
