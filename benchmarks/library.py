"""Times the library's tactics in a warm worker. Usage: python -m benchmarks.library FOLDER_OF_RECORDED_AENEAS_RUNS"""

import json
import os
import re
import sys
from pathlib import Path
from statistics import median

from aegis.core.json_values import from_json
from aegis.core.lean_text import argument, lean_value
from aegis.lean.pool import Lean
from aegis.rust.signature import read_signature


def text(*files: Path) -> str:
    return re.sub(r"^(import .*|noncomputable section)", "", "\n".join(map(Path.read_text, files)), flags=re.MULTILINE)


def program(folder: Path) -> str:
    return text(folder / "aeneas/Types.lean", folder / "aeneas/Funs.lean")


def cpu_seconds(process: Path) -> float:
    """Of a process in /proc and all its descendants, living or ended."""
    ticks = sum(map(int, (process / "stat").read_text().rpartition(")")[2].split()[11:15]))
    children = [child for file in process.glob("task/*/children") for child in file.read_text().split()]
    return ticks / os.sysconf("SC_CLK_TCK") + sum(cpu_seconds(Path("/proc", child)) for child in children)


def milliseconds(lean: Lean, proof: str, context: str, runs: int = 1) -> float | None:
    """The mean CPU time to elaborate and check `proof` after `context`, or None if it fails."""
    lean.elaborate(context=[context])
    start = cpu_seconds(Path("/proc/self"))
    if not all(lean.elaborate(proof, [context]).ok for _ in range(runs)):
        return None
    return 1000 * (cpu_seconds(Path("/proc/self")) - start) / runs


def first_test(folder: Path) -> str:
    problem = json.loads((folder / "problem.json").read_text())
    signature = read_signature((folder / "solution.rs").read_text(), problem["entry"])
    given = zip(problem["tests"][0]["args"], signature.inputs.items, strict=True)
    values = (argument(lean_value(from_json(data, type_, signature), type_, signature)) for data, type_ in given)
    return f"theorem runs : solution.{problem['entry']} {' '.join(values)} ⦃ _ => True ⦄ := by evaluate"


def main(root: Path) -> None:
    with Lean() as lean:
        for proof in sorted((root / "proofs").iterdir()):
            cost = milliseconds(lean, text(proof), program(root / "programs" / proof.stem), runs=5)
            print(f"{proof.stem}: {cost:.0f} ms")
        rows = [line.split("\t") for line in (root / "programs.tsv").read_text().splitlines()]
        folders = [root / "programs" / row[0] for row in rows if row[3] in ("clean", "axiom")]
        times = {folder.name: milliseconds(lean, first_test(folder), program(folder)) for folder in folders}
    done = [value for value in times.values() if value is not None]
    print(f"evaluate: {len(done)} of {len(times)} programs, median {median(done):.0f} ms, most {max(done):.0f} ms")
    print("not evaluated:", [name for name, value in times.items() if value is None])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
