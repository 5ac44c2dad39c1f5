"""Has a model write claims about a program, in a conversation of its own that no prover's work enters."""

import re
from collections.abc import Callable, Sequence

import msgspec
from anthropic.types import MessageParam

from aegis.core.drops import Drop, Reason
from aegis.core.records import Claim, Pair, Problem, Task
from aegis.core.spec.operators import OPERATORS
from aegis.core.spec.statement import statement
from aegis.core.spec.syntax import TRUE
from aegis.core.templating import templates
from aegis.llm.client import Client
from aegis.specgen.offers import Offer

ROUNDS = 3
MAX_CLAIMS = 12

_FENCE = re.compile(r"^(`{3,}) *(?:json)? *\r?\n(.*?)^\1\s*$", re.DOTALL | re.MULTILINE | re.IGNORECASE)
_TOLD = (
    Reason.ILL_FORMED_STATEMENT,
    Reason.IGNORES_RESULT,
    Reason.NARROW_PRECONDITION,
    Reason.IDLE_IMPLICATION,
    Reason.TRIVIAL_STATEMENT,
)
"""The drops that the agent hears of. The others would tell it that a claim is provable, or false."""

Vet = Callable[[tuple[Offer, ...], tuple[Claim, ...]], list[Task | Drop]]


def write_claims(problem: Problem, pair: Pair, kept: Sequence[Task], client: Client, vet: Vet) -> list[Task | Drop]:
    """What became of each claim of up to `ROUNDS` replies. `vet` gets new offers, and the claims kept so far."""
    program = pair.program
    frame = statement(program.precondition, TRUE, program.signature, pair.translation.entry)
    functions = sorted({row.name for row in OPERATORS if row.name.isidentifier()} - {"and", "or", "not", "if", "in"})
    system = _prompt("system", functions=functions, most=MAX_CLAIMS)
    opening = _prompt("problem", problem=problem, rust=program.rust, frame=frame)
    conversation: list[MessageParam] = [{"role": "user", "content": opening}]
    results: list[Task | Drop] = []
    for _ in range(ROUNDS):
        reply = client.ask(system, conversation)
        if reply.stop in ("refusal", "model_context_window_exceeded"):
            reason = Reason.MODEL_REFUSED if reply.stop == "refusal" else Reason.TOO_LARGE
            return [*results, Drop(reason, f"the spec agent stopped: {reply.stop}")]
        offers = _offers(reply.text, is_cut_off=reply.stop == "max_tokens")
        tasks = [*kept, *(task for task in results if isinstance(task, Task))]
        new: list[Task | Drop] = [offers] if isinstance(offers, Drop) else vet(offers, tuple(t.claim for t in tasks))
        results += new
        told = [(number, drop) for number, drop in enumerate(new, 1) if isinstance(drop, Drop) and drop.reason in _TOLD]
        if not told:
            break
        feedback = _prompt("repair", drops=told, is_unread=isinstance(offers, Drop))
        conversation += [*reply.turns, {"role": "user", "content": feedback}]
    return results


def _offers(text: str, *, is_cut_off: bool) -> tuple[Offer, ...] | Drop:
    if is_cut_off or not (blocks := _FENCE.findall(text)):
        why = "was cut off at its length limit" if is_cut_off else "has no `json` code block"
        return Drop(Reason.ILL_FORMED_STATEMENT, f"the reply {why}")
    try:
        return msgspec.json.decode(blocks[-1][1], type=tuple[Offer, ...])[:MAX_CLAIMS]
    except (msgspec.DecodeError, RecursionError) as error:
        return Drop(Reason.ILL_FORMED_STATEMENT, f"the reply's JSON cannot be read: {error}")


def _prompt(name: str, **values: object) -> str:
    return templates("aegis.specgen", "prompts").get_template(f"agent_{name}.md.jinja").render(values)
