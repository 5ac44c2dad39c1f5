"""Labels the frozen statements of one program. Search only proposes: each label is a verdict of the judge."""

import json
from collections.abc import Sequence
from random import Random

from aegis.core.base import digest
from aegis.core.json_values import to_json
from aegis.core.lean_text import lean_value
from aegis.core.records import Label, Open, Pair, Task
from aegis.core.spec.second_call import quantified
from aegis.core.task_file import task_file
from aegis.core.templating import templates
from aegis.labels import difficulty
from aegis.labels.judge import Contradiction
from aegis.labels.prover import attempts
from aegis.labels.refute.beyond import BatchRefuter
from aegis.labels.refute.runs import ROUNDS, Runs
from aegis.labels.refute.search import Counterexample, Refuter
from aegis.lean.pool import Lean
from aegis.lean.protocol import Budget

_BUDGET = Budget(heartbeats=100_000)


def label_tasks(pair: Pair, tasks: Sequence[Task], lean: Lean, seed: int) -> list[Label | Open]:
    """One label, or the reason for none, for each task."""
    runs = Runs(pair.program, [task.statement for task in tasks], Random(digest(seed, pair.id)))
    beyond = {task for task in tasks if task.claim.second or task.claim.raw}
    refuters = {t: BatchRefuter(t.claim, runs, pair, lean) if t in beyond else Refuter(t.claim, runs) for t in tasks}
    found: dict[Task, Label | Open] = {}
    for task, refuter in refuters.items():
        if counterexample := refuter.among(runs.round(task.claim.pre, 0)):
            found[task] = _refutation(pair, task, counterexample, lean)
    proofs = dict(attempts(pair, [task.claim for task in tasks if task not in found and task not in beyond], runs))
    for task, refuter in refuters.items():
        if task in found:
            continue
        attempt = Open("two calls, or raw Lean") if task in beyond else proofs[task.claim]
        found[task] = attempt if isinstance(attempt, Open) else _proof(pair, task, attempt, lean)
        if isinstance(found[task], Open) and (counterexample := _search_further(refuter)):
            found[task] = _refutation(pair, task, counterexample, lean)
    # Runs that other statements paid for are a free check on the whole chain, from Rust to the kernel.
    for task, label in found.items():
        is_proved = isinstance(label, Label) and label.verdict == "proved"
        if is_proved and (counterexample := refuters[task].among(runs.so_far(task.claim.pre))):
            raise Contradiction(f"task {task.id} was proved, but Rust breaks it on {counterexample.run.arguments}")
    return [found[task] for task in tasks]


def _search_further(refuter: Refuter | BatchRefuter) -> Counterexample | None:
    for number in range(1, len(ROUNDS)):
        if found := refuter.among(refuter.runs.round(refuter.claim.pre, number)):
            return found
    return None


def _proof(pair: Pair, task: Task, proof: str, lean: Lean) -> Label | Open:
    judgement = lean.judge(task_file(pair.translation, task), proof, _BUDGET)
    if judgement.verdict != "proved":
        return Open("Lean rejected the proof")
    return Label(
        verdict="proved", proof=proof, labelled_by="invariant inference", difficulty=difficulty.of_proof(proof)
    )


def _refutation(pair: Pair, task: Task, found: Counterexample, lean: Lean) -> Label | Open:
    signature, arguments = quantified(task.claim, pair.program.signature), found.run.arguments
    values = [lean_value(value, p.type, signature) for value, p in zip(arguments, signature.parameters, strict=True)]
    proof = templates("aegis.labels", "templates").get_template("refutation.lean.jinja").render(arguments=values)
    if lean.judge(task_file(pair.translation, task), proof, _BUDGET).verdict != "refuted":
        return Open("the kernel did not certify the counterexample", broken=True)
    return Label(
        verdict="refuted",
        proof=proof,
        labelled_by="counterexample search",
        difficulty=difficulty.of_refutation(found),
        counterexample=json.dumps(to_json(arguments, signature.inputs, signature)),
    )
