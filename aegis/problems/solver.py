"""Has a model write a problem's Rust, and repair it from what the checks say."""

import re
from collections.abc import Callable

import msgspec
from anthropic.types import MessageParam

from aegis.core.drops import Drop, Reason
from aegis.core.records import Problem
from aegis.core.templating import templates
from aegis.llm.client import Client

ROUNDS = 5

_TESTS_SHOWN = 3
_FENCE = re.compile(r"^(`{3,}) *(?:rust|rs)? *\r?\n(.*?)^\1\s*$", re.DOTALL | re.MULTILINE | re.IGNORECASE)

_FINAL = {
    "refusal": Drop(Reason.MODEL_REFUSED, "the model declined to answer"),
    "model_context_window_exceeded": Drop(Reason.TOO_LARGE, "the conversation does not fit the model's context"),
}
_CUT_OFF = Drop(Reason.NO_CODE, "the reply was cut off at its length limit; think and write more briefly")
_NO_CODE = Drop(Reason.NO_CODE, "the reply has no `rust` code block")


def solve_with_model(problem: Problem, client: Client, check: Callable[[str], Drop | None]) -> Drop | None:
    """Ends when `check` passes a solution, or with its last complaint after `ROUNDS` replies."""
    tests = sorted((msgspec.json.encode({"args": e.args, "expected": e.expected}) for e in problem.examples), key=len)
    opening = _prompt("problem", problem=problem, tests=[test.decode() for test in tests[:_TESTS_SHOWN]])
    conversation: list[MessageParam] = [{"role": "user", "content": opening}]
    for _ in range(ROUNDS):
        reply = client.ask(_prompt("system"), conversation)
        if reply.stop in _FINAL:
            return _FINAL[reply.stop]
        blocks = _FENCE.findall(reply.text)
        # A reply that was cut off may hold a draft, but not its answer.
        drop = _CUT_OFF if reply.stop == "max_tokens" else check(blocks[-1][1]) if blocks else _NO_CODE
        if drop is None:
            return None
        conversation += [*reply.turns, {"role": "user", "content": _prompt("repair", drop=drop)}]
    return drop


def _prompt(name: str, **values: object) -> str:
    return templates("aegis.problems", "prompts").get_template(f"solver_{name}.md.jinja").render(values)
