import json
import os
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from fastapi.testclient import TestClient

from aegis import Budget
from aegis.core.base import AegisError
from aegis.rewards import Rewards
from aegis.rewards.local import LocalScorer
from aegis.rewards.server import app
from aegis.rewards.server.guard import require_token
from aegis.rewards.wire import MAX_BATCH, MAX_BODY
from tests.command import aegis
from tests.small_dataset import ENDLESS, FALSE, PROOF, REFUTATION, TRUE, serving

TOKEN = "0123456789abcdef"


@pytest.fixture(scope="module")
def http(url):
    with httpx2.Client(base_url=url, trust_env=False, timeout=300) as client:
        yield client


def batch(*pairs):
    return {"submissions": [{"task_id": task_id, "completion": completion} for task_id, completion in pairs]}


def pending(http):
    return next(float(line.split()[1]) for line in http.get("/metrics").text.splitlines() if line[:9] == "aegis_pen")


def test_one_bad_submission_never_fails_its_batch(http):
    body = batch((TRUE, PROOF), ("\ud800", PROOF), (TRUE, "\ud800"), (TRUE, 7), (TRUE, "-" * 1_000_001))
    body["submissions"] += [None, {"task_id": TRUE, "completion": [{"role": "assistant", "content": [1]}]}]
    results = http.post("/rewards", content=json.dumps(body)).json()["results"]
    malformed = (None, "malformed submission")
    assert [(result["reward"], result["cause"]) for result in results] == [
        *[(1, None), (None, "unknown task"), (0, "does not elaborate"), malformed, (0, "too large")],
        *[malformed, malformed],
    ]
    assert 'aegis_submissions_total{cause="too large",verdict="rejected"}' in http.get("/metrics").text
    assert http.get("/health").json()["status"] == "ok"


@pytest.mark.parametrize("body", [b"", b"\xff", b"[" * 100_000, b'{"submissions": 1}'], ids=range(4))
def test_a_body_that_is_not_a_batch_is_refused(http, body):
    reply = http.post("/rewards", content=body)
    assert (reply.status_code, "not the JSON expected" in reply.text) == (422, True)


