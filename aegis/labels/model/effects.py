"""What the model of a library function may ask of the machine that runs it."""

from collections.abc import Callable
from typing import Protocol

from aegis.labels.model.terms import Formula
from aegis.labels.model.values import Seq


class Effects(Protocol):
    def check(self, condition: Formula, what: str) -> None: ...
    def decide(self, condition: Formula) -> bool: ...
    def guess(self, known: Callable[[], bool]) -> Formula:
        """A truth that is computed on known values, and of which nothing is assumed on symbolic ones."""

    def arrange(self, items: Seq) -> Seq:
        """The items, sorted."""
