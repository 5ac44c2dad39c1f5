"""Each rewrite, alone. rustc compiles every result, and runs them against their originals."""

import re
from pathlib import Path
from random import Random

import pytest

from aegis.core.outcomes import Returned
from aegis.rust.executable import compile_program
from aegis.rust.signature import read_signature
from aegis.rust.syntax import parse
from aegis.translate.aeneas.complaints import Complaint
from aegis.translate.aeneas.equivalence import difference
from aegis.translate.aeneas.rewrites.table import REWRITES, Attempt, apply, repair

_REWRITES = {rewrite.__name__: rewrite for _, steps in REWRITES for rewrite in steps}
_TEXT = Path(__file__).with_name("rewrites.txt").read_text()
_CASES = re.findall(r"^=== (\w+): (.*?)\n(.*?)^---\n(.*?)(?=^===|\Z)", _TEXT, re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(("name", "what", "before", "after"), _CASES, ids=[f"{c[0]}: {c[1]}" for c in _CASES])
def test_rewrite(name, what, before, after):
    assert (apply(_REWRITES[name], before, 0, None) or "") == after


def test_every_rewrite_has_a_case():
    assert {case[0] for case in _CASES} == _REWRITES.keys()


def _all_in_one(sources):
    """One program, so one compilation: its first argument chooses the function."""
    modules = "".join(f"mod m{number} {{ {source} }}\n" for number, source in enumerate(sources))
    arms = "".join(f"{number} => m{number}::f(&mut a, k), " for number in range(len(sources)))
    return f"{modules}pub fn f(mut a: Vec<i8>, k: i8, n: u8) -> (i8, Vec<i8>) {{ (match n {{ {arms} _ => 0 }}, a) }}"


def test_rewrites_keep_behaviour():
    cases, rng = [case for case in _CASES if case[3]], Random(0)
    values = [-128, -2, -1, 0, 0, 1, 1, 2, 3, 5, 127]
    inputs = [
        (tuple(rng.choices(values, k=rng.randrange(7))), rng.choice(values), number)
        for number in range(len(cases))
        for _ in range(300)
    ]
    sources = [_all_in_one([case[side] for case in cases]) for side in (2, 3)]
    runs = [compile_program(source, read_signature(source, "f")).run(inputs) for source in sources]
    before, after = (
        [outcome.wire if isinstance(outcome, Returned) else type(outcome) for outcome in run] for run in runs
    )
    assert before == after
    assert all(len(set(before[start : start + 300])) > 20 for start in range(0, len(inputs), 300))


def test_difference_finds_a_lost_panic():
    original = "pub fn f(x: u8) -> u8 { x + 1 }"
    assert difference(original, original.replace("x + 1", "x.wrapping_add(1)"), "f") == (255,)


def test_only_the_function_complained_of_is_rewritten():
    rust = "fn a(v: &mut Vec<u8>) { v[0] = v[1] + 1; }\nfn b(v: &mut Vec<u8>) { v[0] = v[1] + 2; }\n"
    repaired = repair(Attempt(rust), [Complaint("Unimplemented binary operation", (2, 2))])
    assert ["let stored" in item.text.decode() for item in parse(repaired.rust).children] == [False, True]


def test_a_complaint_that_nothing_answers_is_handed_back():
    complaint = Complaint("Unimplemented binary operation", (1, 1))
    assert repair(Attempt("fn a(x: u8) -> u8 { x + 1 }"), [complaint]) == complaint
