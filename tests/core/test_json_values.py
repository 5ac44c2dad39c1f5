import pytest

from aegis.core.json_values import Mismatch, from_json, to_json
from aegis.core.linked import preorder
from aegis.core.values import from_wire, to_wire
from aegis.rust.signature import read_signature

TYPES = """
enum Tree { Node(Box<Tree>, i64, Box<Tree>), Leaf }
struct Link { val: i32, next: Option<Box<Link>> }
struct Point { x: i64, y: bool }
enum Step { Stay, Go(u8) }
"""


def typed(rust_type):
    signature = read_signature(f"{TYPES} fn f(x: {rust_type}) {{}}", "f")
    return signature.parameters[0].type, signature


@pytest.mark.parametrize(
    ("rust_type", "data"),
    [
        ("Vec<Vec<u8>>", ["ab", "", [0, 200]]),
        ("(i8, bool, Option<u64>, [i64; 2])", [-128, True, None, [1, 2]]),
        ("Tree", [1, None, 2, 3, 4, None, 5]),
        ("Tree", []),
        ("Option<Box<Link>>", [1, 2, 3]),
        ("Point", {"x": 1, "y": False}),
        ("Vec<Step>", ["Stay", {"Go": [3]}]),
    ],
)
def test_json_and_wire_round_trip(rust_type, data):
    of = typed(rust_type)
    assert to_json(from_wire(to_wire(from_json(data, *of), *of), *of), *of) == data


def test_trees_are_in_level_order():
    assert preorder(from_json([1, 2, 3, None, 4, 5], *typed("Tree"))) == (1, 2, 4, 3, 5)


def test_a_long_list_needs_no_deep_recursion():
    of = typed("Option<Box<Link>>")
    assert to_json(from_wire(to_wire(from_json([7] * 4000, *of), *of), *of), *of) == [7] * 4000


@pytest.mark.parametrize(
    ("rust_type", "data", "message"),
    [
        ("i64", True, "true is not a value of i64"),
        ("i64", 1.5, "1.5 is not"),
        ("bool", 1, "true or false"),
        ("u8", 256, "256 does not fit in u8"),
        ("Vec<u8>", "é", "outside ASCII"),
        ("Vec<i64>", "12", "is not an array"),
        ("[i64; 2]", [1], "array of 2 elements"),
        ("Tree", [1, None, None, 2], "has no parent"),
        ("Point", {"x": 1}, "is not"),
    ],
)
def test_mismatches_are_named(rust_type, data, message):
    with pytest.raises(Mismatch, match=message):
        from_json(data, *typed(rust_type))
