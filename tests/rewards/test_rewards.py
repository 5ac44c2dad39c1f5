import json
import os
import pickle
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from aegis import Contradiction, Judge, UnknownTask
from aegis.core.base import AegisError
from aegis.lean.protocol import LeanFault
from aegis.rewards import Rewards, TrlReward, Unscorable, compute_score, source
from tests.small_dataset import FALSE, OPEN, PROOF, REFUTATION, TRUE, task, write_dataset

CASES = [
    (TRUE, f"I think so.\n```lean\n{PROOF}```", 1.0, None),
    (FALSE, [{"role": "assistant", "content": [{"type": "text", "text": REFUTATION}]}], 1.0, None),
    (OPEN, PROOF, 1.0, None),
    (FALSE, PROOF, 0.0, "does not elaborate"),
    (TRUE, "theorem solution : Statement := sorry", 0.0, "not allowed"),
    (TRUE, [{"role": "assistant", "content": None}, {"role": "tool", "content": PROOF}], 0.0, "no solution"),
    (TRUE, None, 0.0, "no solution"),
    (TRUE, "\ud800\0", 0.0, "does not elaborate"),
    (TRUE, PROOF + " " * 20_000_000, 0.0, "too large"),
    *[(TRUE, "\0" * 1_000_001, 0.0, "too large")] * 3,
]


@pytest.fixture(params=["local", "remote"])
def rewards(request):
    return Rewards(request.getfixturevalue("judge" if request.param == "local" else "url"))


def test_only_an_accepted_submission_earns_one(rewards):
    scores = rewards.score_many((task_id, completion) for task_id, completion, _, _ in CASES)
    assert [(score.reward, score.cause) for score in scores] == [case[2:] for case in CASES]
    assert "omega could not prove" in scores[3].messages[0]


def test_an_unknown_task_stops_the_trainer(rewards):
    with pytest.raises(UnknownTask, match="'beef'"):
        rewards.score_many([(TRUE, PROOF), ("beef", PROOF)])


def test_a_contradiction_stops_the_trainer(tmp_path, lean, monkeypatch):
    judge = Judge(write_dataset(tmp_path, [task(TRUE, "r ≤ x.val", "train", "refuted", REFUTATION)]))
    monkeypatch.setattr(judge, "lean", lean)
    with pytest.raises(Contradiction, match="is labelled refuted"):
        Rewards(judge).score(TRUE, PROOF)


def break_judge(judge, monkeypatch, breaks, fault=LeanFault):
    real = judge.lean.judge

    def broken(task_file, submission, budget):
        if breaks(submission):
            raise fault("the worker died")
        return real(task_file, submission, budget)

    monkeypatch.setattr(judge.lean, "judge", broken)


@pytest.mark.parametrize("fault", [LeanFault, KeyError])
def test_a_submission_that_alone_breaks_the_judge_gets_zero(judge, monkeypatch, fault):
    break_judge(judge, monkeypatch, lambda text: text == "bomb", fault)
    bomb, proof = Rewards(judge).score_many([(TRUE, "bomb"), (TRUE, PROOF)])
    assert (bomb.reward, bomb.verdict, proof.reward) == (0.0, "rejected", 1.0)
    assert "a control does not" in bomb.reason


def test_a_passing_fault_is_retried(judge, monkeypatch):
    faults = [True, True]
    break_judge(judge, monkeypatch, lambda text: faults and faults.pop())
    assert Rewards(judge).score(TRUE, PROOF).reward == 1.0


def test_a_lasting_fault_is_never_a_zero(judge, monkeypatch):
    break_judge(judge, monkeypatch, lambda text: True)
    assert TrlReward(judge)(completions=[PROOF], task_id=[TRUE]) == [None]
    monkeypatch.setitem(source._shared, (os.getpid(), "broken"), Rewards(judge))
    with pytest.raises(Unscorable, match="the worker died"):
        compute_score("aegis", PROOF, TRUE, judge="broken")


def test_trl_is_given_rewards_and_reasons(url):
    reward, logged = pickle.loads(pickle.dumps(TrlReward(url))), {}
    replies = [[{"role": "assistant", "content": PROOF}]] * 3
    columns = {"task_id": [TRUE, None, FALSE], "log_extra": logged.__setitem__, "trainer_state": None}
    assert reward(prompts=[""] * 3, completions=replies, **columns) == [1.0, None, 0.0]
    assert [reason[:8] for reason in logged["aegis_reason"]] == ["the kern", "", "does not"]
    with pytest.raises(AegisError, match="`task_id` column"):
        reward(prompts=[""], completions=[PROOF])


def test_a_client_needs_no_toolchain_and_no_dataset(url, tmp_path):
    script = (
        "import sys; from aegis.rewards import compute_score\n"
        f"print(compute_score(data_source='aegis', solution_str={PROOF!r}, ground_truth={TRUE!r})['score'])\n"
        "print({'pyarrow', 'rattler', 'duckdb', 'fastapi'} & set(sys.modules))"
    )
    environment = {**os.environ, "AEGIS_CACHE": str(tmp_path), "AEGIS_JUDGE": url}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True, text=True, check=True)
    assert (done.stdout, list(tmp_path.iterdir())) == ("1.0\nset()\n", [])


@pytest.fixture
def scripted():
    """A server that gives the statuses in a list, and then succeeds."""
    statuses = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.send_response(statuses.pop(0) if statuses else 200)
            self.end_headers()
            result = {"reward": 1, "verdict": "proved", "cause": None, "reason": ""}
            self.wfile.write(json.dumps({"results": [result]}).encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", statuses
        server.shutdown()


@pytest.mark.parametrize(
    ("statuses", "patience", "reward"), [([503, 502], 60, 1.0), ([429] * 4, 0.05, 1.0), ([503] * 99, 0.05, None)]
)
def test_a_client_retries_a_fault_and_waits_out_overload(scripted, statuses, patience, reward):
    scripted[1].extend(statuses)
    assert Rewards(scripted[0], patience=patience).score(TRUE, PROOF).reward == reward


def test_a_server_that_never_answered_is_an_error():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(AegisError, match="cannot reach"):
            Rewards(f"http://127.0.0.1:{deaf.getsockname()[1]}", patience=0.05).score(TRUE, PROOF)
