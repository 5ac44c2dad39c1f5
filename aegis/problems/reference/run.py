"""Runs a problem's Python reference in the sandbox, on inputs of a Rust signature."""

import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from aegis.core.base import AegisError
from aegis.core.json_values import Mismatch, from_json, to_json
from aegis.core.records import Problem
from aegis.core.types import UNIT, BoolType, IntType, Signature
from aegis.core.values import Input, Value
from aegis.problems.reference import types as python
from aegis.problems.reference.python.interface import parameter_types
from aegis.problems.reference.python.source import find_entry, parse
from aegis.toolchain.sandbox import MB, Sandbox

STEPS = 20_000
"""The budget of one call: lines, calls and returns."""

_RUNNER = Path(__file__).with_name("runner.py")
_STARTED = "started"


def run_reference(problem: Problem, signature: Signature, inputs: Sequence[Input]) -> list[Value | None]:
    """For each input a value of `signature.tested`, or None if the reference gives none."""
    try:
        function, is_method = find_entry(parse(problem.reference or ""), problem.entry)
        function.args.args = function.args.args[is_method:]
        types = parameter_types(function, problem.examples)
    except python.Refusal:
        return [None] * len(inputs)
    rows = [to_json(arguments, signature.inputs, signature) for arguments in inputs]
    job = {
        "source": problem.reference,
        "name": function.name,
        "is_method": is_method,
        "steps": STEPS,
        "inputs": [[_as_python(data, type_) for data, type_ in zip(row, types, strict=False)] for row in rows],
    }
    sandbox = Sandbox(
        profile="program",
        read=[Path(sys.base_prefix), _RUNNER],
        environment={"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"},
        cpu_seconds=10,
        memory_bytes=512 * MB,
    )
    done = sandbox.run([os.path.realpath(sys.executable), "-S", "-P", "-B", _RUNNER], json.dumps(job).encode())
    lines = done.stdout.decode(errors="replace").split("\n")[:-1]
    if lines[:1] != [_STARTED]:
        raise AegisError(f"Python did not start in the sandbox (status {done.status}): {done.stderr[-2000:]}")
    results = [_result(line, signature) for line in lines[1 : len(inputs) + 1]]
    return results + [None] * (len(inputs) - len(results))


def _as_python(data: Any, type_: python.Type) -> Any:
    """Bytes may be a string, characters or numbers in Python. The tests show which."""
    type_ = python.required(type_)
    if data is None:
        return None
    if type_ in python.NODES:
        return {python.noun(type_): data}
    if type_ in python.TEXTS:
        return data if isinstance(data, str) else "".join(map(chr, data if isinstance(data, list) else [data]))
    if isinstance(type_, python.Shape) and isinstance(data, str | list):
        items = data.encode() if isinstance(data, str) else data
        found = [_as_python(item, type_.items[at % len(type_.items)]) for at, item in enumerate(items)]
        return {"tuple": found} if type_.kind == "tuple" else found
    return data


def _result(line: str, signature: Signature) -> Value | None:
    type_ = signature.tested
    try:
        result, afterwards = json.loads(line)
        if signature.returns == UNIT:
            changed = [data for data, p in zip(afterwards, signature.parameters, strict=True) if p.passing == "mut"]
            result = changed[0] if len(changed) == 1 else changed
        # In Python, True is 1.
        if isinstance(type_, BoolType | IntType) and result in (0, 1):
            result = bool(result) if isinstance(type_, BoolType) else int(result)
        return from_json(result, type_, signature)
    except (Mismatch, ValueError, TypeError, RecursionError):
        return None
