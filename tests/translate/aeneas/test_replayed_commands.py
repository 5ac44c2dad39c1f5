"""The commands, with Charon and Aeneas replayed from recordings."""

import json
import os

from aegis.pipeline.preparation import prepare
from aegis.translate.aeneas.installation import SETTING
from tests.command import aegis, rows
from tests.translate.aeneas.replay import recording, script


def test_a_replayed_build_uses_aeneas_by_default_and_exports_the_rewritten_rust(release, tmp_path):
    problem, out = tmp_path / "last_zero", tmp_path / "run"
    problem.mkdir()
    (problem / "solution.rs").write_text(recording("fixed_point")["rust"])
    tests = [{"args": [[0, 1, 0, 2]], "expected": 2}]
    (problem / "problem.json").write_text(json.dumps({"entry": "last_zero", "tests": tests}))
    build = ("build", "--problems", problem, "--out", out, "--stop-after", "validate", "--jobs", 1)
    aegis(*build)
    (program,) = rows(out, "programs")
    assert program["translator"] == "aeneas nightly-2026.08.18-daa85d7 charon 0.1.232"
    assert "identity(0)" in program["rust"] and program["inputs_compared"] >= 200
    # The run has pinned its translator, and does not fall back without it.
    assert "AeneasVerif/aeneas/releases" in aegis(*build, env={**os.environ, SETTING: "off"}, expect=2).stderr


def test_translate_replays_aeneas_or_says_how_to_get_it(release, tmp_path):
    file = tmp_path / "last_zero.rs"
    file.write_text(recording("fixed_point")["rust"])
    done = aegis("translate", file, "--translator", "aeneas")
    assert "def last_zero_loop.body" in done.stdout and "let mut last = identity(0);" in done.stderr
    absent = aegis("translate", file, "--translator", "aeneas", env={**os.environ, SETTING: "off"}, expect=2)
    assert "AeneasVerif/aeneas/releases" in absent.stderr and not absent.stdout


def test_doctor_tells_a_working_replay_from_a_broken_one(release):
    prepare()
    assert "ok        aeneas nightly-2026.08.18-daa85d7 charon 0.1.232, the default" in aegis("doctor").stdout
    script(release / "charon-driver", "exit 1")
    assert "PROBLEM   the installation of Charon and Aeneas" in aegis("doctor", expect=1).stdout
