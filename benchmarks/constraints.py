"""Measures how many LeetCode problems have all their constraints read, and how fast inputs for them are drawn.

    python benchmarks/constraints.py DATA

Signatures come from the Python annotations. A quarter of the problems, chosen by a hash of the id, was not looked
at while the forms were written, and is reported apart.
"""

import ast
import statistics
import sys
import time
from contextlib import suppress
from itertools import islice
from random import Random

from aegis.core.base import digest
from aegis.core.inputs import whole_domain, within
from aegis.core.json_values import Mismatch, from_json
from aegis.core.records import Problem
from aegis.core.types import BOOL, I64, U8, Adt, AdtType, Constructor, Parameter, SeqType, Signature, Type
from aegis.problems.constraints.precondition import read_constraints
from aegis.problems.names import snake_case
from aegis.problems.sources.load import load

TREE, LIST = AdtType("Tree"), AdtType("List")
ADTS = (
    Adt("Tree", True, (Constructor("Leaf", ()), Constructor("Node", (TREE, I64, TREE)))),
    Adt("List", True, (Constructor("Nil", ()), Constructor("Cons", (I64, LIST)))),
)
TYPES = {"int": I64, "bool": BOOL, "str": SeqType(U8), "TreeNode": TREE, "ListNode": LIST}
INPUTS = 300


def rust_type(annotation: ast.expr | None) -> Type:
    match annotation:
        case ast.Subscript(ast.Name("Optional"), inner):
            return rust_type(inner)
        case ast.Subscript(ast.Name("List" | "list"), inner):
            return SeqType(rust_type(inner))
        case ast.Name(name) | ast.Constant(str(name)):
            return TYPES[name]
    raise KeyError(annotation)


def signature_of(problem: Problem) -> Signature | None:
    functions = [node for node in ast.walk(ast.parse(problem.reference or "")) if isinstance(node, ast.FunctionDef)]
    arguments = next(f for f in functions if snake_case(f.name) == problem.entry).args.args[1:]
    try:
        parameters = tuple(Parameter(snake_case(arg.arg), rust_type(arg.annotation)) for arg in arguments)
    except KeyError:
        return None
    return Signature(problem.entry, parameters, I64, ADTS)


def seeds_of(problem: Problem, signature: Signature) -> list[object]:
    seeds = []
    for example in problem.examples[:10]:
        with suppress(Mismatch):
            seeds.append(from_json(example.args, signature.inputs, signature))
    return seeds


def is_held_out(problem: Problem) -> bool:
    return int(digest(problem.id), 16) % 4 == 0


def main(source: str) -> None:
    start = time.process_time()
    problems = [entry.content for entry in load(source) if isinstance(entry.content, Problem)]
    print(f"loaded {len(problems)} problems in {time.process_time() - start:.1f} CPU s")
    typed = [(problem, signature) for problem in problems if (signature := signature_of(problem))]
    start = time.process_time()
    read = [(problem, signature, read_constraints(problem, signature)) for problem, signature in typed]
    print(f"read constraints in {(time.process_time() - start) / len(read) * 1000:.1f} CPU ms a problem")
    for name, held_out in (("tuned on", False), ("held out", True)):
        complete = [not reading.unread for problem, _, reading in read if is_held_out(problem) == held_out]
        print(f"{name}: {sum(complete)} of {len(complete)} complete ({statistics.mean(complete):.1%})")

    costs, enough = [], 0
    for problem, signature, reading in read:
        if is_held_out(problem):
            seeds, start = seeds_of(problem, signature), time.process_time()
            count = sum(1 for _ in islice(within(signature, reading.conjuncts, Random(0), seeds), INPUTS))
            costs.append((time.process_time() - start) * 1000)
            enough += count == INPUTS or whole_domain(signature, reading.conjuncts) is not None
    median, slow = statistics.median(costs), statistics.quantiles(costs, n=20)[-1]
    print(f"held out: {INPUTS} inputs or the whole domain for {enough} of {len(costs)}")
    print(f"held out: {median:.1f} CPU ms at the median, {slow:.1f} at the 95th percentile")


if __name__ == "__main__":
    main(sys.argv[1])