def test_an_oversized_request_is_refused_before_its_body_is_sent(http):
    with socket.create_connection((http.base_url.host, http.base_url.port)) as connection:
        connection.sendall(b"POST /rewards HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n")
        assert connection.recv(12) == b"HTTP/1.1 413"
    assert http.post("/rewards", content=(b" " * 2**20 for _ in range(MAX_BODY // 2**20 + 1))).status_code == 413
    assert http.post("/rewards", json=batch(*[(TRUE, "")] * (MAX_BATCH + 1))).status_code == 413


def test_overload_is_refused_at_once_and_an_endless_submission_gets_zero(http):
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(http.post, "/rewards", json=batch(*[(TRUE, ENDLESS)] * 4))
        while pending(http) < 4 and not slow.done():
            time.sleep(0.01)
        refused = http.post("/rewards", json=batch((TRUE, PROOF)))
        assert (refused.status_code, refused.headers["Retry-After"], slow.done()) == (429, "1", False)
        assert {(result["reward"], result["cause"]) for result in slow.result().json()["results"]} == {
            (0, "over budget")
        }
    assert http.post("/rewards", json=batch((TRUE, PROOF))).json()["results"][0]["reward"] == 1


def test_a_slow_reply_shows_signs_of_life(judge, monkeypatch):
    monkeypatch.setattr(app, "_SIGN_OF_LIFE_SECONDS", 0.001)
    client = TestClient(app.make_app(LocalScorer(judge), Budget(), None, 10), base_url="http://localhost")
    reply = client.post("/rewards", json=batch((TRUE, PROOF)))
    assert (reply.text[0], reply.json()["results"][0]["verdict"]) == (" ", "proved")


def test_openrlhf_is_judged_on_the_completion_alone(http):
    prompt = f"<|im_start|>user\nAn example:\n```lean\n{PROOF}```\n{'Now you. ' * 30}<|im_start|>assistant\n"
    queries = [f"{prompt}No idea.", f"{prompt[9:]}No idea.", f"{prompt}```lean\n{REFUTATION}```<|im_end|>\n"]
    reply = http.post("/openrlhf", json={"query": queries, "prompts": [prompt] * 3, "labels": [TRUE, TRUE, FALSE]})
    logs = {"proved": [0, 0, 0], "refuted": [0, 0, 1]}
    assert reply.json() == {"rewards": [0, 0, 1], "scores": [0, 0, 1], "extra_logs": logs}
    for labels, complaint in ((["beef"], "unknown task"), ([], "same length")):
        reply = http.post("/openrlhf", json={"query": [PROOF], "prompts": [""], "labels": labels})
        assert (reply.status_code, complaint in reply.text) == (422, True)


def test_kimina_snippets_are_elaborated(http):
    codes = ["import Aeneas\n#check Nat", "theorem t : False := sorry", "\ndef x : Nat := y", "import Mathlib"]
    codes += ["#eval (do while true do pure () : IO Unit)", "#eval IO.Process.exit 3 (α := Unit)", ""]
    body = {"snippets": [{"id": str(i), "code": code} for i, code in enumerate(codes)], "timeout": 1}
    good, unfinished, wrong, mathlib, endless, exits, empty = http.post("/api/check", json=body).json()["results"]
    said = {"severity": "info", "pos": {"line": 2, "column": 0}, "data": "Nat : Type"}
    assert (good["id"], good["response"]) == ("0", {"messages": [said], "sorries": []})
    assert len(unfinished["response"]["sorries"]) == 1
    assert [(m["severity"], m["pos"]["line"]) for m in wrong["response"]["messages"]] == [("error", 2)]
    assert "only import allowed" in mathlib["response"]["messages"][0]["data"]
    assert ("timed out" in endless["error"], "crashed" in exits["error"]) == (True, True)
    assert empty["response"]["messages"] == []


@pytest.mark.parametrize("headers", [{"Origin": "null"}, {"Host": "rebound.invalid"}])
def test_a_web_page_cannot_call_a_server_that_has_no_token(http, headers):
    assert http.post("/rewards", json=batch(), headers=headers).status_code == 403


def test_any_address_but_loopback_needs_a_token(tmp_path):
    """Nothing is bound: even without the guard, the command would stop at the missing run."""
    for host in ("127.0.0.1", "::1", "localhost"):
        require_token(host, None)
    require_token("0.0.0.0", TOKEN)
    for host, token in (("0.0.0.0", None), ("", None), ("::", ""), ("localhost.invalid", None), ("0.0.0.0", "short")):
        with pytest.raises(AegisError, match="AEGIS_TOKEN"):
            require_token(host, token)
    environment = {**os.environ, "AEGIS_TOKEN": ""}
    assert "AEGIS_TOKEN" in aegis("serve", "--host", "0.0.0.0", "--run", tmp_path, expect=2, env=environment).stderr


def test_a_token_guards_all_but_health(dataset):
    with serving(dataset, env={**os.environ, "AEGIS_TOKEN": TOKEN}) as url:
        assert url.startswith("http://127.0.0.1:")
        http = httpx2.Client(base_url=url, trust_env=False)
        assert {http.post(path, json={}).status_code for path in ("/rewards", "/openrlhf", "/api/check")} == {401}
        assert [http.get(path).status_code for path in ("/metrics", "/health")] == [401, 200]
        assert http.get("/metrics", auth=("aegis", TOKEN)).status_code == 200
        assert Rewards(url, token=TOKEN).score(TRUE, PROOF).reward == 1
        with pytest.raises(AegisError, match="401"):
            Rewards(url, token="wrong").score(TRUE, PROOF)
