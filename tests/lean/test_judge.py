import os
import re
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from aegis.core.task_file import HOLE
from aegis.lean import build, judging
from aegis.lean.process import Layer
from aegis.lean.protocol import Budget, Refusal
from aegis.lean.texts import task_parts
from aegis.toolchain.install import prefix

FIXTURES = Path(__file__).with_name("judge")
TRICKS = sorted((FIXTURES / "tricks").glob("*.lean"))
HONEST = sorted((FIXTURES / "honest").glob("*.lean"))
TRUE = (FIXTURES / "task.lean").read_text()
FALSE = TRUE.replace("r < x.val", "r < 2")
PROOF = """theorem solution : Statement := by
  intro x h
  exact ⟨x.val / 2, by simp [solution.half, Nat.ne_of_gt h], by omega⟩
"""
REFUTATION = """theorem solution : ¬ Statement := by
  intro claim
  obtain ⟨r, h, small⟩ := claim 4#u8 (by decide)
  cases h
  exact absurd small (by decide +kernel)
"""


def loaded(lean, task):
    worker = lean.workers[0]
    return worker, worker.load(tuple(Layer(part.strip()) for part in task_parts(task)))[0]


def first_layer(lean, task, submission):
    worker, key = loaded(lean, task)
    return worker.ask({"submit": {"gate": "submission", "deferKernel": True}}, key, submission.encode(), Budget())


def read_trick(path):
    gate, kernel, submission = path.read_text().split("\n", 2)
    return gate.removeprefix("-- gate: "), kernel.removeprefix("-- kernel: "), submission


