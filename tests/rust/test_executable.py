import pytest

from aegis.core.drops import Reason
from aegis.core.outcomes import Failed, Inconclusive, Returned
from aegis.core.values import NONE, Variant, from_wire
from aegis.rust.executable import compile_program
from aegis.rust.signature import read_signature

TROUBLE = """
const fn twice(x: i64) -> i64 { 2 * x }
const FOUR: i64 = twice(2);
fn deep(n: i64) -> i64 { let pad = [n; 4096]; deep(n + 1) + pad[0] }
pub fn main() {}
pub fn f(case: i64) -> i64 {
    match case {
        0 => i64::MAX - 1 + case + FOUR,
        1 => loop {},
        2 => vec![1u8; 1 << 40].len() as i64,
        3 => deep(0),
        4 => (0..u64::MAX).fold(0, u64::wrapping_add) as i64,
        5 => { println!("ok 1 99"); eprintln!("noise"); 5 }
        6 => std::process::exit(0),
        7 => std::fs::read("/etc/passwd").is_ok() as i64,
        _ => (0..case).map(|x| x).count() as i64,
    }
}
"""


def compiled(rust, entry="f"):
    return compile_program(rust, read_signature(rust, entry))


def test_each_way_that_a_call_ends_spares_the_other_calls():
    outcomes = compiled(TROUBLE).run([(case,) for case in (0, 1, 2, 3, 4, 5, 6, 7, 100)])
    assert isinstance(outcomes[0], Failed)
    assert "overflow" in outcomes[0].cause
    assert outcomes[1:5] == [Inconclusive(cause) for cause in ("steps", "memory", "memory", "time")]
    assert [outcomes[i].wire for i in (5, 7, 8)] == ["5", "0", "100"]
    assert outcomes[6] == Inconclusive("exit")


def test_steps_count_iterations_and_allocation():
    run = compiled("pub fn f(n: usize, m: usize) -> usize { for _ in 0..n {} vec![0u64; m].len() }").run
    idle, looping, allocating = run([(0, 0), (1000, 0), (0, 1000)])
    assert looping.steps == allocating.steps == idle.steps + 1000
    assert allocating.work < 20 < 1000 <= looping.work
    assert run([(1000, 0), (0, 1000)], steps=500) == [Inconclusive("steps")] * 2


def test_every_type_crosses_the_wire():
    rust = """
    type Grid = Vec<Vec<u8>>;
    const N: usize = 2;
    struct Node { val: i32, next: Option<Box<Self>> }
    enum Shape { Dot, Line(i128, bool), r#Box { r#in: [u16; N] } }
    fn f<'a>(node: Option<Box<Node>>, shapes: &'a [Shape], grid: &mut Grid, tail: &mut [i8], (a, b): (u64, ()))
        -> (Option<Box<Node>>, &'a [Shape], u64) {
        grid.push(vec![7]);
        tail.reverse();
        (node, shapes, a)
    }"""
    signature = read_signature(rust, "f")
    node = Variant(1, (Variant(0, (-5, Variant(1, (Variant(0, (6, NONE)),)))),))
    shapes = (Variant(0), Variant(1, (-(2**127), True)), Variant(2, ((1, 2),)))
    [outcome] = compiled(rust).run([(node, shapes, ((), (1, 2)), (1, -2), (2**64 - 1, ()))])
    assert isinstance(outcome, Returned)
    output = from_wire(outcome.wire, signature.output, signature)
    assert output == ((node, shapes, 2**64 - 1), ((), (1, 2), (7,)), (-2, 1))


@pytest.mark.parametrize(
    ("rust", "reason", "detail"),
    [
        ("\npub fn f() -> i64 { true }", Reason.DOES_NOT_COMPILE, "solution.rs:2:"),
        ("pub fn f() -> i64 { unsafe { *(0 as *const i64) } }", Reason.UNSUPPORTED_RUST, "unsafe"),
        ('pub fn f() -> usize { include_str!("/etc/passwd").len() }', Reason.DOES_NOT_COMPILE, "Permission denied"),
        ("pub fn f() {}" + " " * 300_000, Reason.TOO_LARGE, "256 KiB"),
    ],
    ids=["type error", "unsafe", "reads a file", "huge"],
)
def test_refusals(rust, reason, detail):
    drop = compiled(rust)
    assert drop.reason is reason
    assert detail in drop.detail
