import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from aegis.lean import build, process
from aegis.lean.pool import Lean
from aegis.lean.protocol import Budget, LeanFault

PROGRAM = "import Aeneas\ndef double (n : Nat) := 2 * n"
TASK = "import Aeneas\ndef Statement : Prop := 1 < 2\ntheorem solution : Statement := by sorry"
PROOF = "theorem solution : Statement := Nat.lt_succ_self 1"
SPIN = "theorem spin : True := by repeat (have := 1; clear this)"


def children(pid):
    return [int(child) for file in Path(f"/proc/{pid}/task").glob("*/children") for child in file.read_text().split()]


def eventually(find):
    deadline = time.monotonic() + 60
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found


def is_gone(pid):
    try:
        return "zombie" in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return True


def test_messages_give_place_and_goal_and_go_on_after_an_error(lean):
    text = "example (n : Nat) : double n = n := by\n  skip\n\ndef hole : Nat := sorry\n#eval double 21"
    done = lean.elaborate(text, [PROGRAM])
    assert [(m.severity, m.line) for m in done.messages] == [("error", 1), ("warning", 4), ("information", 5)]
    assert done.messages[0].text.endswith("n : Nat\n⊢ double n = n")
    assert done.messages[2].text == "42"
    assert not done.ok


def test_a_text_leaves_no_trace_and_contexts_do_not_mix(lean):
    assert lean.elaborate("def mine := 1", [PROGRAM]).ok
    assert not lean.elaborate("#check mine", [PROGRAM]).ok
    for value in "121":
        done = lean.elaborate("#eval double it", [PROGRAM, f"def it := {value}"])
        assert done.messages[0].text == str(2 * int(value))


def test_axioms_are_found_through_definitions(lean):
    context = [PROGRAM, "def hole : Nat := sorry\naxiom given : Nat\nnoncomputable def «at» := double (hole + given)"]
    assert lean.elaborate(context=context, axioms_of="«at»").axioms == ("given", "sorryAx")
    assert lean.elaborate(context=context, axioms_of="double").axioms == ()
    assert lean.elaborate(context=context, axioms_of="missing").axioms is None
    assert lean.elaborate("noncomputable def more := given", context, axioms_of="more").axioms == ("given",)


def test_a_context_that_fails_gives_its_own_messages(lean):
    [error] = lean.elaborate("#check 1", [PROGRAM, "\ndef bad := missing"]).errors
    assert "missing" in error.text
    [refusal] = lean.elaborate(context=["#eval 1"]).errors
    assert "`#eval`" in refusal.text


def test_messages_from_before_a_limit_are_kept(lean):
    done = lean.elaborate(f"#check 1\n{SPIN}", budget=Budget(heartbeats=500))
    assert [message.text for message in done.messages] == ["1 : Nat", "Lean passed its limit on heartbeats"]


def test_a_context_past_a_limit_is_at_fault_and_its_worker_is_replaced(lean, monkeypatch):
    monkeypatch.setattr(process, "_CONTEXT_BUDGET", Budget(heartbeats=500))
    assert lean.elaborate(context=[SPIN]).errors[0].text == "Lean passed its limit on heartbeats"
    assert lean.elaborate("#check 1").ok


def test_a_fork_can_open_nothing_and_start_nothing(lean, tmp_path):
    readable_by_the_worker = build.library().folder / "Aeneas.lean"
    for action in (
        f'IO.FS.readFile "{readable_by_the_worker}"',
        f'IO.FS.writeFile "{tmp_path}/made" ""',
        f'IO.Process.run {{ cmd := "/usr/bin/touch", args := #["{tmp_path}/made"] }}',
    ):
        assert "not implemented" in lean.elaborate(f"#eval {action}").errors[0].text.lower()
    assert not list(tmp_path.iterdir())


def test_old_contexts_are_forgotten_and_loaded_again(lean, monkeypatch):
    worker = lean.workers[0]
    worker.stop()
    monkeypatch.setattr(process, "_WARM_CONTEXTS", 4)
    for number in [*range(6), 0]:
        assert lean.elaborate("#print it", [PROGRAM, f"def it := {number}"]).messages[0].text.endswith(str(number))
    assert len(worker._warm) == 4


@pytest.mark.parametrize("victim", ["worker", "fork"])
def test_a_request_whose_process_is_killed_is_retried(lean, victim):
    assert lean.judge(TASK, PROOF).accepted
    [worker] = children(sandbox := lean.workers[0].pid)
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(lean.elaborate, SPIN, budget=Budget(heartbeats=10_000))
        [fork] = eventually(lambda: children(worker))
        os.kill(worker if victim == "worker" else fork, signal.SIGKILL)
        assert running.result().errors[-1].text == "Lean passed its limit on heartbeats"
    assert lean.workers[0].pid != sandbox
    assert is_gone(worker)
    assert is_gone(fork)


def test_a_worker_that_cannot_work_is_a_fault_and_not_a_rejection(monkeypatch, tmp_path):
    broken = tmp_path / "control.lean"
    broken.write_text("example : False := trivial")
    monkeypatch.setattr(process, "_CONTROL", broken)
    monkeypatch.setattr("aegis.lean.pool._ATTEMPTS", 1)
    with Lean() as lean, pytest.raises(LeanFault, match="fails on a harmless text"):
        lean.judge(TASK, PROOF)


def test_threads_share_workers_and_closing_ends_them():
    with Lean(workers=2) as lean, ThreadPoolExecutor(5) as threads:
        answers = threads.map(lambda n: lean.elaborate(f"#eval double {n}", [PROGRAM]).messages[0].text, range(12))
        assert list(answers) == [str(2 * n) for n in range(12)]
        pids = [pid for worker in lean.workers for pid in children(worker.pid)]
    assert len(pids) == 2
    assert all(map(is_gone, pids))
    with pytest.raises(LeanFault, match="closed"):
        lean.elaborate("#check 1")


def test_no_process_outlives_a_killed_aegis(lean):
    assert lean.elaborate("#check 1").ok
    code = f"""from aegis.lean.pool import Lean
lean = Lean()
lean.elaborate("#check 1")
print(lean.workers[0].pid, flush=True)
lean.elaborate({SPIN!r})"""
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, cwd=build.LIBRARY.parents[2]) as aegis:
        try:
            [worker] = children(sandbox := int(aegis.stdout.readline()))
            [fork] = eventually(lambda: children(worker))
        finally:
            aegis.kill()
    eventually(lambda: all(map(is_gone, (sandbox, worker, fork))))


def test_only_definitions_enter_the_environment(tmp_path):
    for name, changed in (("lemma", "Aeneas/Wire.lean"), ("definition", "Aeneas/Std/Result.lean")):
        copy = shutil.copytree(build.LIBRARY, tmp_path / name, ignore=shutil.ignore_patterns(".lake"))
        with (copy / changed).open("a") as file:
            file.write("\n")
        assert build.library_hash(copy) != build.library_hash()
        assert (build.environment(copy) == build.environment()) == (name == "lemma")