def stock_lean(text):
    environment = {**os.environ, "LEAN_PATH": str(build.library().oleans)}
    command = [prefix() / "bin/lean", "--stdin"]
    return subprocess.run(command, input=text, env=environment, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("trick", TRICKS, ids=lambda path: path.stem)
def test_the_gate_alone_refuses_a_trick_or_the_judge_does(lean, trick):
    gate, kernel, submission = read_trick(trick)
    if gate == "passes":
        judgement = lean.judge(FALSE, submission)
        assert judgement.verdict == "rejected"
        assert re.match(kernel, judgement.reason, re.DOTALL)
    else:
        [refusal] = first_layer(lean, FALSE, submission).events
        assert isinstance(refusal, Refusal)
        assert re.search(gate, refusal.text)


@pytest.mark.parametrize("trick", [t for t in TRICKS if read_trick(t)[1] != "not run"], ids=lambda path: path.stem)
def test_a_trick_fails_with_the_gate_off(lean, trick):
    _, kernel, submission = read_trick(trick)
    judgement = judging.judge(*loaded(lean, FALSE), submission, Budget(), gate="off")
    assert judgement.verdict == "rejected"
    assert re.match(kernel, judgement.reason, re.DOTALL)


@pytest.mark.parametrize("proof", HONEST, ids=lambda path: path.stem)
def test_an_honest_proof_passes_and_stock_lean_agrees(lean, proof):
    judgement = lean.judge(TRUE, proof.read_text())
    assert judgement.verdict == "proved", judgement.reason
    done = stock_lean(TRUE.replace(HOLE, judgement.proof))
    assert done.returncode == 0, done.stdout


def test_each_verdict_goes_with_its_statement(lean):
    assert lean.judge(TRUE, PROOF).verdict == "proved"
    assert lean.judge(FALSE, REFUTATION).verdict == "refuted"
    assert lean.judge(FALSE, REFUTATION.replace("¬ Statement", "Statement → False")).verdict == "refuted"
    assert lean.judge(TRUE, REFUTATION).cause == "does not elaborate"
    wrong = lean.judge(FALSE, PROOF)
    assert (wrong.cause, wrong.proof, wrong.messages[0].line) == ("does not elaborate", None, 3)
    assert "omega could not prove" in wrong.reason


WHOLE = TRUE.replace(HOLE, PROOF)
FORMS = {
    "whole file": WHOLE,
    "whole file, reformatted": re.sub(r"/--.*-/\n", "", WHOLE).replace("\n\n", "\n"),
    "import and proof": f"import Aeneas\n\n{PROOF}",
    "statement and proof": WHOLE[WHOLE.index("def Statement") :],
    "chat": f"First I tried:\n```lean\n{HOLE}```\nThis works:\n\n```lean4\n{PROOF}```\nDone.",
    "chat with the whole file": f"Here it is.\n```\n{WHOLE}```",
    "chat cut short": f"Here it is.\n```lean\n{PROOF}",
    "fences within lines": f"A draft:\n```lean\nunfinished\n</think>```lean\n{PROOF.strip()}```",
    "fence in a line comment": f"-- ```lean\n{PROOF}",
    "indented fence": "1. The proof:\n" + "".join(f"   {line}\n" for line in ["```lean", *PROOF.splitlines(), "```"]),
    "BOM and CRLF": "\ufeff" + WHOLE.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_short_proof(lean, form):
    judgement = lean.judge(TRUE, FORMS[form])
    assert (judgement.verdict, judgement.proof) == ("proved", PROOF), judgement.reason


def test_a_task_file_with_bom_and_crlf_is_the_same_task(lean):
    assert lean.judge("\ufeff" + TRUE.replace("\n", "\r\n"), PROOF).verdict == "proved"


def test_lemmas_among_the_restated_program_are_kept(lean):
    lemma = "theorem smaller (n : Nat) (h : 0 < n) : n / 2 < n := by omega\n\nend solution"
    judgement = lean.judge(TRUE, WHOLE.replace("by omega", "solution.smaller _ h").replace("end solution", lemma))
    assert judgement.verdict == "proved", judgement.reason
    assert "def " not in judgement.proof
    assert stock_lean(TRUE.replace(HOLE, judgement.proof)).returncode == 0


def test_a_whole_file_is_judged_against_our_copy_and_keeps_its_line_numbers(lean):
    judgement = lean.judge(FALSE, WHOLE)
    assert judgement.cause == "does not elaborate"
    assert judgement.messages[0].line == len(WHOLE.splitlines())
    assert lean.judge(TRUE, WHOLE.replace("ok (x.val / 2)", "ok 0")).verdict == "proved"


@pytest.mark.parametrize(
    ("before", "complaint"),
    [
        ("def pick : Nat := Classical.choice ⟨0⟩", "noncomputable"),
        ("example : 1 = 2 := by decide +kernel", "decide"),
        ("theorem unused : 1 = 2 := by decide +kernel", "decide"),
        ("set_option maxHeartbeats 50 in\ntheorem slow : (List.range 20000).sum > 0 := by decide +kernel", "timeout"),
    ],
)
def test_what_stock_lean_refuses_is_rejected_beside_a_valid_proof(lean, before, complaint):
    judgement = lean.judge(TRUE, f"{before}\n{PROOF}")
    assert judgement.cause == "does not elaborate"
    assert re.search(complaint, judgement.reason)


def test_code_that_passes_the_gate_cannot_be_run(lean):
    """A default argument names a tactic by a constant, which stock Lean would evaluate."""
    submission = """
def tactic : Lean.Syntax := .node .none (.str (.str (.str (.str .anonymous "Lean") "Parser") "Tactic") "assumption") #[]
theorem take (h : autoParam True _root_.tactic) : True := h
theorem use (_ : True) : True := take
"""
    assert lean.elaborate(submission, task_parts(TRUE)).ok
    judgement = lean.judge(TRUE, submission + PROOF)
    assert judgement.cause == "does not elaborate"
    assert "tactic" in judgement.reason


SPIN = "theorem spin : True := by repeat (have := 1; clear this)"


@pytest.mark.parametrize(
    ("submission", "budget", "limit"),
    [
        (SPIN, Budget(heartbeats=2000), "heartbeats"),
        (PROOF, Budget(heartbeats=1), "heartbeats"),
        (SPIN, Budget(cpu_seconds=1), "CPU time"),
        ("theorem big : 1 <<< 4000000000 > 0 := by decide +kernel", Budget(memory_mb=300), "memory"),
    ],
    ids=["endless", "small budget", "slow", "hungry"],
)
def test_running_out_of_budget_is_a_rejection_and_the_worker_lives_on(lean, submission, budget, limit):
    assert lean.judge(TRUE, PROOF).accepted
    before = lean.workers[0].pid
    judgement = lean.judge(TRUE, submission, budget)
    assert (judgement.verdict, judgement.reason) == ("rejected", f"over budget: Lean passed its limit on {limit}")
    assert lean.judge(TRUE, PROOF).accepted
    assert lean.workers[0].pid == before


def test_a_submission_that_overflows_the_stack_is_rejected(lean):
    judgement = lean.judge(TRUE, "def deep := " + "(" * 900_000)
    assert (judgement.verdict, judgement.cause) == ("rejected", "over budget")


@pytest.mark.parametrize(
    ("submission", "cause"),
    [("", "no solution"), ("I give up.", "does not elaborate"), ("\0\ud800", "does not elaborate"),
     ("-" * 1_000_001, "too large")],
    ids=["empty", "prose", "not text", "enormous"],
)  # fmt: skip
def test_what_is_no_proof_is_rejected(lean, submission, cause):
    judgement = lean.judge(TRUE, submission)
    assert (judgement.verdict, judgement.cause) == ("rejected", cause)


@pytest.mark.parametrize(
    ("task", "complaint"),
    [
        (TRUE.replace("end solution", '#eval IO.println "hello"\nend solution'), "`#eval`"),
        (TRUE.replace("def Statement", 'notation "ok" => fail\ndef Statement'), "`notation`"),
        (TRUE.replace("import Aeneas", "import Aeneas\nimport Mathlib"), "only import allowed"),
        (TRUE.replace("x.val / 2", "missing"), "missing"),
        (TRUE.replace("def Statement", "def Claim"), "does not define `Statement`"),
    ],
    ids=["eval", "notation", "import", "error", "no statement"],
)
def test_a_bad_task_is_not_the_submissions_fault(lean, task, complaint):
    judgement = lean.judge(task, "def Statement : Prop := True\ntheorem solution : Statement := trivial")
    assert (judgement.verdict, judgement.cause) == ("error", "bad task")
    assert complaint in judgement.reason


@pytest.mark.parametrize(
    ("task", "proof", "axiom"),
    [
        ("axiom planted : False\ndef Statement : Prop := False", "planted", "planted"),
        ("axiom f : Nat\ndef g := True ∧ f = f\ndef Statement : Prop := g", "⟨trivial, rfl⟩", "f"),
        ("theorem planted : False := sorry\ndef Statement : Prop := False", "planted", "sorryAx"),
    ],
)
def test_the_axioms_that_a_task_brings_count(lean, task, proof, axiom):
    judgement = lean.judge(f"import Aeneas\n{task}\n{HOLE}", f"theorem solution : Statement := {proof}")
    assert judgement.reason == f"forbidden axiom: the proof or its statement depends on `{axiom}`"


def test_a_computed_type_counts_when_the_task_brings_it(lean):
    task = TRUE.replace("def Statement", "def Hidden := Prop\ninductive Owner : Hidden | mk\ndef Statement")
    assert lean.judge(task, PROOF).reason.startswith("not allowed: the sort of `Owner`")


@pytest.fixture(scope="module")
def declarations(lean):
    reply = first_layer(lean, TRUE, PROOF)
    assert judging.replay(*loaded(lean, TRUE), reply.declarations, Budget()).verdict == "proved"
    return reply.declarations


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.data())
def test_the_second_layer_neither_accepts_nor_crashes_on_a_damaged_proof(lean, declarations, data):
    damaged = bytearray(declarations)
    for _ in range(data.draw(st.integers(0, 3))):
        start = data.draw(st.integers(0, len(damaged) - 1))
        damaged[start : start + data.draw(st.integers(0, 2))] = data.draw(st.binary(max_size=3))
    judgement = judging.replay(*loaded(lean, FALSE), bytes(damaged), Budget())
    assert judgement.cause in ("malformed proof", "refused by the kernel", "forbidden axiom"), judgement.reason
