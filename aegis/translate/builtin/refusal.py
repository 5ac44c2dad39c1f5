"""How a pass declines a program."""

from aegis.core.drops import Drop, Reason


class Unsupported(Exception):
    """The innermost expression that it passes through supplies the line."""

    def __init__(self, what: str, advice: str, line: int = 0, reason: Reason = Reason.UNSUPPORTED_RUST) -> None:
        super().__init__(f"{what} is not supported; {advice}")
        self.line = line
        self.reason = reason

    def drop(self) -> Drop:
        return Drop(self.reason, f"line {self.line}: {self}" if self.line else str(self))


def too_large(what: str) -> Unsupported:
    return Unsupported(what, "write a smaller or flatter program", reason=Reason.TOO_LARGE)
