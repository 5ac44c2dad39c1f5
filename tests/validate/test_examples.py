import pytest

from aegis.core.drops import Reason
from aegis.validate.examples import check_examples
from tests.samples import TOTAL, translated


def checked(**changes):
    return check_examples(*translated(TOTAL, **changes)[:2])


@pytest.mark.parametrize(
    ("test", "reason", "detail"),
    [
        ({"args": [[1, 2]], "expected": 4}, Reason.FAILS_TESTS, "test 1: total_gain([1, 2]) returns 3, not 4"),
        ({"args": [[2**63 - 1, 1]], "expected": 0}, Reason.FAILS_TESTS, "attempt to add with overflow"),
        ({"args": [[1]], "expected": True}, Reason.TEST_TYPE_MISMATCH, "true is not a value of i64"),
        ({"args": [[1], 2], "expected": 1}, Reason.TEST_TYPE_MISMATCH, "has 2 arguments"),
    ],
)
def test_a_failing_test_is_named(test, reason, detail):
    drop = checked(tests=[test])
    assert drop.reason is reason
    assert detail in drop.detail


def test_a_function_that_returns_nothing_is_tested_on_what_it_changes():
    rust = "pub fn total_gain(steps: &mut [i64]) { steps.reverse() }"
    assert checked(rust=rust, tests=[{"args": [[1, 2]], "expected": [2, 1]}]) is None
    assert checked(rust=rust, tests=[{"args": [[1, 2]], "expected": [1, 2]}]).reason is Reason.FAILS_TESTS


def test_a_long_test_gets_a_larger_budget():
    rust = "pub fn total_gain(steps: &[i64]) -> i64 { let mut n = 0; while n < steps[0] { n += 1 } n }"
    assert checked(rust=rust, tests=[{"args": [[3_000_000]], "expected": 3_000_000}]) is None


def test_a_char_result_is_written_as_a_string_of_one_character():
    rust = "pub fn total_gain(steps: &[i64]) -> char { steps[0] as u8 as char }"
    assert checked(rust=rust, tests=[{"args": [[97]], "expected": "a"}]) is None
    assert checked(rust=rust, tests=[{"args": [[98]], "expected": "a"}]).reason is Reason.FAILS_TESTS
