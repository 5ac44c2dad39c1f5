"""The tree of a Lean file in Aeneas's dialect. Types and patterns are terms too."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias


class Unsupported(Exception):
    """The prover cannot model this program or statement. Its argument is a short reason that can be counted."""


class Name(NamedTuple):
    text: str
    """Dotted, with any projections: `self.tree`."""


class Number(NamedTuple):
    value: int
    suffix: str


class Apply(NamedTuple):
    """An application. An operator is a `head` too: `+`, `×`, `,` (a pair), `[]` (a list), `.1` (a projection)."""

    head: str
    args: tuple[Node, ...]


class Let(NamedTuple):
    """`let`, with `←` or `:=`. A statement binds `_`."""

    pattern: Node
    value: Node
    body: Node


class If(NamedTuple):
    condition: Node
    then: Node
    otherwise: Node


class Match(NamedTuple):
    subject: Node
    arms: tuple[tuple[Node, Node], ...]


class Lambda(NamedTuple):
    pattern: Node
    body: Node


class Build(NamedTuple):
    """`{ base with name := value, … }`"""

    base: Node | None
    fields: tuple[tuple[str, Node], ...]


Node: TypeAlias = Name | Number | Apply | Let | If | Match | Lambda | Build


@dataclass(frozen=True)
class Definition:
    name: str
    parameters: dict[str, Node]
    returns: Node
    """Without `Result`."""
    body: Node
    recursive: bool

    @property
    def loop(self) -> tuple[Lambda, Node] | None:
        """The step function and the first state, if this is a loop's driver."""
        match self.body:
            case Apply("loop", (Lambda() as step, state)):
                return step, state
        return None


@dataclass
class Module:
    definitions: dict[str, Definition] = field(default_factory=dict)
    structures: dict[str, dict[str, Node]] = field(default_factory=dict)
    """The type of each field."""
    enums: dict[str, dict[str, tuple[Node, ...]]] = field(default_factory=dict)
    """The types of each constructor's fields."""


def walk(tree: object) -> Iterator[Node]:
    if isinstance(tree, Name | Number | Apply | Let | If | Match | Lambda | Build):
        yield tree
    if isinstance(tree, tuple):
        for part in tree:
            yield from walk(part)


def items(node: Node, joint: str = ",") -> list[Node]:
    """The parts of a right-nested tuple, product or function type."""
    if isinstance(node, Apply) and node.head == joint:
        return [node.args[0], *items(node.args[1], joint)]
    return [node]
