"""`step`, `scalar_tac`, `evaluate` and `refute` prove what is true, and say why they do not prove the rest."""

import operator
from itertools import product
from pathlib import Path
from random import Random

import pytest

from aegis.core.task_file import HOLE
from aegis.lean.pool import ALLOWED_AXIOMS
from aegis.lean.protocol import Budget

FOLDER = Path(__file__).with_name("tactics")
PROGRAMS = (FOLDER / "programs.lean").read_text()
TOTAL = "∀ (nums : Slice I64), nums.val.length ≤ 3 → solution.total nums ⦃ r => r.val ≠ 6 ⦄"


def errors(lean, text, **options):
    return [error.text for error in lean.elaborate(text, [PROGRAMS], **options).errors]


def judge(lean, statement, submission):
    return lean.judge(f"{PROGRAMS}\ndef Statement : Prop := {statement}\n\n{HOLE}", submission)


def test_proofs_by_step_and_scalar_tac(lean):
    done = lean.elaborate((FOLDER / "proofs.lean").read_text(), [PROGRAMS], axioms_of="total_correct")
    assert [(error.line, error.text) for error in done.errors] == []
    assert set(done.axioms) <= ALLOWED_AXIOMS


def test_the_judge_replays_a_proof_by_step(lean):
    statement = "∀ (x : I64), 0 ≤ x.val → solution.halves x ⦃ r => 2 * r.1.val ≤ x.val ⦄"
    proof = "theorem solution : Statement := by\n  intro x h\n  unfold solution.halves\n  split <;> step*"
    assert judge(lean, statement, proof).verdict == "proved"


def test_step_leaves_an_unproved_premise_with_the_programs_names(lean):
    (error,) = errors(lean, "example (x : U8) : (do let y ← x / 2#u8; y + 200#u8) ⦃ _ => True ⦄ := by step*")
    assert "y_post : y.val = x.val / 2\n⊢ y.val + 200 ≤ UScalar.max UScalarTy.U8" in error


@pytest.mark.parametrize(
    ("claim", "tactic", "reason"),
    [
        ("1 = 1", "step", "the goal is not `f x ⦃ r => … ⦄`"),
        ("solution.triangle 1#u32 ⦃ _ => True ⦄", "step", "no theorem fits"),
        ("∀ n, solution.triangle n ⦃ _ => True ⦄", "intro n; step", "no theorem fits"),
        ("1#u8 + 1#u8 ⦃ _ => True ⦄", "step as ⟨a, b, c⟩", "too many names"),
        ("∀ x : U8, x.val < 255", "scalar_tac", "the facts do not imply the goal"),
        ("solution.triangle 3#u32 ⦃ r => r.val = 7 ⦄", "evaluate", "the goal is false"),
        ("∀ x, solution.triangle x = ok x", "intro x; evaluate", "the goal has variables"),
        ("¬∀ x, solution.triangle x = ok x", "evaluate", "failed to synthesize"),
    ],
)
def test_a_tactic_that_fails_says_why(lean, claim, tactic, reason):
    assert reason in errors(lean, f"example : {claim} := by {tactic}")[0]


@pytest.mark.parametrize(
    "claim",
    [
        "solution.total ⟨[1#i64, (-5)#i64], by decide⟩ = ok (-4)#i64",
        "solution.total ⟨[core.num.I64.MAX, 1#i64], by decide⟩ = fail .integerOverflow",
        "solution.triangle 100#u32 ⦃ r => r.val = 5050 ⦄",
        "solution.subsets 5#u32 = ok 32#u32",
        "solution.halves (-7)#i64 ⦃ half negative => half.val = 3 ∧ negative = true ⦄",
        "solution.grid 2#usize 1000000009#i64 ⦃ r => r.val[0]!.val[2]!.val = 2 ∧ r.val[5]!.val = [] ⦄",
        "∀ n < 4, solution.subsets (.wrap _ (n : Nat)) ⦃ r => r.val = 2 ^ n ⦄",
        "core.num.I64.pow (-1)#i64 4294967295#u32 = ok (-1)#i64",
        "alloc.slice.Slice.sort core.cmp.OrdU8 ⟨[2#u8, 1#u8], by decide⟩ = ok ⟨[1#u8, 2#u8], by decide⟩",
    ],
)
def test_evaluate_runs_programs_in_the_kernel(lean, claim):
    assert judge(lean, claim, "theorem solution : Statement := by unfold Statement; evaluate").verdict == "proved"


