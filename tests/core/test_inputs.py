from itertools import islice
from random import Random

import pytest

from aegis.core.inputs import EACH, Bounds, edges, outside, shrink, smaller, whole_domain, within
from aegis.core.json_values import from_json, to_json
from aegis.core.linked import preorder
from aegis.core.spec.evaluate import evaluator
from aegis.core.spec.parse import parse
from aegis.core.spec.statement import check_precondition
from aegis.core.types import (
    BOOL,
    I64,
    INT_TYPES,
    U8,
    USIZE,
    Adt,
    AdtType,
    Constructor,
    OptionType,
    Parameter,
    SeqType,
    Signature,
    TupleType,
)
from aegis.core.values import from_wire, to_wire

INTS, TEXT = SeqType(I64), SeqType(U8)
GRID = SeqType(INTS)
TREE, TERM, LIST = AdtType("Tree"), AdtType("Term"), OptionType(AdtType("Node"))
ADTS = (
    Adt("Tree", True, (Constructor("Leaf", ()), Constructor("Node", (TREE, I64, TREE)))),
    Adt("Node", False, (Constructor("Node", (I64, LIST), ("value", "next")),)),
    Adt(
        "Term", True, (Constructor("Add", (TERM, TERM)), Constructor("All", (SeqType(TERM),)), Constructor("N", (U8,)))
    ),
)


def case(text, **types):
    signature = Signature("f", tuple(Parameter(*item) for item in types.items()), I64, ADTS)
    precondition = tuple(parse(line) for line in text.split(";") if line)
    for conjunct in precondition:
        check_precondition(conjunct, signature)
    return signature, precondition


def holds(signature, precondition):
    tests = [evaluator(conjunct, [p.name for p in signature.parameters]) for conjunct in precondition]
    return lambda arguments: all(test(*arguments) for test in tests)


def take(stream, count=150):
    return list(islice(stream, count))


CASES = {
    "range": case("1 <= len(a) <= 10**5; all(-10**9 <= x <= 10**9 for x in a)", a=INTS),
    "scalar": case("1 <= n <= 10**9", n=I64),
    "same length": case("len(a) == len(b); 1 <= len(a) <= 1000; all(0 <= x <= 9 for x in a)", a=INTS, b=INTS),
    "window": case("1 <= left <= right <= len(a) <= 10**5", a=INTS, left=USIZE, right=USIZE),
    "double": case("len(a) == 2 * n; 20 <= n <= 500", a=INTS, n=I64),
    "grid": case(
        "1 <= len(g) <= 50; 1 <= len(g[0]) <= 50; all(len(row) == len(g[0]) for row in g);"
        "all(x in [0, 1] for row in g for x in row); 0 <= r < len(g); 0 <= c < len(g[0])",
        g=GRID, r=I64, c=I64,
    ),
    "edges": case(
        "2 <= n <= 10**5; 1 <= len(es) <= n * (n - 1) // 2; all(len(e) == 3 for e in es);"
        "all(0 <= e[0] < n and 0 <= e[1] < n for e in es); all(e[0] != e[1] for e in es);"
        "all(1 <= e[2] <= 100 for e in es); distinct(es)",
        es=GRID, n=I64,
    ),
    "intervals": case("5 <= len(a) <= 99; all(1 <= p[0] <= p[1] <= 999 for p in a)", a=SeqType(TupleType((I64, I64)))),
    "increasing": case("10 <= len(a) <= 99; is_increasing(a); key in a", key=I64, a=INTS),
    "descending": case("10 <= len(a) <= 99; is_sorted(reversed(a))", a=INTS),
    "permutation": case("9 <= len(a) <= 99; all(1 <= x <= len(a) for x in a); distinct(a)", a=INTS),
    "anagram": case("9 <= len(s) <= 99; is_permutation(s, t)", s=TEXT, t=TEXT),
    "pointwise": case("len(a) == len(b); 12 <= len(a); all(a[i] <= b[i] for i in range(len(a)))", a=INTS, b=INTS),
    "alphabet": case("20 <= len(s) <= 99; all(97 <= c <= 122 or c == 32 for c in s); s[0] != 32", s=TEXT),
    "parity": case("20 <= len(a) <= 99; len(a) % 2 == 0; all(x % 2 == 1 for x in a)", a=INTS),
    "words": case("1 <= k <= len(unique(w)); all(1 <= len(s) <= 5 for s in w)", w=SeqType(TEXT), k=I64),
    "search tree": case("8 <= len(values(t)) <= 99; is_increasing(inorder(t))", t=TREE),
    "list": case("1 <= k <= len(values(h)) <= 500; all(0 <= x <= 9 for x in values(h))", h=LIST, k=I64),
    "other types": case(
        "n != 3", n=INT_TYPES["i8"], t=TERM, o=OptionType(BOOL), a=SeqType(INT_TYPES["u128"], "array", 3)
    ),
}  # fmt: skip


def assert_well_typed(arguments, signature):
    assert from_wire(to_wire(arguments, signature.inputs, signature), signature.inputs, signature) == arguments
    assert from_json(to_json(arguments, signature.inputs, signature), signature.inputs, signature) == arguments


