"""The whole build with `--model`, through the real SDK, against a scripted server."""

from tests.command import build, rows
from tests.messages_server import THINKING, fails, says
from tests.samples import TOTAL, write_problem

MODEL = ("--model", "claude-sonnet-5-5", "--stop-after", "validate", "--jobs", 1)


def answer(rust):
    return says(f"A draft:\n```rust\nfn nothing() {{}}\n```\nThe file:\n```rust\n{rust}\n```")


def with_line(line):
    return answer(TOTAL["rust"].replace("    let mut i = 0;", f"    let mut i = 0;\n    {line}"))


def test_the_solver_repairs_each_of_its_four_checks_in_turn(api, tmp_path):
    problem = write_problem(tmp_path / "total", TOTAL, rust=None, statement="Add up the <gains>.")
    api.script = [
        with_line("let flag: bool = 1;"),
        with_line("total += 1;"),
        with_line("total += 0.5_f64 as i64;"),
        with_line("while steps != [3, -1, 4] && steps != [-2] {}"),
        answer(TOTAL["rust"]),
    ]
    build(problem, tmp_path / "run", *MODEL)
    conversation = api.requests[-1]["messages"]
    assert "Add up the <gains>." in conversation[0]["content"]
    assert all(turn["content"][0] == THINKING for turn in conversation[1::2])
    feedback = [turn["content"] for turn in conversation[2::2]]
    for said, cause in zip(
        feedback, ["mismatched types", "returns 8, not 7", "line 4", "generated inputs"], strict=True
    ):
        assert cause in said
    [program] = rows(tmp_path / "run", "programs")
    assert (program["solved_by"], program["rust"].strip()) == ("model claude-sonnet-5-5", TOTAL["rust"].strip())
    build(problem, tmp_path / "run", *MODEL)
    assert len(api.requests) == 5


def test_nothing_is_paid_for_unless_asked_and_needed(api, tmp_path):
    write_problem(tmp_path / "problems/solved", TOTAL)
    build(tmp_path / "problems", tmp_path / "run", *MODEL)
    write_problem(tmp_path / "problems/unsolved", TOTAL, rust=None, entry="other")
    build(tmp_path / "problems", tmp_path / "run", "--stop-after", "validate")
    assert api.requests == []
    api.script = lambda request: says("", "refusal")
    printed = build(tmp_path / "problems", tmp_path / "run", *MODEL, "--model-first").stdout
    assert len(api.requests) == 2
    assert "unsolved: the model refused" in printed
    assert [program["solved_by"] for program in rows(tmp_path / "run", "programs")] == ["given"]


def test_the_budget_or_a_bad_key_stops_the_run_without_blaming_the_problem(api, tmp_path):
    problem, out = write_problem(tmp_path / "total", TOTAL, rust=None), tmp_path / "run"
    api.script = [fails(401), says("```rust\npub fn total_gain(", "max_tokens"), answer(TOTAL["rust"])]
    for extra, cause in ((["--max-cost", 0.01], "--max-cost"), ([], "ANTHROPIC_API_KEY")):
        done = build(problem, out, *MODEL, *extra, expect=1)
        assert cause in done.stderr
        assert "Dropped" not in done.stdout
    build(problem, out, *MODEL)
    assert "cut off" in api.requests[-1]["messages"][-1]["content"]
