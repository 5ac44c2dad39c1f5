"""The real SDK against a scripted server on loopback."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import duckdb
import pytest

from aegis.llm import batches, retries
from aegis.llm.client import Client
from aegis.llm.ledger import ModelStopped
from aegis.llm.prices import PRICES, price_of
from aegis.llm.settings import ModelSettings
from tests.messages_server import THINKING, breaks, fails, says

MODEL = "claude-opus-5-5"
COST = (4 * (1000 + 1.25 * 2000 + 0.1 * 10_000) + 20 * 500) / 1e6


@pytest.fixture
def connect(api, monkeypatch):
    """Each call is a new process's client on the same run."""
    monkeypatch.setattr(batches, "_QUIET_SECONDS", 0.3)
    monkeypatch.setattr(retries, "_LONGEST_WAIT", 0.01)
    with duckdb.connect() as store:
        yield lambda **settings: Client(ModelSettings(MODEL, base_url=api.url, **settings), store)


def ask(client, question="Why?"):
    return client.ask("Be brief.", [{"role": "user", "content": question}])


def ask_all(client, count):
    with ThreadPoolExecutor(count) as threads:
        return [threads.submit(ask, client, str(number)) for number in range(count)]


def echo(request):
    return says(request["messages"][0]["content"])


def test_a_reply_is_streamed_cached_and_never_paid_for_twice(api, connect):
    api.script = [says("Because.")]
    reply = ask(connect())
    assert (reply.stop, reply.text) == ("end_turn", "Because.")
    assert reply.turns == ({"role": "assistant", "content": [THINKING, {"type": "text", "text": "Because."}]},)
    [request] = api.requests
    assert request["stream"] is True
    assert request["system"][0]["cache_control"] == request["cache_control"] == {"type": "ephemeral"}
    resumed = connect(max_cost=0)
    assert ask(resumed) == reply
    assert (len(api.requests), resumed.ledger.spent) == (1, pytest.approx(COST))


def test_rate_limits_and_overloads_are_retried_for_free(api, connect):
    api.script = [fails(429), fails(529), says("Now.")]
    client = connect()
    assert ask(client).text == "Now."
    assert client.ledger.spent == pytest.approx(COST)


@pytest.mark.parametrize("how", ["cut", "closed", "overloaded"])
def test_a_broken_stream_is_retried_and_counted_at_its_highest_cost(api, connect, how):
    api.script = [breaks(how), says("Whole.")]
    client = connect()
    assert ask(client).text == "Whole."
    assert client.ledger.spent > COST + 16_000 * 20 / 1e6


@pytest.mark.parametrize("stop", ["max_tokens", "refusal", "model_context_window_exceeded", "a_future_reason"])
def test_stop_reasons_reach_the_agent(api, connect, stop):
    api.script = [says("", stop)]
    reply = ask(connect())
    assert (reply.stop, reply.turns) == (stop, ())


def test_a_paused_turn_is_continued(api, connect):
    api.script = [says("One, ", "pause_turn"), says("two.")]
    assert ask(connect()).text == "One, two."
    assert api.requests[1]["messages"][1]["content"][0] == THINKING


def test_a_prompt_that_is_too_long_is_that_prompt_s_fault_alone(api, connect):
    api.script = [fails(400, "prompt is too long: 2000000 tokens")]
    assert ask(connect()).stop == "model_context_window_exceeded"


@pytest.mark.parametrize(
    ("script", "message"),
    [([fails(401)], "ANTHROPIC_API_KEY"), ([fails(400, "credit is low")], "credit"), ([fails(529)] * 8, "8 times")],
)
def test_a_bad_key_or_an_outage_stops_and_a_rerun_resumes(api, connect, script, message):
    api.script = [*script, says("Back.")]
    with pytest.raises(ModelStopped, match=message):
        ask(connect())
    assert connect().ledger.spent == 0
    assert ask(connect()).text == "Back."


def test_the_budget_holds_when_every_reply_is_as_long_as_it_may_be(api, connect):
    api.script = lambda request: says("Long.", "max_tokens", request["max_tokens"])
    client = connect(max_cost=1.5)
    errors = [future.exception() for future in ask_all(client, 12)]
    assert errors.count(None) == len(api.requests) == 4
    assert all("--max-cost" in str(error) for error in errors if error)
    assert 1.2 < client.ledger.spent <= 1.5


def test_requests_are_bounded_and_the_first_warms_the_cache_alone(api, connect):
    active, seen, lock = set(), [], threading.Lock()

    def slow(request):
        with lock:
            active.add(id(request))
        time.sleep(0.3)
        with lock:
            seen.append(len(active))
            active.remove(id(request))
        return echo(request)

    api.script = slow
    assert [future.result().text for future in ask_all(connect(concurrency=3), 7)] == list("0123456")
    assert seen[0] == 1
    assert 1 < max(seen) <= 3


def test_a_batch_costs_half_and_its_failures_are_sent_again(api, connect):
    failures = [{"type": "expired"}, fails(529)]
    api.script = lambda request: failures.pop() if failures else echo(request)
    client = connect(batch=True)
    assert [future.result().text for future in ask_all(client, 5)] == list("01234")
    assert len(api.requests) == 7 > len(api.batches)
    assert client.ledger.spent == pytest.approx(5 * COST / 2)


def test_a_resumed_run_collects_the_batch_that_it_left(api, connect):
    api.script, api.batches_end = echo, False
    with ThreadPoolExecutor() as threads, connect(batch=True) as client:
        waiting = threads.submit(ask, client)
        while not api.batches:
            time.sleep(0.01)
    assert isinstance(waiting.exception(), ModelStopped)
    api.batches_end = True
    assert ask(connect()).text == "Why?"
    assert len(api.requests) == 1


def test_an_unlisted_model_counts_at_the_highest_price():
    assert price_of("claude-opus-5-5-20260901") == PRICES[MODEL]
    assert all(price_of("claude-next") >= price for price in PRICES.values())
