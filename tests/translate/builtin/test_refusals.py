import pytest

from aegis.core.drops import Reason
from aegis.translate.builtin.translator import translate


def function(body, items=""):
    return f"pub fn f(mut a: i64, mut b: i64, mut v: Vec<i64>) -> i64 {{\n{body}\n}}\n{items}"


UNSUPPORTED = {
    "float": (function("(a as f64 / 2.0) as i64"), 2, "`f64` is not supported; use integers"),
    "hash map": (function("std::collections::HashMap::<u8, u8>::new().len() as i64"), 2, "or BTreeMap"),
    "string": (function("a.to_string().len() as i64"), 2, "use Vec<u8>"),
    "shared ownership": (function("*std::rc::Rc::new(a)"), 2, "use Box"),
    "printing": (function('println!("{a}"); a'), 2, "remove the printing"),
    "unknown method": (function("*v.iter().peekable().peek().unwrap().max(&&a).clone()"), 2, "`Iterator::peekable`"),
    "swapped references": (
        function("let (mut x, mut y) = (&mut a, &mut b); std::mem::swap(&mut x, &mut y); *x"),
        2,
        "to another variable",
    ),
    "copied closure state": (
        function("let mut c = move || { a += 1; a }; let mut d = c; c() + d()"),
        2,
        "captured copy",
    ),
    "skipped closure": (function("v.iter().map(|x| 1 / x).skip(9).sum()"), 2, "call it before `map`"),
    "counting comparison": (function("v.sort_by(|x, y| { a += 1; x.cmp(y) }); a"), 2, "compute the keys first"),
    "heap order": (function("*std::collections::BinaryHeap::from(v).iter().next().unwrap()"), 2, "`binary_heap::iter`"),
    "destructor": (function("a", "struct D;\nimpl Drop for D { fn drop(&mut self) { panic!() } }"), 5, "`impl Drop`"),
    "written clone": (function("a", "struct C;\nimpl Clone for C { fn clone(&self) -> C { panic!() } }"), 5, "derive"),
    "nested vector": (function("T(vec![]).0.len() as i64", "struct T(Vec<T>);"), 4, "link them by index"),
    "recursive closure passing": (
        function("g(&|x| x, a)", "fn g(h: &impl Fn(i64) -> i64, n: i64) -> i64 { g(h, n) }"),
        4,
        "recursion",
    ),
    "feature": ("#![feature(never_type)]\n" + function("a"), 1, "remove it"),
    "generic entry": ("pub fn f<T>(x: T) -> T {\nx }", 1, "use concrete types"),
}


@pytest.mark.parametrize(("rust", "line", "words"), UNSUPPORTED.values(), ids=UNSUPPORTED)
def test_unsupported_rust_is_refused_with_its_line_and_advice(rust, line, words):
    drop = translate(rust, "f")
    assert drop.reason is Reason.UNSUPPORTED_RUST
    assert drop.detail.startswith(f"line {line}: ")
    assert words in drop.detail


def test_unsafe_code_is_refused():
    drop = translate(function("unsafe { *v.get_unchecked(0) }"), "f")
    assert drop.reason is Reason.UNSUPPORTED_RUST
    assert "solution.rs:2" in drop.detail


@pytest.mark.parametrize(
    ("rust", "words"),
    [
        (function("let first = &v[0]; v.push(1); *first"), "E0502"),
        (function("v.len()"), "E0308"),
        (function("let c = a + b c"), "found `c`"),
        (function("a", "struct S { x: Missing }"), "cannot find type `Missing`"),
    ],
    ids=["borrow", "type", "syntax", "field"],
)
def test_a_compile_error_has_rustcs_message_about_the_source_as_given(rust, words):
    drop = translate(rust, "f")
    assert drop.reason is Reason.DOES_NOT_COMPILE
    assert words in drop.detail
    assert "aegis_fields" not in drop.detail


def test_a_missing_entry_lists_the_functions():
    drop = translate(function("a", "struct S;"), "g")
    assert (drop.reason, drop.detail) == (Reason.MISSING_ENTRY, "there is no top-level `fn g` (found: f)")


DOUBLING = "let c0 = |x: i64| x ^ b;" + "".join(f"let c{i + 1} = |x| c{i}(c{i}(x));" for i in range(25))


@pytest.mark.parametrize(
    ("rust", "words"),
    [
        (function("(" * 500 + "a" + ")" * 500), "nested more than 400 deep"),
        (function("a") + "//" + "x" * 300_000, "256 KiB"),
        (function(DOUBLING + "c25(a)"), "closures inlined"),
        (
            function("g(a, 9)", "fn g<T: Copy>(x: T, n: u8) -> i64 { if n == 0 { 0 } else { g((x, x), n - 1) } }"),
            "200 parts",
        ),
    ],
    ids=["nesting", "size", "inlining", "polymorphic recursion"],
)
def test_input_past_a_limit_is_refused(rust, words):
    drop = translate(rust, "f")
    assert drop.reason is Reason.TOO_LARGE
    assert words in drop.detail
