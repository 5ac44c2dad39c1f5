"""What the audit's checkers are asked, and what they answer."""

from dataclasses import dataclass
from typing import Literal, Protocol

from aegis.core.templating import templates

THEOREM = "aegis_audit"


@dataclass(frozen=True)
class Claim:
    task: str
    """A task file without its last theorem."""
    proof: str
    label: str

    def ending(self, *, solved: bool = True) -> str:
        """What follows the task: the proof, then `THEOREM`, whose type is what the label says."""
        template = templates("aegis.pipeline.audit", "templates").get_template("ending.lean.jinja")
        return template.render(claim=self, theorem=THEOREM, solved=solved)


@dataclass(frozen=True)
class Finding:
    outcome: Literal["passed", "failed", "unchecked"]
    """`unchecked` says nothing about the label: the checker broke, or met a limit that depends on the machine."""
    why: str = ""


PASSED = Finding("passed")


class Checker(Protocol):
    name: str

    def check(self, claim: Claim) -> Finding: ...
