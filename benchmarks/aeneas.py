"""Measures the Aeneas back end with the real tools, beside the built-in translator.

python -m benchmarks.aeneas folders FOLDER...    each holds a `solution.rs`, and perhaps a `problem.json`
python -m benchmarks.aeneas sample SOURCE... [--seed S] [--count N]    half compiled from SOURCE, half generated
"""

import argparse
import os
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from random import Random

from aegis.core.drops import Drop
from aegis.core.inputs import edges, within
from aegis.core.outcomes import Inconclusive, Returned
from aegis.core.records import Problem, Translation
from aegis.lean.pool import Lean
from aegis.problems.generated.generator import generate
from aegis.problems.reference.compiler import compile_reference
from aegis.problems.solve import program_of
from aegis.problems.sources.load import load, load_all
from aegis.rust.executable import compile_program
from aegis.rust.signature import read_signature
from aegis.translate.aeneas import installation, translator
from aegis.translate.builtin import translator as builtin
from aegis.validate.differential import validate
from aegis.validate.examples import check_examples

STEPS = 2000
"""The two translations are compared on inputs that Rust finishes in this many steps."""


class Measure:
    def __init__(self, lean: Lean) -> None:
        self.lean, self.tools = lean, installation.require()
        self.counts: dict[str, Counter[str]] = defaultdict(Counter)
        self.cpu: dict[str, list[float]] = defaultdict(list)

    def program(self, kind: str, name: str, rust: str, problem: Problem | None, compared: bool) -> None:
        entry, counts = problem.entry if problem else None, self.counts[kind]
        theirs = self._timed(f"{kind}, Aeneas", lambda: translator.translate(rust, entry, self.tools, self.lean))
        ours = self._timed(f"{kind}, built-in", lambda: builtin.translate(rust, entry)) if compared else None
        counts["programs"] += 1
        if isinstance(theirs, Drop):
            return print(f"{name}: {theirs.reason}: {theirs.detail.splitlines()[0]}", flush=True)
        counts["translated"] += 1
        counts["rewritten"] += theirs.rust != rust
        if problem and (drop := self._validate(problem, theirs)):
            print(f"{name}: {drop.reason}: {drop.detail[:300]}", flush=True)
        elif problem:
            counts["validated"] += 1
        if isinstance(ours, Translation):
            counts["translated by both"] += 1
            self._compare(name, theirs, ours, problem, counts)
        return None

    def _timed(self, title: str, translate: Callable[[], Translation | Drop]) -> Translation | Drop:
        """This process and those that it waits for: not the Lean worker, whose work validation would otherwise do."""
        before = sum(os.times()[:4])
        result = translate()
        self.cpu[title].append(sum(os.times()[:4]) - before)
        return result

    def _validate(self, problem: Problem, translation: Translation) -> Drop | None:
        program = program_of(problem, translation.rust, "benchmark")
        if isinstance(program, Drop):
            return program
        result = check_examples(problem, program) or validate(problem, program, translation, self.lean, 0)
        return result if isinstance(result, Drop) else None

    def _compare(
        self, name: str, theirs: Translation, ours: Translation, problem: Problem | None, counts: Counter[str]
    ) -> None:
        types = [self._type(translation) for translation in (theirs, ours)]
        counts["of the same type"] += types[0] == types[1]
        if types[0] != types[1]:
            return print(f"{name}: the types differ: {types}", flush=True)
        entry = problem.entry if problem else theirs.entry.partition(".")[2].strip("«»")
        signature = read_signature(theirs.rust, entry)
        if isinstance(signature, Drop):
            return print(f"{name}: not run: {signature.detail}", flush=True)
        pre, rng = program_of(problem, theirs.rust, "benchmark").precondition if problem else (), Random(name)
        inputs = [*islice(within(signature, pre, rng), 100), *islice(edges(signature, pre, rng), 20)]
        in_rust = compile_program(theirs.rust, signature).run(inputs, STEPS)
        inputs = [x for x, outcome in zip(inputs, in_rust, strict=True) if not isinstance(outcome, Inconclusive)]
        runs = [self.lean.run(translation, signature, inputs) for translation in (theirs, ours)]
        results = [[o.wire if isinstance(o, Returned) else type(o) for o in run] for run in runs]
        agree = results[0] == results[1] and Inconclusive not in results[0]
        counts["agree"] += agree
        counts["inputs compared"] += len(inputs)
        return None if agree else print(f"{name}: the translations disagree", flush=True)

    def _type(self, translation: Translation) -> str:
        """As Lean prints it, with every name in full."""
        check = f"set_option pp.fullNames true in #check (@{translation.entry})"
        done = self.lean.elaborate(check, context=[translation.lean])
        assert done.ok, done.errors
        return " ".join(done.messages[-1].text.split()).partition(" : ")[2]

    def report(self) -> None:
        print(self.tools.name)
        for kind, counts in self.counts.items():
            print(f"{kind}: {', '.join(f'{count} {what}' for what, count in counts.items())}")
        for title, seconds in self.cpu.items():
            print(
                f"{title}: median {statistics.median(seconds):.2f} CPU s, mean {statistics.mean(seconds):.2f}",
                flush=True,
            )


def compiled(sources: list[str], rng: Random) -> Iterator[tuple[Problem, str]]:
    """Problems, in a random order, whose reference compiles to Rust that passes their tests."""
    problems = [entry.content for entry in load_all(sources) if isinstance(entry.content, Problem)]
    for problem in rng.sample(problems, len(problems)):
        rust = compile_reference(problem) if problem.reference else None
        program = program_of(problem, rust, "benchmark") if isinstance(rust, str) else None
        if program and not isinstance(program, Drop) and not check_examples(problem, program):
            yield problem, program.rust


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("mode", choices=["folders", "sample"])
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=300)
    options = parser.parse_args()
    with Lean() as lean:
        measure = Measure(lean)
        if options.mode == "folders":
            for folder in map(Path, options.paths):
                problem = next(load(str(folder))).content if (folder / "problem.json").exists() else None
                measure.program(folder.parent.name, folder.name, (folder / "solution.rs").read_text(), problem, True)
        else:
            pairs = zip(compiled(options.paths, Random(options.seed)), generate(options.seed), strict=False)
            for number, ((problem, rust), generated) in enumerate(islice(pairs, options.count // 2), 1):
                measure.program("compiled", problem.id, rust, problem, False)
                measure.program("generated", generated.id, generated.rust, generated, False)
                if number % 10 == 0:
                    measure.report()
        measure.report()


if __name__ == "__main__":
    main()
