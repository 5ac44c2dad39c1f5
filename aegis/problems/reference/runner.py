"""Runs a Python reference on many inputs. It is a script for the sandbox, and imports nothing of aegis.

It reads one JSON job. It writes `started`, then for each input `[result, arguments afterwards]`, or `null` if the call
raised, ran out of steps or gave something that JSON cannot hold.
"""

import json
import os
import sys
from collections import deque
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Any

_USUAL_MODULES = ("typing", "collections", "functools", "itertools", "heapq", "bisect", "string", "math")
_SETUP_STEPS = 2_000_000
_MAX_NODES = 100_000


class ListNode:
    def __init__(self, val: int = 0, next: Any = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(self, val: int = 0, left: Any = None, right: Any = None) -> None:
        self.val, self.left, self.right = val, left, right


class OutOfSteps(BaseException):
    pass


def within(steps: int, action: Callable[..., Any], *arguments: Any) -> Any:
    """A step is a line, a call or a return."""

    def trace(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal steps
        steps -= 1
        if steps < 0:
            raise OutOfSteps
        return trace

    sys.settrace(trace)
    try:
        result = action(*arguments)
    finally:
        sys.settrace(None)
    if steps < 0:
        raise OutOfSteps
    return result


def decode(data: Any) -> Any:
    match data:
        case {"tuple": items}:
            return tuple(map(decode, items))
        case {"ListNode": values}:
            head = None
            for value in reversed(values):
                head = ListNode(value, head)
            return head
        case {"TreeNode": values}:
            nodes = [None if value is None else TreeNode(value) for value in values]
            children = iter(nodes[1:])
            for node in filter(None, nodes):
                node.left, node.right = next(children, None), next(children, None)
            return nodes[0] if nodes else None
    return list(map(decode, data)) if isinstance(data, list) else data


def encode(value: Any) -> Any:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, set | frozenset):
        return sorted(map(encode, value))
    if isinstance(value, list | tuple | deque | range | Iterator):
        return list(map(encode, value))
    if not hasattr(value, "val"):
        return value
    found: list[Any] = []
    queue = deque([value])
    while queue and len(found) < _MAX_NODES:
        node = queue.popleft()
        found.append(node and node.val)
        queue.extend(() if node is None else (node.next,) if hasattr(node, "next") else (node.left, node.right))
    while found[-1] is None:
        found.pop()
    return found


def main() -> None:
    job = json.load(sys.stdin)
    results = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    results.write("started\n")
    names: dict[str, Any] = {"__name__": "reference", "ListNode": ListNode, "TreeNode": TreeNode}
    usual = "".join(f"import {module}\nfrom {module} import *\n" for module in _USUAL_MODULES)
    exec(f"{usual}from builtins import pow", names)
    within(_SETUP_STEPS, exec, job["source"], names)

    def call(arguments: list[Any]) -> Any:
        function = getattr(names["Solution"](), job["name"]) if job["is_method"] else names[job["name"]]
        return function(*arguments)

    for data in job["inputs"]:
        try:
            arguments = decode(data)
            result = within(job["steps"], call, arguments)
            line = json.dumps([encode(result), encode(arguments) if result is None else []], allow_nan=False)
        except BaseException:
            line = "null"
        results.write(line + "\n")


if __name__ == "__main__":
    main()
