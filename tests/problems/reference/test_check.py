"""Comparing Rust with a Python reference that runs in the sandbox."""

import msgspec
import pytest

from aegis.core.drops import Reason
from aegis.core.records import Example, Problem, Program
from aegis.problems.constraints.precondition import precondition
from aegis.problems.reference.check import check_reference
from aegis.problems.reference.compiler import compile_reference
from aegis.problems.reference.run import run_reference
from aegis.rust.signature import read_signature

EVENS = Problem(
    id="evens",
    source="test",
    license="MIT",
    group="evens",
    entry="even_items",
    examples=(Example([[2, 3]], [2]),),
    constraints=("0 <= nums.length <= 10", "-50 <= nums[i] <= 50"),
    reference="class Solution:\n def evenItems(self, nums: List[int]):\n  return [x for x in nums if x % 2 == 0]\n",
)
TEMPLATE = """pub fn even_items(nums: &[i64]) -> Vec<i64> {{
    let mut found = Vec::new();
    for &x in nums {{ if {test} {{ found.push(x); }} }}
    {finish}
    found
}}"""
RIGHT = TEMPLATE.format(test="x % 2 == 0", finish="")
REVERSED = TEMPLATE.format(test="x % 2 == 0", finish="found.reverse();")
WRONG = TEMPLATE.format(test="x % 2 != 1", finish="")
PANICKING = TEMPLATE.format(test="x % 2 == 0", finish="assert!(!found.is_empty());")


def check(rust, **changes):
    problem = msgspec.structs.replace(EVENS, **changes)
    signature = read_signature(rust, problem.entry)
    conjuncts, complete = precondition(problem, signature)
    program = Program(
        rust=rust, signature=signature, precondition=conjuncts, constraints_complete=complete, solved_by="test"
    )
    return check_reference(problem, program, seed=0)


def run(reference, inputs, rust=RIGHT, **changes):
    problem = msgspec.structs.replace(EVENS, reference=reference, **changes)
    return run_reference(problem, read_signature(rust, "even_items"), inputs)


def test_a_right_solution_and_the_compiled_one_pass():
    assert check(RIGHT) is None
    assert check(compile_reference(EVENS)) is None


def test_a_bug_that_the_tests_miss_is_shown_with_its_input():
    drop = check(WRONG)
    assert drop.reason is Reason.DIFFERS_FROM_REFERENCE
    assert drop.detail.startswith("even_items([-")
    assert drop.detail.endswith("but the Python reference gives []")


@pytest.mark.parametrize(
    ("statement", "accepted"),
    [
        ("Return the even items.", []),
        ("Return the even items in any\norder.", [REVERSED]),
        ("If there are several answers, return any of them.", [REVERSED, WRONG]),
        ("If there is a solution, it is guaranteed to be unique.", [REVERSED, WRONG]),
    ],
)
def test_the_statement_says_how_closely_an_answer_must_agree(statement, accepted):
    assert [rust for rust in (REVERSED, WRONG, PANICKING) if check(rust, statement=statement) is None] == accepted


def test_a_test_that_the_reference_answers_differently_shows_that_several_answers_are_right():
    assert check(REVERSED, examples=(Example([[2, 4]], [4, 2]),)) is None


def test_inputs_that_may_break_an_unread_constraint_reject_nothing():
    assert check(WRONG, constraints=(*EVENS.constraints, "The items tell a good story.")) is None


def test_overflow_counts_only_where_constraints_bound_the_numbers():
    huge = "def even_items(nums):\n    return [x * 10**18 % 7 for x in nums]\n"
    changes = {"reference": huge, "examples": (Example([[0]], [0]),)}
    rust = compile_reference(msgspec.structs.replace(EVENS, **changes))
    assert "with overflow" in check(rust, **changes).detail
    assert check(rust, constraints=None, **changes) is None


def test_a_call_that_raises_hangs_or_gives_another_type_says_nothing_and_loses_no_other():
    reference = (
        "def even_items(nums):\n"
        "    print('null')\n"
        "    while nums[0] == 1:\n"
        "        pass\n"
        "    return [2**70] if nums[0] == 2 else exit() if nums[0] == 3 else sorted(Counter(nums))\n"
    )
    inputs = [((),), ((1,),), ((2,),), ((3,),), ((5, 4, 5),)]
    assert run(reference, inputs) == [None, None, None, None, (4, 5)]


def test_the_reference_cannot_touch_files(tmp_path):
    secret, planted = tmp_path / "secret", tmp_path / "planted"
    secret.write_text("7")
    reference = (
        "def even_items(nums):\n"
        f"    return [int(open({str(secret)!r}).read())] if nums[0] else [open({str(planted)!r}, 'w').write('x')]\n"
    )
    assert run(reference, [((0,),), ((1,),)]) == [None, None]
    assert not planted.exists()


def test_bytes_reach_python_as_the_tests_show_them_and_changes_in_place_come_back():
    reference = "def even_items(letters, word):\n    letters.append(word.upper()[0])\n"
    rust = "pub fn even_items(letters: &mut Vec<u8>, word: &[u8]) {}"
    examples = (Example([list("abcd"), "e"], list("abcdE")),)
    assert run(reference, [((97,), (98, 10))], rust, examples=examples) == [(97, 66)]
