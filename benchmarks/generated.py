"""Measures how varied the generated problems are, and runs their Rust against their specifications.

python -m benchmarks.generated [--seed S] [--count N] [--checked N]
"""

import argparse
import time
from collections import Counter
from itertools import islice
from random import Random
from typing import NamedTuple

from aegis.core.drops import Drop
from aegis.core.inputs import edges, within
from aegis.core.outcomes import Returned
from aegis.core.records import Problem
from aegis.core.spec.evaluate import evaluator
from aegis.core.spec.parse import parse as parse_spec
from aegis.core.spec.syntax import RESULT
from aegis.core.values import from_wire
from aegis.problems.generated.erasure import erase
from aegis.problems.generated.generator import generate
from aegis.rust.executable import compile_program
from aegis.rust.signature import read_signature
from aegis.rust.syntax import field, parse, text, walk
from aegis.validate.examples import show_call, show_outcome

LOOPS = ("for_expression", "while_expression", "loop_expression")
ASSIGNMENTS = ("assignment_expression", "compound_assignment_expr")
LONGEST = 200
"""No generated problem allows a longer sequence."""


def is_demanding(rust: str) -> bool:
    """Whether it has nested loops, an assignment to an indexed place, or a function that calls itself."""
    for node in walk(parse(rust)):
        if node.type in LOOPS and any(inner.type in LOOPS for inner in walk(field(node, "body"))):
            return True
        if node.type in ASSIGNMENTS and field(node, "left").type == "index_expression":
            return True
        if node.type == "function_item":
            calls = (text(field(call, "function")) for call in walk(node) if call.type == "call_expression")
            if text(field(node, "name")) in calls:
                return True
    return False


class Comparison(NamedTuple):
    run: int
    decided: int
    """On how many of the inputs run the specification could be evaluated."""
    fault: str | None


def compare(problem: Problem, typical: int, extreme: int) -> Comparison:
    """The Rust must return on every input, the largest included, with a result that the specification allows."""
    signature = read_signature(problem.rust, problem.entry)
    executable = compile_program(problem.rust, signature)
    if isinstance(executable, Drop):
        return Comparison(0, 0, executable.detail)
    precondition, rng = tuple(map(parse_spec, problem.constraints)), Random(problem.id)
    inputs = [
        *islice(within(signature, precondition, rng), typical),
        *islice(edges(signature, precondition, rng, LONGEST), extreme),
    ]
    holds = evaluator(parse_spec(problem.specification), [*(p.name for p in signature.parameters), RESULT])
    decided = 0
    for arguments, outcome in zip(inputs, executable.run(inputs), strict=True):
        returned = isinstance(outcome, Returned)
        verdict = returned and holds(*arguments, from_wire(outcome.wire, signature.output, signature))
        if verdict is False:
            fault = f"{show_call(arguments, signature)} {show_outcome(outcome, signature)}"
            return Comparison(len(inputs), decided, fault)
        decided += verdict is True
    return Comparison(len(inputs), decided, None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=20_000, help="how many problems to generate")
    parser.add_argument("--checked", type=int, default=1000, help="how many of them to compile and run")
    options = parser.parse_args()

    start = time.process_time()
    problems = list(islice(generate(options.seed), options.count))
    print(f"{(time.process_time() - start) / len(problems) * 1000:.1f} CPU ms a problem")
    shapes = [erase(problem.rust).shape for problem in problems]
    demanding = [is_demanding(problem.rust) for problem in problems]
    for size in sorted({min(size, len(problems)) for size in (500, 2000, len(problems))}):
        groups = Counter(problem.group for problem in problems[:size])
        print(
            f"first {size}: {len(set(shapes[:size]))} shapes, {sum(demanding[:size]) / size:.0%} demanding,",
            f"{len(groups)} groups, the largest of {max(groups.values())}",
        )

    comparisons = [compare(problem, 100, 12) for problem in problems[: options.checked]]
    for problem, comparison in zip(problems, comparisons, strict=False):
        if comparison.fault:
            print(f"{problem.group} {problem.id}: {comparison.fault}")
    print(
        f"{len(comparisons)} programs, {sum(c.run for c in comparisons)} inputs run,",
        f"{sum(c.decided for c in comparisons)} decided by the specification,",
        f"{sum(c.fault is not None for c in comparisons)} programs at fault",
    )


if __name__ == "__main__":
    main()
