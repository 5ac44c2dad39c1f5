"""One program for each kind of invariant, proved by the real judge."""

import pytest

from aegis.core.records import Open, Translation
from aegis.labels.label import label_tasks
from tests.labels.programs import labels, pair_of, task_of
from tests.lean.test_library_recorded import translation

VECTOR = ["1 <= len(v) <= 1000", "all(0 <= x <= 1000 for x in v)"]
GRID = ["1 <= len(g) <= 50", "1 <= len(g[0]) <= 50", "all(len(row) == len(g[0]) for row in g)"]
TREE = "pub enum Tree { Leaf, Node(i32, Box<Tree>, Box<Tree>) }\n"

PROVED = {
    "a search that halves a range": (
        """pub fn f(v: &[i32], x: i32) -> usize {
            let (mut lo, mut hi) = (0, v.len());
            while lo < hi { let mid = lo + (hi - lo) / 2; if v[mid] < x { lo = mid + 1 } else { hi = mid } }
            lo
        }""",
        VECTOR,
        ["result <= len(v)"],
    ),
    "elements through nested loops": (
        """pub fn f(mut v: Vec<i32>) -> Vec<i32> {
            for i in 1..v.len() { let mut j = i; while j > 0 && v[j - 1] > v[j] { v.swap(j - 1, j); j -= 1; } }
            v
        }""",
        VECTOR,
        ["len(result) == len(v)", "all(x <= max(v) for x in result)"],
    ),
    "growth over a grid": (
        """pub fn f(g: &Vec<Vec<i32>>) -> i32 {
            let mut count = 0;
            for r in 0..g.len() { for c in 0..g[0].len() { if g[r][c] > 0 { count += 1; } } }
            count
        }""",
        GRID,
        ["result <= len(g) * len(g[0])"],
    ),
    "a table under a modulus": (
        """const M: i64 = 1_000_000_007;
        pub fn f(n: usize) -> i64 {
            let mut ways = vec![1i64; n + 2];
            for i in 2..=n { let next = (ways[i - 1] + ways[i - 2]) % M; ways[i] = next; }
            ways[n] * ways[n] % M
        }""",
        ["n <= 1000"],
        ["0 <= result"],
    ),
    "an option from a helper": (
        """fn find(v: &[i32], x: i32) -> Option<usize> { for i in 0..v.len() { if v[i] == x { return Some(i); } } None }
        pub fn f(v: &[i32], x: i32) -> i32 { match find(v, x) { Some(i) => v[i], None => 0 } }""",
        VECTOR,
        ["result <= 1000"],
    ),
    "bits": (
        "pub fn f(v: &[u32]) -> u32 { let mut all = 0; for &x in v { all ^= x; } all + 1 }",
        VECTOR,
        ["result <= 1024"],
    ),
    "recursion over a tree": (
        TREE + "pub fn f(t: &Tree) -> i32 { match t { Tree::Leaf => 0, Tree::Node(x, l, r) => f(l) + f(r) + *x } }",
        ["len(values(t)) <= 1000", "all(0 <= x <= 1000 for x in values(t))"],
        ["result <= 1000 * len(values(t))", "result == sum(values(t))"],
    ),
    "a list that is built": (
        """pub fn f(v: &[i32], k: i32) -> Vec<i32> {
            let mut out = Vec::new();
            for &x in v { if x > k { out.push(2 * x); } }
            out
        }""",
        VECTOR,
        ["result == [2 * x for x in v if x > k]"],
    ),
    "a member": (
        "pub fn f(v: &[i32]) -> i32 { let mut best = v[0]; for &x in v { if x < best { best = x; } } best }",
        VECTOR,
        ["result in v", "result == min(v)"],
    ),
    "order": (
        """pub fn f(v: &[i32]) -> Vec<usize> {
            let mut out = Vec::new();
            for i in 0..v.len() { if v[i] > 5 { out.push(i); } }
            out
        }""",
        VECTOR,
        ["is_increasing(result)", "distinct(result)"],
    ),
    "an early return": (
        "pub fn f(v: &[i32], k: i32) -> bool { for &x in v { if x == k { return true; } } false }",
        VECTOR,
        ["result == any(x == k for x in v)"],
    ),
}


@pytest.mark.parametrize("name", PROVED)
def test_proves(lean, name):
    rust, pre, posts = PROVED[name]
    found = labels(lean, rust, pre, *posts)
    assert [label if isinstance(label, Open) else label.verdict for label in found] == ["proved"] * len(posts)


def test_a_proof_holds_only_what_its_statement_needs(lean):
    rust = "pub fn f(v: &[i32]) -> usize { let mut i = 0; while i < v.len() && v[i] > 0 { i += 1; } i }"
    total, bounded = labels(lean, rust, VECTOR, "True", "result <= len(v)")
    assert "1000" not in total.proof + bounded.proof
    assert "r.val ≤ v.val.length" in bounded.proof
    assert "r.val" not in total.proof


def test_gives_up_without_a_measure(lean):
    rust = "pub fn f(mut n: u64) -> u64 { while n > 1 { n = if n % 2 == 0 { n / 2 } else { 3 * n + 1 }; } n }"
    assert labels(lean, rust, ["1 <= n <= 30"], "result == 1") == [Open("no measure")]


def test_a_claim_that_fails_only_on_long_inputs_stays_open(lean):
    rust = "pub fn f(v: &[u8]) -> u32 { let mut total = 0; for &x in v { total += x as u32; } total }"
    found = labels(lean, rust, ["len(v) <= 100000000"], "True")
    assert found == [Open("no invariant rules out a failure (overflow)")]


def test_proves_from_what_aeneas_wrote(lean, shared):
    folder = shared / "aeneas/programs/number_of_common_factors"
    rust = (folder / "solution.rs").read_text()
    text = f"import Aeneas\n{translation(folder)}"
    recorded = Translation(rust=rust, lean=text, entry="solution.common_factors", translator="recorded")
    pair = pair_of(rust, recorded, "common_factors")
    (label,) = label_tasks(pair, [task_of(pair, ["1 <= a <= 1000", "1 <= b <= 1000"], "result <= a")], lean, 0)
    assert label.verdict == "proved"
