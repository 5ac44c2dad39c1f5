"""The spec agent's way from prompt to labelled statement, through the real SDK, against a scripted server."""

import json

import duckdb

from tests.command import build, rows
from tests.messages_server import says
from tests.samples import TOTAL, write_problem

MODEL = ("--model", "claude-sonnet-5-5", "--jobs", 1)

GAINS = """\
def secretlyWrong : List Std.I64 → Int
  | [] => 0
  | x :: rest => (if x.val > 7 then x.val else 0) + secretlyWrong rest
def Post (steps : Slice Std.I64) (r : Std.I64) : Bool := r.val = secretlyWrong steps.val"""

FLAWED = [
    ({"category": "bounds", "post": "result <="}, "cannot read"),
    ({"category": "bounds", "post": "result == steps"}, "does not apply"),
    ({"category": "bounds", "post": "result == 1", "pre": ["len(steps) < 0"]}, "precondition admits few inputs"),
    ({"category": "bounds", "post": "implies(result < 0, result == 5)"}, "never fires"),
    ({"category": "bounds", "post": "result == result"}, "true of any output"),
    ({"category": "bounds", "lean": GAINS.replace("x.val > 7", "x.value > 7")}, "value"),
    ({"category": "bounds", "lean": f"{GAINS} -- false"}, "`--` is not allowed"),
    ({"category": "bounds", "lean": f"{GAINS}\ninstance : LE Int := ⟨fun _ _ => False⟩"}, "`instance` is not allowed"),
    ({"category": "bounds", "lean": GAINS.replace("=> 0", "=> sorry")}, "sorry"),
    ({"category": "bounds", "lean": f"{GAINS} ∧ solution.total_gain steps = .ok r"}, "not its functions"),
]
SOUND = [
    {"category": "functional", "post": "result == sum(max(x, 0) for x in steps)"},
    {"category": "functional", "lean": GAINS},
    {"category": "bounds", "post": "result > 12345"},
    {
        "category": "relational",
        "changes": "steps",
        "link": "_other == steps + steps",
        "tries": ["steps + steps"],
        "post": "_other_result == result",
    },
]


def claims(offers):
    return says(f"Here they are.\n```json\n{json.dumps(offers)}\n```")


def test_malformed_and_vacuous_replies_are_repaired_and_sound_claims_are_labelled(api, tmp_path):
    problem, out = write_problem(tmp_path / "total", TOTAL, statement="Add up the gains."), tmp_path / "run"
    api.script = [says("```json\n[{]\n```"), claims([offer for offer, _ in FLAWED]), claims(SOUND)]
    build(problem, out, *MODEL, "--n", 1)
    opening, unread, flaws = (turn["content"] for turn in api.requests[-1]["messages"][::2])
    assert all(part in opening for part in ("Add up the gains.", TOTAL["rust"], "(steps : Slice Std.I64)"))
    assert "JSON cannot be read" in unread
    for said, (_, cause) in zip(flaws.split("Claim ")[1:], FLAWED, strict=True):
        assert cause in said
    with duckdb.connect(out / "aegis.duckdb", read_only=True) as store:
        assert store.execute("SELECT reason FROM drops WHERE detail LIKE '%12345%'").fetchall() == [
            ("false on the simplest input",)
        ]

    build(problem, out, *MODEL, "--n", 99, expect=1)
    assert len(api.requests) == 3
    found = rows(out) + rows(out, "open")
    [raw] = [row for row in found if "def Post" in row["statement"]]
    assert (raw["label"], "secretlyWrong" in raw["prompt"]) == ("refuted", False)
    [doubled] = [row for row in found if "steps.val ++ steps.val" in row["statement"]]
    assert doubled["label"] == "refuted"
    assert any(row["spec_strength"] == 1 and "max x.val" in row["statement"] for row in found)


def test_a_refusal_leaves_the_mined_statements(api, tmp_path):
    api.script = [says("", "refusal")]
    problem = write_problem(tmp_path / "total", TOTAL)
    printed = build(problem, tmp_path / "run", *MODEL, "--stop-after", "specify", "--n", 1).stdout
    assert "the model refused (specify)" in printed
