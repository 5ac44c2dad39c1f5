from pathlib import Path

import pytest

from aegis.core.types import INT_TYPES
from tests.translate.builtin.compare import compare_cases, disagreements

CASES = sorted(Path(__file__).with_name("cases").glob("*.rs"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_cases_agree_with_rustc(path, lean):
    wrong, returned = compare_cases(path.read_text(), lean, count=80)
    assert wrong == {}
    assert [name for name, count in returned.items() if count < 4] == []


SHARED = (
    "pow(y as u32)", "rem_euclid(y)", "div_euclid(y)", "abs_diff(y)", "min(y)", "clamp(y, 100)", "isqrt()", "ilog2()",
    "ilog10()", "count_ones()", "count_zeros()", "leading_zeros()", "leading_ones()", "trailing_zeros()",
    "trailing_ones()", "reverse_bits()", "rotate_left(y as u32)", "rotate_right(y as u32)", "saturating_add(y)",
    "saturating_sub(y)", "saturating_mul(y)", "saturating_pow(y as u32)", "wrapping_add(y)", "wrapping_sub(y)",
    "wrapping_mul(y)", "wrapping_neg()", "wrapping_pow(y as u32)", "wrapping_shl(y as u32)", "wrapping_shr(y as u32)",
    "checked_add(y).unwrap()", "checked_sub(y).unwrap()", "checked_mul(y).unwrap()", "checked_div(y).unwrap()",
    "checked_rem(y).unwrap()", "checked_neg().unwrap()", "checked_pow(y as u32).unwrap()", "overflowing_add(y).1",
    "overflowing_mul(y).0",
)  # fmt: skip
SIGNED = ("abs()", "signum()", "unsigned_abs()", "wrapping_abs()", "checked_abs().unwrap()", "is_negative()")
UNSIGNED = (
    "div_ceil(y)", "is_power_of_two()", "next_power_of_two()", "is_multiple_of(y)", "wrapping_add_signed(y as _)",
    "saturating_add_signed(y as _)", "checked_add_signed(y as _).unwrap()",
)  # fmt: skip
ASCII = (
    "is_ascii()", "is_ascii_digit()", "is_ascii_lowercase()", "is_ascii_uppercase()", "is_ascii_alphabetic()",
    "is_ascii_alphanumeric()", "is_ascii_hexdigit()", "is_ascii_whitespace()", "is_ascii_punctuation()",
    "is_ascii_graphic()", "to_ascii_lowercase()", "to_ascii_uppercase()", "eq_ignore_ascii_case(&y)",
)  # fmt: skip


def method_table(name, methods):
    arms = "".join(f"{number} => x.{method} as i128,\n" for number, method in enumerate(methods))
    return f"pub fn apply(method: usize, x: {name}, y: {name}) -> i128 {{ match method {{ {arms} _ => 0 }} }}"


@pytest.mark.parametrize("name", ["i8", "u8", "i64", "usize", "i128", "u128"])
def test_integer_methods_agree_with_rustc_on_edge_values(name, lean):
    type_ = INT_TYPES[name]
    methods = SHARED + (SIGNED if type_.signed else UNSIGNED)
    near = (type_.min, type_.min + 1, -10, -1, 0, 1, 2, 3, 10, 99, type_.bits, type_.max // 2 + 1, type_.max)
    values = sorted({value for value in near if type_.min <= value <= type_.max})
    inputs = [(number, x, y) for number in range(len(methods)) for x in values for y in values]
    wrong, compared = disagreements(method_table(name, methods), "apply", inputs, lean)
    assert [(methods[given[0]], given[1:], *outcomes) for given, *outcomes in wrong] == []
    assert len(compared) == len(inputs)


def test_ascii_methods_agree_with_rustc_on_every_byte(lean):
    inputs = [(number, byte, ord("Q")) for number in range(len(ASCII)) for byte in range(256)]
    wrong, compared = disagreements(method_table("u8", ASCII), "apply", inputs, lean)
    assert wrong == []
    assert len(compared) == len(inputs)
