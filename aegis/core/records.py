"""The records that the stages hand to each other."""

from enum import StrEnum
from typing import Any, Literal

from aegis.core.base import Record, digest
from aegis.core.spec.syntax import Expr
from aegis.core.types import Signature


class Example(Record, frozen=True):
    """One of a problem's tests, as JSON. Its types are known only once there is a Rust signature."""

    args: list[Any]
    expected: Any


class Problem(Record, frozen=True, kw_only=True):
    id: str
    source: str
    license: str
    group: str
    """Shared by near-copies, which must fall in one split."""
    entry: str
    examples: tuple[Example, ...]
    statement: str = ""
    constraints: tuple[str, ...] | None = None
    """None where they are to be read from the statement."""
    rust: str | None = None
    reference: str | None = None
    """A solution in Python."""
    specification: str | None = None
    """In the spec language's text: a postcondition over the parameters and `result` that pins the result down."""


class Program(Record, frozen=True, kw_only=True):
    """A problem's Rust solution, and the inputs that it is meant for."""

    rust: str
    signature: Signature
    precondition: tuple[Expr, ...]
    """Conjuncts over the parameters."""
    constraints_complete: bool
    """Whether the precondition says all that the problem's constraints say."""
    solved_by: str


class Translation(Record, frozen=True, kw_only=True):
    rust: str
    """The source that was translated. A back end may have rewritten the one that it was given."""
    lean: str
    """A whole Lean file that imports `Aeneas` alone and defines the program in the namespace `solution`."""
    entry: str
    """The entry function's full name in Lean."""
    translator: str
    """Its name and version."""


class Pair(Record, frozen=True, kw_only=True):
    """A program whose Lean translation agreed with it on every input compared."""

    program: Program
    translation: Translation
    inputs_compared: int

    @property
    def id(self) -> str:
        return digest(self.translation.rust, self.translation.lean, self.translation.entry)[:16]


class Category(StrEnum):
    TOTALITY = "totality"
    BOUNDS = "bounds"
    SHAPE = "shape"
    STRUCTURE = "structure"
    FUNCTIONAL = "functional"
    RELATIONAL = "relational"


class SecondCall(Record, frozen=True):
    """A second call, in which one parameter has another value, `OTHER`, that satisfies the precondition too."""

    parameter: str
    link: Expr
    """How `OTHER` relates to the first call."""
    tries: tuple[Expr, ...]
    """Values for `OTHER` that satisfy `link`. Testing uses them, and the statement does not."""


class Claim(Record, frozen=True):
    """On inputs that satisfy `pre`, the call ends, does not fail, and its `result` satisfies `post`."""

    category: Category
    pre: tuple[Expr, ...]
    post: Expr
    second: SecondCall | None = None
    """With it, both calls must return, and `post` speaks of `OTHER` and `OTHER_RESULT` too."""
    raw: str | None = None
    """Lean definitions, of which `Post` takes the place of `post`."""


class Task(Record, frozen=True, kw_only=True):
    """A frozen statement about a pair. Nothing here tells whether it was meant to hold."""

    id: str
    claim: Claim
    statement: str
    """Lean: the definitions that the statement uses, then `def Statement : Prop := …`."""
    strength: float | None
    """The share of plausible wrong outputs that the postcondition rejects; None if none could be made."""


class Label(Record, frozen=True, kw_only=True):
    """What the judge accepted for a task."""

    verdict: Literal["proved", "refuted"]
    proof: str
    labelled_by: str
    difficulty: str
    counterexample: str | None = None
    """The arguments, as a JSON array."""


class Open(Record, frozen=True):
    """A task that the judge has not settled."""

    why: str
    broken: bool = False
    """Testing broke the statement, but the kernel did not certify that, so it is no benchmark for provers."""
