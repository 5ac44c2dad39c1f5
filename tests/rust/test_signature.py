import pytest

from aegis.core.drops import Reason
from aegis.core.types import I64, SeqType, TupleType
from aegis.rust.signature import read_signature


def test_mutable_parameters_follow_the_result():
    signature = read_signature("pub fn f(a: &mut Vec<i64>, /* k */ mut k: i64, b: &[i64]) -> i64 { k }", "f")
    assert [(p.name, p.passing) for p in signature.parameters] == [("a", "mut"), ("k", "value"), ("b", "ref")]
    assert signature.output == TupleType((I64, SeqType(I64)))
    assert read_signature("fn f(a: &mut [i64]) {}", "f").output == SeqType(I64, "slice")


def test_parameters_are_variables_of_the_spec_language():
    signature = read_signature("fn f(result: i64, from: i64, _: i64, _: i64) {}", "f")
    assert [p.name for p in signature.parameters] == ["result_", "from_", "argument", "argument_"]


@pytest.mark.parametrize(
    ("rust", "reason", "detail"),
    [
        ("fn g() {} fn h() {}", Reason.MISSING_ENTRY, "found: g, h"),
        ("fn f( {", Reason.DOES_NOT_COMPILE, "unclosed delimiter"),
        ("fn f(x: Missing) {}", Reason.DOES_NOT_COMPILE, "Missing"),
        ("type A = A; fn f(x: A) {}", Reason.DOES_NOT_COMPILE, "cycle"),
        ("\nfn f(s: String) {}", Reason.UNSUPPORTED_SIGNATURE, "line 2: `String`"),
        ("fn f(c: char) {}", Reason.UNSUPPORTED_SIGNATURE, "use u8"),
        ("fn f<T>(x: T) {}", Reason.UNSUPPORTED_SIGNATURE, "concrete types"),
        ("fn f(x: &mut i64) -> &mut i64 { x }", Reason.UNSUPPORTED_SIGNATURE, "`&mut i64`"),
    ],
)
def test_refusals(rust, reason, detail):
    drop = read_signature(rust, "f")
    assert drop.reason is reason
    assert detail in drop.detail
