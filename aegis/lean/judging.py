"""Takes a submission through the judge's two layers, each in a fork of its own."""

from aegis.lean.process import Worker
from aegis.lean.protocol import Accepted, Budget, Ending, Gate, Message, Refusal, Rejected, Submitted
from aegis.lean.verdicts import Cause, Judgement, not_accepted

_MOST_MESSAGES = 20
_ACCEPTED = {"proved": "Statement", "refuted": "¬ Statement"}


def judge(worker: Worker, task: int, code: str, budget: Budget, gate: Gate = "submission") -> Judgement:
    judgement = _attempt(worker, task, code, budget, gate, defer_kernel=True)
    # A tactic may rely on the kernel to fail, so what the kernel refuses is elaborated again as stock Lean would.
    if judgement.cause is Cause.REFUSED_BY_KERNEL:
        return _attempt(worker, task, code, budget, gate, defer_kernel=False)
    return judgement


def _attempt(worker: Worker, task: int, code: str, budget: Budget, gate: Gate, defer_kernel: bool) -> Judgement:
    action = {"submit": {"gate": gate, "deferKernel": defer_kernel}}
    reply = worker.ask(action, task, code.encode(errors="replace"), budget)
    errors = [message for message in reply.messages if message.severity == "error"]
    remarks = [message for message in reply.messages if message.severity != "error"]
    messages = (*errors[:_MOST_MESSAGES], *remarks[:_MOST_MESSAGES])
    match reply.ending, reply.events:
        case Ending.FINISHED, (*_, Submitted(proof)):
            return replay(worker, task, reply.declarations, budget, _trimmed(proof), messages)
        case Ending.FINISHED, (*_, Refusal(line, _, text)):
            return not_accepted(Cause.NOT_ALLOWED, f"line {line}: {text}", messages)
        case Ending.FINISHED, _ if errors:
            return not_accepted(Cause.DOES_NOT_ELABORATE, f"line {errors[0].line}: {errors[0].text[:500]}", messages)
    return _cut_short(reply.ending, messages)


def replay(
    worker: Worker, task: int, declarations: bytes, budget: Budget, proof: str = "", messages: tuple[Message, ...] = ()
) -> Judgement:
    """The second layer. No other code accepts a submission."""
    reply = worker.ask("check", task, declarations, budget)
    match reply.ending, reply.events:
        case Ending.FINISHED, (Accepted(verdict),):
            reason = f"the kernel accepted `solution : {_ACCEPTED[verdict]}`"
            return Judgement(verdict, reason, messages, proof=proof)
        case Ending.FINISHED, (Rejected(cause, detail),):
            return not_accepted(Cause(cause), detail, messages)
    return _cut_short(reply.ending, messages)


def _trimmed(proof: str) -> str:
    """Without blank lines around it. The first line keeps its indentation, which Lean may depend on."""
    start = len(proof) - len(proof.lstrip())
    return proof[proof.rfind("\n", 0, start) + 1 :].rstrip() + "\n"


def _cut_short(ending: Ending, messages: tuple[Message, ...]) -> Judgement:
    return not_accepted(Cause.OVER_BUDGET, str(Ending.CRASHED if ending is Ending.FINISHED else ending), messages)
