"""How one call of an entry function ended, in Rust or in Lean."""

from typing import TypeAlias

from aegis.core.base import Record


class Returned(Record, frozen=True):
    wire: str
    """The wire form of a value of `Signature.output`."""
    steps: int = 0
    """What the call cost in Rust: loop iterations, calls and words allocated. Lean does not count them."""
    work: int = 0
    """An estimate of its steps in Lean, where a vector is a linked list and each step may walk the longest."""


class Failed(Record, frozen=True):
    """A panic in Rust, or `Result.fail` in Lean."""

    cause: str
    steps: int = 0
    work: int = 0


class Inconclusive(Record, frozen=True):
    """The call ran out of steps, time, memory or stack, so it says nothing about the program."""

    cause: str


Outcome: TypeAlias = Returned | Failed | Inconclusive
