"""Why a problem or a statement left the pipeline."""

from enum import StrEnum

from aegis.core.base import Record


class Reason(StrEnum):
    # Reading a source
    MALFORMED_PROBLEM = "malformed problem"
    DUPLICATE_PROBLEM = "duplicate problem"
    BAD_TEST = "unusable test, left out"
    TOO_LARGE = "past a size limit"

    # Solving
    NO_SOLUTION = "no Rust solution"
    MODEL_REFUSED = "the model refused"
    NO_CODE = "the model wrote no solution"
    UNSUPPORTED_PYTHON = "unsupported Python"
    MISSING_ENTRY = "entry function missing"
    UNSUPPORTED_SIGNATURE = "unsupported signature"
    DOES_NOT_COMPILE = "Rust does not compile"

    # Translating
    UNSUPPORTED_RUST = "unsupported Rust"
    NOT_TRANSLATED = "translator failed"

    # Validating
    TEST_TYPE_MISMATCH = "test of the wrong type"
    FAILS_TESTS = "Rust fails a test"
    DIFFERS_FROM_REFERENCE = "Rust differs from the Python reference"
    EXCEEDS_LIMITS = "Rust exceeds a limit"
    DOES_NOT_ELABORATE = "Lean does not elaborate"
    DISAGREES = "Lean disagrees with Rust"
    DOES_NOT_FINISH = "Lean does not finish where Rust does"
    TOO_FEW_INPUTS = "too few inputs compared"

    # Specifying
    ILL_FORMED_STATEMENT = "statement does not elaborate"
    IGNORES_RESULT = "statement ignores the result"
    NO_WITNESS = "precondition has no witness"
    NARROW_PRECONDITION = "precondition admits few inputs"
    IDLE_IMPLICATION = "an implication never fires"
    TRIVIAL_STATEMENT = "true of any output"
    GENERIC_PROOF = "a generic script proves it"
    TRIVIALLY_FALSE = "false on the simplest input"
    DUPLICATE_STATEMENT = "duplicate statement"


class Drop(Record, frozen=True):
    """An expected failure of one item. A fault of ours is an exception, never a `Drop`."""

    reason: Reason
    detail: str
    """The cause, for a person or a solver to act on. The pipeline adds which problem and file it concerns."""
