"""Rechecks each label of a dataset, and withdraws those that fail."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from importlib.resources import files
from itertools import islice
from pathlib import Path

from aegis.core.base import AegisError
from aegis.core.task_file import HOLE
from aegis.lean.build import environment
from aegis.lean.pool import Lean
from aegis.lean.protocol import Ending
from aegis.lean.verdicts import Cause
from aegis.pipeline.amending import amending
from aegis.pipeline.amendments import Withdrawn
from aegis.pipeline.audit.checker import PASSED, Checker, Claim, Finding
from aegis.pipeline.audit.comparator import Comparator
from aegis.pipeline.audit.stock import StockLean
from aegis.pipeline.reading import dataset_of, read_rows
from aegis.pipeline.rows import SCHEMAS, Row

_AT_A_TIME = 256
_CLOCKS = (str(Ending.CPU_TIME), str(Ending.WALL_TIME))

_before, _theorem, _after = (files(__package__) / "templates/control.lean").read_text("utf-8").partition("theorem ")
CONTROL = Claim(_before, _theorem + _after, "proved")
"""A checker that does not pass this is broken."""


@dataclass
class Audit:
    checkers: list[str]
    passed: int = 0
    failed: dict[str, str] = field(default_factory=dict)
    unchecked: dict[str, str] = field(default_factory=dict)


class _OurJudge:
    """It goes first, since its gate keeps metaprograms from the others."""

    name = "the judge"

    def __init__(self, lean: Lean) -> None:
        self._lean = lean

    def check(self, claim: Claim) -> Finding:
        # After a first command, the judge drops no comment, so whatever else it drops has gone round the gate.
        submission = f"section end\n{claim.proof}"
        judgement = self._lean.judge(claim.task + HOLE, submission)
        if judgement.verdict != claim.label:
            is_clock = judgement.cause in (Cause.OVER_BUDGET, Cause.BAD_TASK) and judgement.reason.endswith(_CLOCKS)
            return Finding("unchecked" if is_clock else "failed", judgement.reason)
        if (judgement.proof or "").split() != submission.split():
            return Finding("failed", "the proof is not in the short form, which can follow the task")
        return PASSED


def audit(
    run: Path,
    *,
    jobs: int,
    withdraw: bool = True,
    comparator: bool = True,
    watch: Callable[[Audit], None] | None = None,
) -> Audit:
    with ExitStack() as stack:
        amender = stack.enter_context(amending(run)) if withdraw else None
        dataset = dataset_of(run)
        _require_checkable(dataset)
        threads = ThreadPoolExecutor(jobs)
        stack.callback(threads.shutdown, cancel_futures=True)
        checkers: list[Checker] = [_OurJudge(stack.enter_context(Lean(jobs))), StockLean()]
        if comparator and (found := Comparator.find()):
            checkers.append(found)
        for checker in checkers:
            if (control := _ask(checker, CONTROL)) != PASSED:
                raise AegisError(f"{checker.name} fails on a sound proof, so nothing was audited: {control.why}")
        result = Audit([checker.name for checker in checkers])
        rows = read_rows(dataset, "tasks")
        withdrawn = {}
        while batch := list(islice(rows, _AT_A_TIME)):
            for row, finding in zip(batch, threads.map(lambda row: recheck(row, checkers), batch), strict=True):
                if finding.outcome == "failed":
                    result.failed[row["task_id"]] = finding.why
                    withdrawn[row["task_id"]] = Withdrawn(finding.why, dict(row))
                elif finding.outcome == "unchecked":
                    result.unchecked[row["task_id"]] = finding.why
                else:
                    result.passed += 1
                if watch:
                    watch(result)
        if amender:
            amender.amend(withdrawn)
        return result


def recheck(row: Row, checkers: Sequence[Checker]) -> Finding:
    """A label fails only if a checker refuses it twice, and passes the control in between."""
    if fault := next(_faults(row), None):
        return Finding("failed", fault)
    claim = Claim(row["lean"].removesuffix(HOLE), row["proof"], row["label"])
    for checker in checkers:
        if (first := _ask(checker, claim)) == PASSED:
            continue
        if (control := _ask(checker, CONTROL)) != PASSED:
            return Finding("unchecked", f"{checker.name} fails on a sound proof: {control.why}")
        second = _ask(checker, claim)
        if second != PASSED or first.outcome == "failed":
            outcome = first.outcome if first.outcome == second.outcome else "unchecked"
            return Finding(outcome, f"{checker.name}: {first.why}")
    return PASSED


def _ask(checker: Checker, claim: Claim) -> Finding:
    try:
        return checker.check(claim)
    except (AegisError, OSError) as error:
        return Finding("unchecked", str(error))


def _faults(row: Row) -> Iterator[str]:
    """What readers and models are shown must be what the kernel checks."""
    if missing := [column for column in ("lean", "statement", "prompt", "proof") if not row[column]]:
        yield f"it has no `{missing[0]}`"
    if row["label"] not in ("proved", "refuted"):
        yield "its label is neither `proved` nor `refuted`"
    if not row["lean"].endswith(f"{row['statement'].rstrip()}\n\n{HOLE}"):
        yield "its `lean` does not end with its `statement` and the theorem to fill in"
    if row["lean"].rstrip() not in row["prompt"]:
        yield "its `prompt` does not hold its `lean`"


def _require_checkable(dataset: Path) -> None:
    for row in read_rows(dataset, "tasks"):
        if missing := [column for column in SCHEMAS["tasks"].names if column not in row]:
            raise AegisError(f"the tasks of {dataset} have no column {', '.join(missing)}")
        if not isinstance(row["task_id"], str):
            raise AegisError(f"a task of {dataset} has no id")
        if row["environment"] != environment():
            raise AegisError(f"the dataset was made under {row['environment']!r}, and this aegis has {environment()}")
