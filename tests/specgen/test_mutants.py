from aegis.rust.syntax import children, edited, parse
from aegis.specgen.mutants import mutants
from aegis.specgen.mutations import mutations
from tests.samples import TOTAL
from tests.specgen.pairs import observer_of, paired


def slips(body):
    rust = f"fn f() {{ {body} }}"
    return {edited(rust, [edit])[9:-2] for edit in mutations(children(parse(rust))[0])}


def test_slips_read_like_code_that_someone_might_write():
    assert slips("a + 1") == {"a - 1", "a + 2", "a"}
    assert slips("a % 2") == {"a / 2", "a % 3"}
    assert slips("a as usize <= b") == {"a as usize >= b"}
    assert slips("a.min(b); v.iter().max()") == {"a.max(b); v.iter().max()"}
    assert slips("for i in a..n {}") == {"for i in a..=n {}", "for i in a..n - 1 {}"}


def test_a_mutant_runs_alone_as_it_did_among_the_others():
    _, pair = paired(TOTAL)
    test = ((3, -1, 4),)
    found = mutants(observer_of(pair, [test]))
    assert {mutant.passes_tests for mutant in found} == {True, False}
    # One of the slips changes nothing.
    assert not any(">= 0" in mutant.rust for mutant in found)
    for mutant in found[:3]:
        alone = observer_of(paired(TOTAL, rust=mutant.rust)[1])
        assert alone.call([case.arguments for case in mutant.wrong]) == dict(case[:2] for case in mutant.wrong)
        assert mutant.passes_tests == (alone.call([test]) == {test: 7})


def test_a_slip_that_does_not_compile_does_not_lose_all_the_others():
    rust = """\
pub fn total_gain(steps: &[i64]) -> i64 {
    let (mut total, mut i, weights) = (0, 0, [3, 5]);
    while i != steps.len() {
        total += steps[i] * weights[1];
        i += 1;
    }
    total
}
"""
    found = mutants(observer_of(paired(TOTAL, rust=rust)[1]))
    assert found
    assert not any("weights[2]" in mutant.rust for mutant in found)
