"""Charon and Aeneas are replayed from recordings. rustc and Lean are real."""

from random import Random

import pytest

from aegis.core.base import AegisError
from aegis.core.drops import Drop, Reason
from aegis.core.outcomes import Failed, Returned
from aegis.rust.executable import compile_program
from aegis.rust.signature import read_signature
from aegis.translate.aeneas import installation, translator
from tests.translate.aeneas.replay import recording, script


@pytest.fixture
def replay(release, lean):
    def translate(name):
        case = recording(name)
        return translator.translate(case["rust"], case["entry"], installation.require(), lean)

    return translate


def call(lean, translation, entry, *inputs):
    return results(lean.run(translation, read_signature(translation.rust, entry), inputs))


def results(outcomes):
    return [outcome.wire if isinstance(outcome, Returned) else type(outcome) for outcome in outcomes]


def after_aeneas(release, commands):
    """Makes the stand-in do something more, once it has replayed its run."""
    text = (release / "aeneas").read_text()
    script(release / "aeneas", text.replace('exit "$(cat status)"', commands))


def test_replay_gives_one_clean_file(replay, lean):
    translation = replay("probe")
    assert translation.rust == recording("probe")["rust"]
    assert translation.translator == "aeneas nightly-2026.08.18-daa85d7 charon 0.1.232"
    assert translation.entry == "solution.probe"
    assert [line for line in translation.lean.splitlines() if line.startswith("import")] == ["import Aeneas"]
    assert not any(mark in translation.lean for mark in ("/-", "--", "Source", "GENERATED", ".rs"))
    assert "@[rust_loop_body]\ndef probe_loop.body\n" in translation.lean
    assert call(lean, translation, "probe", ((1, 2),), ((2**63 - 1, 1),)) == ["3", Failed]


def test_replay_takes_externals_from_the_library_and_binds_only_what_a_vec_stores(replay, lean):
    translation = replay("stored_sum")
    assert "let stored = values[i] + values[i];\n        values[i] = stored;" in translation.rust
    assert "flat[0] = flat[0].abs() - 1;" in translation.rust
    assert "alloc.vec.Vec.pop" in translation.lean and "axiom" not in translation.lean
    assert call(lean, translation, "double_all", ((1, 2), (-5,))) == ["1 4 1 2 1 4"]


def test_replay_chains_rewrites_until_the_lean_elaborates(replay, lean):
    translation = replay("nested_exits")
    assert "'rows" not in translation.rust and "vec![" not in translation.rust
    rows = ((0, 200), (3, 101))
    assert call(lean, translation, "find_pair", (rows, 5), (rows, 1), (rows, 250)) == ["2 1 1", "2 1 0", "0"]


def test_replay_hides_only_the_variable_that_misleads_aeneas(replay):
    assert "let mut last = identity(0);\n    let mut i = 0;" in replay("fixed_point").rust


def test_replay_answers_a_crash_with_an_option_and_leaves_the_rust_alone(replay):
    assert replay("list_walk").rust == recording("list_walk")["rust"]


def test_replay_of_a_recursive_types_derived_traits(replay):
    lean = replay("derived_traits").lean
    assert "def Tree.Insts.CoreCloneClone.clone" in lean and "Debug" not in lean


def test_replay_of_names_that_lean_reserves(replay, lean):
    translation = replay("keywords")
    assert translation.entry == "solution.«fun»"
    assert translation.rust == recording("keywords")["rust"]
    assert "def «end» («show» : Std.U8)" in translation.lean and "def fun_loop" in translation.lean
    assert call(lean, translation, "fun", (205, 0)) == ["6"]


@pytest.mark.parametrize(
    ("name", "reason", "parts"),
    [
        ("floats", Reason.NOT_TRANSLATED, ["`half`", "`(y / 2.0) as i64`", "Use integers"]),
        ("hash_set", Reason.NOT_TRANSLATED, ["no Lean definition of", "`BTreeSet<T, A>::insert`", "Use a Vec"]),
        ("quoted_string", Reason.UNSUPPORTED_RUST, ["a string holds a quote"]),
    ],
)
def test_replay_of_a_failure_gives_a_short_message(replay, name, reason, parts):
    drop = replay(name)
    assert drop.reason is reason
    assert all(part in drop.detail for part in parts) and len(drop.detail) < 300


@pytest.mark.parametrize(
    ("rust", "reason"),
    [
        ("pub fn f(p: &u8) -> u8 { unsafe { *(p as *const u8) } }", Reason.UNSUPPORTED_RUST),
        ("pub fn f() -> u8 { true }", Reason.DOES_NOT_COMPILE),
        ("pub fn g() {}", Reason.MISSING_ENTRY),
    ],
)
def test_bad_rust_is_refused_before_any_replay(release, lean, rust, reason):
    assert translator.translate(rust, "f", installation.require(), lean).reason is reason


def test_replay_with_a_sorry_and_no_error_is_not_a_translation(release, replay):
    after_aeneas(release, "sed -i 's/ok (cont (last1, i3))/sorry/' Funs.lean; exit $(cat status)")
    drop = replay("fixed_point")
    assert drop.reason is Reason.NOT_TRANSLATED and "`sorry`" in drop.detail


def test_replay_with_an_error_and_status_0_is_not_a_translation(release, replay):
    after_aeneas(release, "exit 0")
    assert "Improperly typed constant" in replay("floats").detail


def test_replay_of_a_rewrite_that_changes_behaviour_is_dropped(release, lean):
    case = recording("fixed_point")
    original = case["rust"].replace("== 0", "!= 0")
    drop = translator._check_rewrites(original, case["runs"][-1]["rust"], ["last_zero"])
    assert isinstance(drop, Drop) and "changes what `last_zero` does" in drop.detail


@pytest.mark.parametrize(
    "damage",
    [
        lambda release: script(release / "charon-driver", "exit 1"),
        lambda release: after_aeneas(release, "rm *.lean; exit 0"),
        lambda release: after_aeneas(release, "echo '[Error] Incompatible version of charon'; exit 1"),
        lambda release: after_aeneas(release, "sed -i 's/Result/Outcome/' Funs.lean; exit 0"),
    ],
    ids=["no driver", "no output", "versions differ", "another dialect"],
)
def test_replay_by_a_broken_installation_is_an_error_and_not_a_drop(release, replay, damage):
    damage(release)
    with pytest.raises(AegisError, match=r"(?s)does not work.*rustup toolchain install nightly-2026-06-01"):
        replay("keywords")


def test_replayed_externals_agree_with_rustc(replay, lean):
    translation, rng = replay("externals"), Random(0)
    small = [-128, -1, 0, 1, 1, 2, 3, 127]
    inputs = [(op, (), a, rng.choice(small)) for op in range(4) for a in range(-128, 128)]
    for op in range(4, 30):
        inputs += [(op, tuple(rng.choices(small, k=rng.randrange(5))), *rng.choices(small, k=2)) for _ in range(150)]
    in_rust = compile_program(translation.rust, read_signature(translation.rust, "externals")).run(inputs)
    assert call(lean, translation, "externals", *inputs) == results(in_rust)
