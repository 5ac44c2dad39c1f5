"""Turns snippets of Python into problems. They are ours, so they run in this process."""

import ast
import bisect
import re
from pathlib import Path
from random import Random

from aegis.core.records import Example, Problem
from aegis.problems.reference import runner

MODULES = ("collections", "functools", "itertools", "heapq", "bisect", "operator", "math")
HEADER = (
    "".join(f"from {module} import *\n" for module in MODULES)
    + "from builtins import pow, abs\nfrom copy import copy\n"
)


def number(rng):
    return rng.randint(-4, 9)


def numbers(rng):
    return [number(rng) for _ in range(rng.randint(0, 7))]


def text(rng):
    return "".join(rng.choices(rng.choice(["ab", "abAB 1", "1 "]), k=rng.randint(0, 6)))


PARAMETERS = {
    **dict.fromkeys("abc", ("int", number)),
    **dict.fromkeys("st", ("str", text)),
    **dict.fromkeys(("xs", "ys"), ("list[int]", numbers)),
    "d": ("str", lambda rng: str(rng.randint(0, 9999))),
    "ws": ("list[str]", lambda rng: [text(rng) for _ in range(rng.randint(0, 5))]),
    "g": ("list[list[int]]", lambda rng: [numbers(rng)[:3] for _ in range(rng.randint(0, 4))]),
    "tree": ("TreeNode", numbers),
    "chain_": ("ListNode", numbers),
}


class SortedList(list):
    """What the snippets use of the library of that name."""

    def __init__(self, items=()):
        super().__init__(sorted(items))

    def add(self, item):
        bisect.insort(self, item)

    def discard(self, item):
        if item in self:
            self.remove(item)

    def bisect_left(self, item):
        return bisect.bisect_left(self, item)

    def bisect_right(self, item):
        return bisect.bisect_right(self, item)

    bisect = bisect_right


def sections(name):
    """The titles and texts in a file of snippets."""
    parts = re.split(r"^## (.*)\n", Path(__file__).with_name("snippets").joinpath(name).read_text(), flags=re.M)
    return list(zip(parts[1::2], parts[2::2], strict=True))


def one_liners():
    for line in Path(__file__).with_name("snippets").joinpath("idioms.txt").read_text().splitlines()[1:]:
        *statements, result = line.split("; ")
        used = {node.id for node in ast.walk(ast.parse(line)) if isinstance(node, ast.Name)}
        body = "".join(f"    {statement}\n" for statement in (*statements, f"return {result}"))
        yield line, f"def f({', '.join(name for name in PARAMETERS if name in used)}):\n{body}"


def problem_of(source, tries=150):
    """Its examples are all the random calls on which Python returns."""
    module = ast.parse(source)
    entry = next(node for node in ast.walk(module) if isinstance(node, ast.FunctionDef) and node.name == "f")
    parameters = [argument for argument in entry.args.args if argument.arg in PARAMETERS]
    for parameter in parameters:
        parameter.annotation = ast.parse(PARAMETERS[parameter.arg][0], mode="eval").body
    reference = HEADER + ast.unparse(module)
    names = {"TreeNode": runner.TreeNode, "ListNode": runner.ListNode, "SortedList": SortedList}
    exec(reference, names)
    function = names["Solution"]().f if "Solution" in names else names["f"]
    returns = any(isinstance(node, ast.Return) for node in ast.walk(entry))
    rng, examples = Random(0), []
    for _ in range(tries):
        kinds, makers = zip(*(PARAMETERS[parameter.arg] for parameter in parameters), strict=True)
        given = [make(rng) for make in makers]
        arguments = [
            runner.decode({k: data} if k.endswith("Node") else data) for k, data in zip(kinds, given, strict=True)
        ]
        try:
            result = function(*arguments)
        except (ArithmeticError, AttributeError, LookupError, StopIteration, TypeError, ValueError):
            continue
        examples.append(Example(given, runner.encode(result if returns else arguments[0])))
    return Problem(
        id="snippet", source="test", license="MIT", group="g", entry="f", examples=tuple(examples), reference=reference
    )
