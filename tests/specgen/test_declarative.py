import pytest
from msgspec.structs import replace

from aegis.core.spec.evaluate import evaluator
from aegis.specgen.declarative import read_reference
from aegis.specgen.functional import functional
from tests.samples import TOTAL
from tests.specgen.pairs import observer_of, paired


def read(body, returns_bool=False):
    source = "class Solution:\n    def myFunction(self, A, k):\n" + "".join(f"        {s}\n" for s in body.split("; "))
    return read_reference(source, "my_function", ["xs", "k"], returns_bool)


@pytest.mark.parametrize(
    ("body", "result"),
    [
        ("return sum(x > k for x in A)", 3),
        ("return max(b - a for a, b in pairwise(A))", 4),
        ("A.sort(); return A[-1] * A[-2]", 25),
        ("return [i for i, x in enumerate(A) if x % 2]", (0, 1, 2, 3)),
        ("counts = Counter(A); return sum(x for x, n in counts.items() if n == 1)", 6),
        ("if not k:;     return 0; return len(set(A))", 4),
        ("for i, x in enumerate(A):;     if x == 5:;         return i; return -1", 2),
        ("t = 0; for x in A:;     y = x * k;     if y > 4:;         t += y; return t", 26),
        ("best = 0; for x in A:;     for y in A:;         best = max(best, x - y); return best", 4),
        ("top = max(x for x in A); return [k for k in A if k < top]", (3, 1, 2)),
        ("return all(x & 1 for x in A[:-1])", True),
    ],
)
def test_a_declarative_reference_reads_as_a_specification(body, result):
    holds = evaluator(read(body, isinstance(result, bool)), ["xs", "k", "result"])
    assert holds((3, 1, 5, 5, 2), 2, result) is True
    assert holds((3, 1, 5, 5, 2), 2, None) is False


@pytest.mark.parametrize(
    "body", ["t = 0; for x in A:;     t += x * t; return t", "return heapq.nlargest(k, A)", "return ("]
)
def test_a_loop_with_state_is_no_specification(body):
    assert read(body) is None


def test_a_reading_that_runs_do_not_bear_out_is_not_proposed():
    problem, pair = paired(TOTAL)
    observer = observer_of(pair)
    right, wrong = (
        list(functional(replace(problem, reference=f"def total_gain(s): return {value}"), observer, 2))
        for value in ("sum(max(x, 0) for x in s)", "sum(s)")
    )
    assert right[0].is_essential
    assert wrong == []
