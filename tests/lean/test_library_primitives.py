"""Each definition of the Lean library against rustc, on edge values and seeded random ones."""

import re
from itertools import product
from pathlib import Path
from random import Random

import pytest
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from aegis.core.outcomes import Failed, Inconclusive, Returned
from aegis.core.records import Translation
from aegis.core.types import INT_TYPES
from aegis.core.values import NONE, Variant
from aegis.rust.executable import compile_program
from aegis.rust.signature import read_signature

FOLDER = Path(__file__).with_name("primitives")
TEMPLATES = Environment(loader=FileSystemLoader(FOLDER), undefined=StrictUndefined, trim_blocks=True)
RANDOM_INPUTS = 12


def table(name):
    text = re.sub(r"^#.*\n", "", (FOLDER / name).read_text(), flags=re.MULTILINE)
    return [tuple(side.strip() for side in row.split("⟹")) for row in re.split(r"\n(?=\S)", text.strip())]


def fill(row, words):
    pattern = "|".join(rf"\b{word}\b" if word.islower() else word for word in words)
    return tuple(re.sub(pattern, lambda found: words[found[0]], side) for side in row)


def integer_rows(type_):
    sign = "I" if type_.signed else "U"
    words = {"INT": type_.name.capitalize(), "int": type_.name, "SCALAR": f"{sign}Scalar", "SIGN": sign.lower()}
    for rust, lean in table("integers.txt"):
        only, rust = re.fullmatch(r"(?:(\w+): )?(.*)", rust).groups()
        if only not in (None, type_.name, "signed" if type_.signed else None):
            continue
        for other in INT_TYPES.values() if "OTHER" in lean else [type_]:
            cast = "cast" if other.signed == type_.signed else "hcast"
            yield fill((rust, lean), words | {"OTHER": other.name.capitalize(), "other": other.name, "CAST": cast})


def outcome_text(outcome):
    match outcome:
        case Returned(wire):
            return bytes(map(int, wire.split()[1:])).decode()
        case Failed():
            return "panics"
    return f"did not finish: {outcome.cause}"


def disagreements(lean, rows, parameters, edges, draw):
    """Runs each row on all combinations of the edges of the parameters that it reads, and on random values."""
    rust, text = (
        TEMPLATES.get_template(f"table.{language}.jinja").render(rows=rows, parameters=parameters)
        for language in ("rs", "lean")
    )
    inputs = []
    for number, (expression, _) in enumerate(rows):
        read = set(re.findall(r"\w+", expression))
        cases = [*product(*(edges[name] if name in read else edges[name][:1] for name in parameters))]
        inputs += [(number, *case) for case in cases + [draw() for _ in range(RANDOM_INPUTS)]]
    signature = read_signature(rust, "f")
    expected = compile_program(rust, signature).run(inputs)
    found = lean.run(Translation(rust=rust, lean=text, entry="f", translator="table"), signature, inputs)
    assert isinstance(found, list), found
    returning = {x[0] for x, outcome in zip(inputs, expected, strict=True) if isinstance(outcome, Returned)}
    assert len(returning) == len(rows)
    # That is how the harness reports the panic "capacity overflow".
    expected = [Failed("capacity") if outcome == Inconclusive("memory") else outcome for outcome in expected]
    assert not any(isinstance(outcome, Inconclusive) for outcome in expected)
    texts = zip(inputs, map(outcome_text, expected), map(outcome_text, found), strict=True)
    return [(rows[x[0]][0], x[1:], in_rust, in_lean) for x, in_rust, in_lean in texts if in_rust != in_lean]


def integer_disagreements(lean, type_, rows):
    rng, low, high = Random(type_.name), type_.min, type_.max
    values = sorted({x for x in (low, low + 1, -2, -1, 0, 1, 2, high - 1, high) if low <= x})
    distances = [0, 1, 2, type_.bits - 1, type_.bits, 129, 2**31 - 2, 2**31 - 1]
    edges = {"a": values, "b": values, "n": distances, "m": [-1, *distances], "k": [0, 1, 3]}
    if type_.name == "u8":
        edges["a"] = [*values, *b"/09:"]
    own = (type_.name, type_.name.capitalize())
    parameters = {"a": own, "b": own, "n": ("u32", "U32"), "m": ("i32", "I32"), "k": ("usize", "Usize")}

    def draw():
        a, b = (rng.randint(low, high) >> rng.randrange(type_.bits) for _ in range(2))
        return a, b, rng.randrange(type_.bits), rng.randrange(type_.bits), rng.randrange(5)

    return disagreements(lean, rows, parameters, edges, draw)


@pytest.mark.parametrize("name", INT_TYPES)
def test_integers_agree_with_rust(lean, name):
    type_ = INT_TYPES[name]
    assert integer_disagreements(lean, type_, list(integer_rows(type_)))[:10] == []


def test_sequences_agree_with_rust(lean):
    rng = Random(0)
    vectors = [(), (1,), (1, 1), (3, 1, 2), (3, 1, 3), (127, 1, -128, 0, 3, 2)]
    indices = [0, 1, 2, 3, 4, 2**63, 2**64 - 1]
    edges = {"v": vectors, "w": vectors, "i": indices, "j": indices, "x": [0, 1, 3], "o": [NONE, Variant(1, (5,))]}
    vector, index = ("Vec<i8>", "Slice I8"), ("usize", "Usize")
    parameters = {"v": vector, "w": vector, "i": index, "j": index, "x": ("i8", "I8"), "o": ("Option<i8>", "Option I8")}

    def draw():
        v, w = (tuple(rng.randint(-4, 4) for _ in range(rng.randrange(9))) for _ in range(2))
        return v, w, rng.randrange(6), rng.randrange(9), rng.randint(-4, 4), rng.choice(edges["o"])

    assert disagreements(lean, table("sequences.txt"), parameters, edges, draw)[:10] == []


def test_a_remainder_that_misses_its_overflow_is_caught(lean):
    row = ("a % b", "if b.val = 0 then fail .divisionByZero else IScalar.tryMk .I8 (a.val.tmod b.val)")
    found = integer_disagreements(lean, INT_TYPES["i8"], [row])
    assert [(case[:2], in_rust, in_lean) for _, case, in_rust, in_lean in found] == [((-128, -1), "panics", "0")]