@pytest.mark.parametrize(
    ("items", "verdict"),
    [("1#i64, 2#i64, 3#i64", "refuted"), ("1#i64", "rejected"), ("1#i64, 2#i64, 3#i64, 0#i64", "rejected")],
    ids=["counterexample", "right result", "outside the precondition"],
)
def test_refute_needs_a_counterexample(lean, items, verdict):
    assert judge(lean, TOTAL, f"theorem solution : ¬ Statement := by refute ⟨[{items}], by decide⟩").verdict == verdict


def test_evaluating_a_call_that_never_ends_runs_out_of_budget(lean):
    claim = "example : ¬ solution.spin 0#u8 ⦃ _ => True ⦄ := by evaluate"
    assert "limit on heartbeats" in errors(lean, claim, budget=Budget(heartbeats=1000))[0]


TERMS = {
    "{} + {}": operator.add,
    "{} - {}": operator.sub,
    "min {} {}": min,
    "3 * {} + -2 * {}": lambda a, b: 3 * a - 2 * b,
    "{} / 3 + {} % 2": lambda a, b: a // 3 + b % 2,
    "Int.tdiv {} 2 + (Int.natAbs {} : Int)": lambda a, b: int(a / 2) + abs(b),
    "((Int.toNat {} - Int.toNat {} : Nat) : Int)": lambda a, b: max(max(a, 0) - max(b, 0), 0),
}
RELATIONS = {"{} ≤ {}": operator.le, "{} < {}": operator.lt, "{} = {}": operator.eq, "{} ≠ {}": operator.ne}
CONNECTIVES = {"{} ∨ {}": operator.or_, "{} ∧ ¬{}": lambda p, q: p and not q, "{} ↔ {}": operator.eq}
POINTS = list(product(range(-4, 5), repeat=3))


def random_claim(rng, levels):
    """Lean text, and its value at each point."""
    if not levels:
        leaf = rng.randrange(5)
        return (
            ("xyz"[leaf], [point[leaf] for point in POINTS]) if leaf < 3 else (f"({leaf} : Int)", [leaf] * len(POINTS))
        )
    form, function = rng.choice(list(levels[0].items()))
    (left, a), (right, b) = (random_claim(rng, levels[1:]) for _ in range(2))
    return f"({form.format(left, right)})", list(map(function, a, b))


def test_scalar_tac_decides_random_linear_claims(lean):
    rng, claims = Random(0), {True: [], False: []}
    while min(map(len, claims.values())) < 40:
        parts = [random_claim(rng, [CONNECTIVES, RELATIONS, TERMS][rng.randrange(2) :]) for _ in range(4)]
        texts, values = zip(*parts, strict=True)
        claims[all(goal or not all(given) for *given, goal in zip(*values, strict=True))].append(" → ".join(texts))
    bounds = "(x y z : Int) (_ : x.natAbs ≤ 4) (_ : y.natAbs ≤ 4) (_ : z.natAbs ≤ 4)"
    text = "\n".join(f"example {bounds} : {claim} := by scalar_tac" for claim in claims[True][:40] + claims[False][:40])
    failed = lean.elaborate(text, budget=Budget(heartbeats=1_000_000)).errors
    assert [error.line for error in failed] == list(range(41, 81))
    assert all(error.text.startswith("scalar_tac failed") for error in failed)


def test_scalar_tac_splits_only_the_cases_that_matter(lean):
    noise = " ".join(f"(a{i} : Int) (_ : a{i} ≠ 0)" for i in range(40))
    assert errors(lean, f"example (x : Int) (_ : x = 1 ∨ x = 2) {noise} : 0 < x := by scalar_tac") == []


def test_thirty_bound_ifs_stay_small(lean):
    lines = "".join("  let x ← if x < 9#u8 then x + 1#u8 else ok x\n" for _ in range(30))
    proof = "example (x : U8) : f x = f x ∧ f 0#u8 = ok 9#u8 := ⟨by simp only [f], by evaluate⟩"
    assert errors(lean, f"def f (x : U8) : Result U8 := do\n{lines}  ok x\n{proof}") == []