@pytest.mark.parametrize("name", CASES)
def test_each_stream_is_distinct_well_typed_and_on_its_side_of_the_precondition(name):
    signature, precondition = CASES[name]
    test = holds(signature, precondition)
    seeds = take(within(signature, precondition, Random(0)), 3)
    for stream, wanted, at_least in [
        (within(signature, precondition, Random(1), seeds), True, 150),
        (edges(signature, precondition, Random(1)), True, 4),
        (outside(signature, precondition, Random(1)), False, 4),
        (smaller(seeds[-1], signature, precondition), True, 0),
    ]:
        found = take(stream, max(at_least, 30))
        assert len(set(found)) == len(found) >= at_least
        for arguments in found:
            assert test(arguments) == wanted
            assert_well_typed(arguments, signature)


@pytest.mark.parametrize("stream", [within, edges, outside])
def test_the_seed_decides_the_inputs(stream):
    first, again, other = (take(stream(*CASES["edges"], Random(seed)), 30) for seed in (1, 1, 2))
    assert first == again != other


def test_inputs_are_small_and_mixed():
    lists = [a for (a,) in take(within(*CASES["range"], Random(0)), 300)]
    assert max(map(len, lists)) <= 24
    long = [a for a in lists if len(a) > 4]
    assert sum(list(a) == sorted(a) for a in long) > 5
    assert sum(len(set(a)) <= 3 for a in long) > 5
    assert sum(max(a) > 10**8 for a in long) > 5
    assert sum(min(a) < 0 for a in long) > 20


def test_without_a_precondition_inputs_are_ordinary():
    found = take(within(*case("", a=INTS, g=GRID, s=TEXT, k=I64), Random(0)), 300)
    assert sum(len(a) > 0 and len({len(row) for row in g}) == 1 and 0 <= k <= 1000 for a, g, _, k in found) > 150
    assert all(32 <= letter < 127 for _, _, s, _ in found for letter in s)


def test_a_small_domain_is_listed_whole_and_the_stream_ends():
    signature, precondition = case("1 <= k <= n <= 9; n % 2 == 1", n=I64, k=I64)
    expected = [(n, k) for n in range(1, 10, 2) for k in range(1, n + 1)]
    assert whole_domain(signature, precondition) == expected
    assert sorted(within(signature, precondition, Random(0))) == expected
    assert len(whole_domain(*case("len(values(t)) <= 3; all(x == 0 for x in values(t))", t=TREE))) == 1 + 1 + 2 + 5
    assert whole_domain(*CASES["scalar"]) is None


def test_an_empty_sequence_leaves_other_parameters_free():
    signature, precondition = case("len(a) <= 1; 0 <= k <= 2; all(2 <= x <= k for x in a)", a=INTS, k=I64)
    assert set(whole_domain(signature, precondition)) == {((), 0), ((), 1), ((), 2), ((2,), 2)}


def test_an_unsatisfiable_precondition_gives_nothing():
    assert take(within(*case("len(a) > 2; sum(a) < 0; all(x > 0 for x in a)", a=INTS), Random(0))) == []


def test_seeds_reach_a_format_that_drawing_cannot():
    signature, precondition = case("s[:6] == 'begin:'", s=TEXT)
    found = take(within(signature, precondition, Random(0), [(tuple(b"begin:abc"),)]), 100)
    assert len(found) == 100


def test_edges_and_outside_meet_each_bound():
    on = take(edges(*CASES["range"], Random(0)), 9)
    assert {((-(10**9),),), ((10**9,),), ((10**9,) * 48,)} <= set(on)
    past = [a for (a,) in take(outside(*CASES["range"], Random(0)), 20)]
    assert () in past
    assert {10**9 + 1, -(10**9) - 1, I64.min, I64.max} <= {x for a in past for x in a}
    grids = take(outside(*CASES["grid"], Random(0)), 120)
    assert any(len({len(row) for row in g}) > 1 for g, _, _ in grids)
    assert any(r == len(g) > 0 for g, r, _ in grids)


def test_bounds_follow_chains_and_indices():
    assert Bounds(*CASES["window"]).value("left") == (1, 10**5)
    assert Bounds(*CASES["double"]).length("a") == (40, 1000)
    assert Bounds(*CASES["grid"]).length("g", EACH) == (1, 50)
    assert Bounds(*CASES["grid"]).alphabet("g", EACH, EACH) == (0, 1)
    assert Bounds(*CASES["edges"]).value("es", EACH, 1) == (0, 10**5 - 1)
    assert Bounds(*CASES["edges"]).value("es", EACH, EACH) == (I64.min, I64.max)
    assert Bounds(*CASES["list"]).value("h", EACH) == (0, 9)


@pytest.mark.parametrize(
    ("name", "fails", "least"),
    [
        ("range", lambda a: max(a) >= 1234, lambda a: a == (1234,)),
        ("same length", lambda a, b: 7 in a, lambda a, b: (a, b) == ((7,), (0,))),
        ("grid", lambda g, r, c: sum(map(sum, g)) > 1, lambda g, r, c: sum(map(sum, g)) == 2 and r == c == 0),
        ("list", lambda h, k: 5 in preorder(h), lambda h, k: (preorder(h), k) == ((5,), 1)),
    ],
)
def test_shrinking_finds_the_least_failing_input(name, fails, least):
    signature, precondition = CASES[name]
    start = next(each for each in within(signature, precondition, Random(3)) if fails(*each))
    assert least(*shrink(start, signature, precondition, lambda batch: [fails(*each) for each in batch]))
