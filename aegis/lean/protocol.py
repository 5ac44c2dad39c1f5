"""What Python and a worker say to each other. `worker/Main.lean` is the other side."""

from enum import Enum
from typing import Literal, TypeAlias

import msgspec

from aegis.core.base import AegisError, Record
from aegis.core.outcomes import Outcome

Gate: TypeAlias = Literal["submission", "task", "off"]


class LeanFault(AegisError):
    """Lean could not be run. It says nothing about the text that it was given."""


class Budget(Record, frozen=True):
    """What one piece of work may use. Heartbeats decide, since they are the same under any load."""

    heartbeats: int = 1_000_000
    """Thousands of allocations, as in Lean's `maxHeartbeats`, but for the whole text."""
    cpu_seconds: int = msgspec.field(default=120, name="cpuSeconds")
    memory_mb: int = msgspec.field(default=2048, name="memoryMb")


class Ending(Enum):
    """How a piece of work ended, numbered as in `worker/process.c`."""

    FINISHED = 0
    HEARTBEATS = 101
    CPU_TIME = 102
    MEMORY = 103
    WALL_TIME = 104
    OUTPUT = 105
    CRASHED = 106
    LOST = 107

    def __str__(self) -> str:
        if self is Ending.CRASHED:
            return "Lean ran out of stack or crashed"
        return f"Lean passed its limit on {self.name.lower().replace('_', ' ').replace('cpu', 'CPU')}"


class Message(Record, frozen=True):
    severity: Literal["error", "warning", "information"]
    line: int
    """From 1, in the text that it is about; 0 if it is about all of that."""
    column: int
    text: str

    def __str__(self) -> str:
        return f"{self.line}:{self.column}: {self.severity}: {self.text}"


class Refusal(Record, frozen=True):
    """The gate stopped at this place."""

    line: int
    column: int
    text: str


class Axioms(Record, frozen=True):
    names: tuple[str, ...]


class Submitted(Record, frozen=True):
    """A submission elaborated. Its declarations follow, as bytes."""

    proof: str


class Accepted(Record, frozen=True):
    verdict: Literal["proved", "refuted"]


class Rejected(Record, frozen=True):
    cause: str
    detail: str


Event: TypeAlias = Message | Refusal | Axioms | Submitted | Accepted | Rejected | Outcome

_EVENTS = msgspec.json.Decoder(Event)


class Reply(Record, frozen=True):
    ending: Ending
    events: tuple[Event, ...] = ()
    declarations: bytes = b""

    @property
    def messages(self) -> tuple[Message, ...]:
        """Lean's messages, and an error for a refusal or for an early end."""
        said = [
            Message("error", event.line, event.column, event.text) if isinstance(event, Refusal) else event
            for event in self.events
            if isinstance(event, Message | Refusal)
        ]
        return (*said, Message("error", 0, 0, str(self.ending))) if self.ending is not Ending.FINISHED else (*said,)


def read_reply(data: bytes) -> Reply:
    """All but the first byte may come from a fork that is cut short, or that untrusted text has taken over."""
    ending, position = Ending(data[0]), 1
    events: list[Event] = []
    while (end := data.find(b"\n", position)) >= 0:
        try:
            events.append(_EVENTS.decode(data[position:end]))
        except (ValueError, RecursionError):
            return Reply(Ending.CRASHED if ending is Ending.FINISHED else ending, tuple(events))
        position = end + 1
        if isinstance(events[-1], Submitted):
            return Reply(ending, tuple(events), data[position:])
    return Reply(ending, tuple(events))
