"""What a proposer hands on: a claim, and what is needed to find another that looks like it."""

from typing import NamedTuple

from aegis.core.records import Claim
from aegis.specgen.observations import Observer


class Proposal(NamedTuple):
    """A proposer does not say whether its claim is meant to hold. Runs decide that, for each program."""

    claim: Claim
    form: str
    """Claims of one form differ only in a detail."""
    rank: float = 0
    """Lower is better."""
    oddness: float = 0
    """How far it is from the plainest claim of its form. Readers expect the plainer of two claims to be true."""
    is_essential: bool = False
    """Whether it is frozen even if it has no twin."""
    tight_for: Observer | None = None
    """The program that a bound was mined from. Of another it may be true only by being slack."""
