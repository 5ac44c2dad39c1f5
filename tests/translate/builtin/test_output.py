from pathlib import Path

import pytest

from aegis.translate.builtin.translator import translate
from tests.translate.builtin.compare import compare_cases
from tests.translate.builtin.scaling import PARTS, repeated

GOLDEN = Path(__file__).with_name("golden")


def test_the_output_is_the_golden_file(lean):
    translation = translate((GOLDEN / "tour.rs").read_text(), "tour")
    assert translation.lean == (GOLDEN / "tour.lean").read_text()
    assert translation.entry == "solution.tour"
    assert lean.elaborate(context=[translation.lean]).ok


def test_a_file_from_another_editor_gives_the_same_lean():
    rust = (GOLDEN / "tour.rs").read_text()
    assert translate("\ufeff" + rust.replace("\n", "\r\n"), "tour").lean == (GOLDEN / "tour.lean").read_text()


@pytest.mark.parametrize("shape", PARTS)
def test_output_is_linear_in_the_program(shape):
    small, large = (len(translate(repeated(shape, n), "f").lean) for n in (30, 60))
    assert large < 2.4 * small


def test_thirty_early_exits_in_a_row_keep_their_meaning(lean):
    wrong, returned = compare_cases(repeated("breaks", 30), lean)
    assert wrong == {}
    assert returned["f"] > 30


def test_a_reserved_name_is_replaced_in_the_entry_too():
    assert translate("pub fn none() -> u8 { 1 }", "none").entry == "solution.none1"


def test_an_unstable_sort_by_key_is_made_stable_in_the_rust():
    rust = "pub fn f(v: &mut [(u8, u8)]) { v.sort_unstable(); v.sort_unstable_by_key(|pair| pair.0); }"
    assert translate(rust, "f").rust == rust.replace("sort_unstable_by_key", "sort_by_key")
