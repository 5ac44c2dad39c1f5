from random import Random

import pytest

from aegis.core.drops import Reason
from aegis.core.records import Category, Claim, Pair
from aegis.core.spec.parse import parse
from aegis.specgen.filters import Filters
from aegis.specgen.freeze import specify
from aegis.specgen.observations import Observer
from tests.samples import KEEP, TOTAL, translated


def pair_of(sample, **changes):
    _, program, translation = translated(sample, **changes)
    return Pair(program=program, translation=translation, inputs_compared=0)


@pytest.fixture(scope="module")
def pair():
    return pair_of(KEEP)


@pytest.fixture
def filters(pair, lean):
    return Filters(pair, Observer(pair.program, Random(0), []), lean)


def claim(pair, post, *pre):
    return Claim(Category.SHAPE, (*pair.program.precondition, *map(parse, pre)), parse(post))


def test_true_and_false_claims_of_each_kind_are_frozen(pair, filters, lean):
    tasks = specify(pair, None, [], lean, 0).tasks
    kinds = {(task.claim.category, all(filters.observer.truths(task.claim))) for task in tasks}
    assert {(Category.TOTALITY, True), (Category.SHAPE, True), (Category.SHAPE, False)} <= kinds
    assert {(Category.BOUNDS, True), (Category.BOUNDS, False)} <= kinds
    assert any("r.val.length ≤ xs.val.length" in task.statement for task in tasks)
    assert [task.id for task in tasks] == sorted({task.id for task in tasks})
    assert specify(pair, None, [], lean, 0).tasks == tasks


def test_a_precondition_that_lets_overflow_in_is_proposed(lean):
    pair = pair_of(TOTAL)
    observer = Observer(pair.program, Random(0), [])
    claims = [task.claim for task in specify(pair, None, [], lean, 0).tasks]
    assert {all(observer.truths(c)) for c in claims if c.category is Category.TOTALITY} == {True, False}


def test_a_specification_is_frozen_beyond_the_limit_and_scores_strong(pair, lean):
    tasks = specify(pair, "result == [x for x in xs if x > floor]", [], lean, 0, limit=2).tasks
    strengths = {task.claim.category: task.strength for task in tasks}
    assert len(tasks) <= 3
    assert (strengths[Category.FUNCTIONAL], strengths[Category.TOTALITY]) == (1, 0)


@pytest.mark.parametrize(
    ("post", "pre", "reason"),
    [
        ("len(result) == 1", ["floor < 0"], Reason.NARROW_PRECONDITION),
        ("len(result) == 0", ["len(xs) == 0", "floor <= 2"], Reason.NARROW_PRECONDITION),
        ("len(result) >= 0", [], Reason.TRIVIAL_STATEMENT),
        ("len(xs) <= 50", [], Reason.TRIVIAL_STATEMENT),
        ("len(result) >= 1", [], Reason.TRIVIALLY_FALSE),
    ],
)
def test_flawed_claims_are_dropped(pair, filters, post, pre, reason):
    assert filters.check(claim(pair, post, *pre)).reason is reason


def test_a_claim_that_means_the_same_as_a_kept_one_is_dropped(pair, filters):
    assert filters.check(claim(pair, "len(result) <= len(xs)")) is None
    assert filters.check(claim(pair, "len(result) < len(xs) + 1")).reason is Reason.DUPLICATE_STATEMENT


def test_the_kernel_and_not_the_evaluator_vouches_for_a_witness(pair, filters):
    impossible = claim(pair, "len(result) <= len(xs)", "floor < 0")
    filters.observer._seen[impossible.pre] = filters.observer.under(pair.program.precondition)
    assert filters.check(impossible).reason is Reason.NO_WITNESS
