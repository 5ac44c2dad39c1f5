import pytest

from aegis.core.drops import Drop, Reason
from aegis.core.records import Category, Claim, Task
from aegis.core.spec.parse import parse
from aegis.specgen.filters import Draft, InLean, OnRuns
from aegis.specgen.mutants import mutants
from aegis.specgen.strength import Wrong
from tests.samples import KEEP
from tests.specgen.pairs import observer_of, paired


@pytest.fixture(scope="module")
def keep():
    _, pair = paired(KEEP)
    observer = observer_of(pair)
    return pair, observer, Wrong(observer, [mutant.wrong for mutant in mutants(observer)])


@pytest.fixture
def filters(keep, lean):
    pair, observer, wrong = keep
    return OnRuns(observer, wrong, pair, lean)


def claim(pair, post, *pre):
    return Claim(Category.SHAPE, (*pair.program.precondition, *map(parse, pre)), parse(post))


@pytest.mark.parametrize(
    ("post", "pre", "reason"),
    [
        ("len(result) + result", [], Reason.ILL_FORMED_STATEMENT),
        ("len(xs) <= 50", [], Reason.IGNORES_RESULT),
        ("len(result) == 1", ["floor < 0"], Reason.NARROW_PRECONDITION),
        ("len(result) == 0", ["len(xs) == 0", "floor <= 2"], Reason.NARROW_PRECONDITION),
        ("len(result) <= len(xs) and all(x == 1 for x in result if x < 0)", [], Reason.IDLE_IMPLICATION),
        ("len(result) >= 0", [], Reason.TRIVIAL_STATEMENT),
        ("all(x < 2 ** 63 for x in result)", [], Reason.TRIVIAL_STATEMENT),
        ("len(result) >= 1", [], Reason.TRIVIALLY_FALSE),
    ],
)
def test_flawed_claims_are_dropped(filters, post, pre, reason):
    assert filters.draft(claim(filters.pair, post, *pre)).reason is reason


def test_a_claim_that_means_the_same_as_a_kept_one_is_dropped(filters):
    kept = claim(filters.pair, "len(result) <= len(xs)")
    assert isinstance(filters.draft(kept), Draft)
    filters.keep(kept)
    assert filters.draft(claim(filters.pair, "len(xs) + 1 > len(result)")).reason is Reason.DUPLICATE_STATEMENT


def test_a_postcondition_that_omits_the_length_or_the_range_scores_weak(filters):
    whole, no_length, no_range = (
        filters.draft(claim(filters.pair, post)).strength
        for post in (
            "result == [x for x in xs if x > floor]",
            "all(x in xs and x > floor for x in result)",
            "len(result) == len([x for x in xs if x > floor])",
        )
    )
    assert whole == 1
    assert 0.1 < no_length < 0.8
    assert 0.1 < no_range < 0.8


def test_an_implication_within_an_equivalence_keeps_its_parentheses(filters, lean):
    post = "implies(len(xs) > 0, len(result) > 0) == (len(xs) == 0 or max(xs) > floor)"
    task = InLean(filters.pair, lean).freeze(filters.draft(claim(filters.pair, post)))
    assert "(xs.val.length > 0 → r.val.length > 0) ↔" in task.statement


def test_the_kernel_and_not_the_evaluator_vouches_for_a_witness(filters, lean):
    witness = filters.draft(claim(filters.pair, "len(result) <= len(xs)")).witness
    contradictory = Draft(claim(filters.pair, "len(result) <= len(xs)", "floor < 0"), None, witness)
    assert InLean(filters.pair, lean).freeze(contradictory).reason is Reason.NO_WITNESS


def test_a_claim_that_a_generic_script_proves_is_dropped_and_a_false_one_is_not(lean):
    rust = "pub fn gap(a: i64, b: i64) -> i64 { if a > b { a - b } else { b - a } }"
    _, pair = paired(KEEP, entry="gap", rust=rust, tests=[], constraints=["0 <= a <= 100", "0 <= b <= 100"])
    easy, false = (
        InLean(pair, lean).freeze(Draft(claim(pair, p), None, "0 0")) for p in ("0 <= result", "result < 100")
    )
    assert isinstance(easy, Drop)
    assert easy.reason is Reason.GENERIC_PROOF
    assert isinstance(false, Task)
