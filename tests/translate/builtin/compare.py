"""Runs many small functions in Rust and, translated, in Lean. They share one crate, to spare both compilers."""

from collections import Counter
from random import Random

from aegis.core.drops import Drop
from aegis.core.outcomes import Failed, Inconclusive, Returned
from aegis.rust.executable import compile_program
from aegis.rust.signature import read_signature
from aegis.rust.syntax import children, field, parse, text
from aegis.translate.builtin.translator import translate

EDGES = [sign * 2**bits + offset for bits in (7, 8, 15, 16, 31, 32, 62) for sign in (1, -1) for offset in (-1, 0)]
EDGES += [2**63 - 1, -(2**63), -1, 0]


def cases(rust):
    """The public functions, with their return types. Each takes `(a: i64, b: i64, v: Vec<i64>)`."""
    functions = [item for item in children(parse(rust)) if text(item).startswith("pub fn")]
    return {text(field(item, "name")): text(field(item, "return_type")) for item in functions}


def with_dispatcher(rust):
    found = cases(rust)
    variants = "".join(f"    Case{number}({returns}),\n" for number, returns in enumerate(found.values()))
    arms = "".join(f"        {number} => Answer::Case{number}({name}(a, b, v)),\n" for number, name in enumerate(found))
    header = "pub fn dispatch(case: usize, a: i64, b: i64, v: Vec<i64>) -> Answer"
    return f"{rust}\npub enum Answer {{\n{variants}}}\n{header} {{\n    match case {{\n{arms}_ => panic!() }} }}\n"


def arguments(count, seed=0):
    """Mostly small numbers, which make good indices, and some at the edge of a type."""
    rng = Random(seed)

    def number(edgy):
        return rng.choice(EDGES) if rng.random() < edgy else rng.randint(-2, 6)

    for index in range(count):
        edgy = (0, 0, 0, 0.4)[index % 4]
        length = rng.choice((0, 1, 2, 3, 4, 5, 6, 6, 9, 25))
        yield number(edgy), number(edgy), tuple(number(edgy / 2) for _ in range(length))


def disagreements(rust, entry, inputs, lean):
    """The inputs on which the two differ, and Rust's outcomes. Those that Rust does not finish are left out."""
    translation = translate(rust, entry)
    assert not isinstance(translation, Drop), translation.detail
    signature = read_signature(translation.rust, entry)
    assert not isinstance(signature, Drop), signature.detail
    executable = compile_program(translation.rust, signature)
    assert not isinstance(executable, Drop), executable.detail
    ran = zip(inputs, executable.run(inputs, steps=20_000), strict=True)
    expected = {given: outcome for given, outcome in ran if not isinstance(outcome, Inconclusive)}
    outcomes = lean.run(translation, signature, list(expected))
    assert not isinstance(outcomes, Drop), f"{outcomes.detail}\n{translation.lean}"
    wrong = [
        (given, rust_outcome, lean_outcome)
        for (given, rust_outcome), lean_outcome in zip(expected.items(), outcomes, strict=True)
        if not _same(rust_outcome, lean_outcome)
    ]
    return wrong, expected


def _same(rust, lean):
    return (
        isinstance(lean, Failed) if isinstance(rust, Failed) else isinstance(lean, Returned) and lean.wire == rust.wire
    )


def compare_cases(rust, lean, count=40):
    """The first disagreement of each case that has one, and how often each case returned normally."""
    names = list(cases(rust))
    inputs = [(number, *given) for number in range(len(names)) for given in arguments(count)]
    wrong, expected = disagreements(with_dispatcher(rust), "dispatch", inputs, lean)
    returned = Counter(names[given[0]] for given, outcome in expected.items() if isinstance(outcome, Returned))
    first = {names[given[0]]: (given[1:], *outcomes) for given, *outcomes in reversed(wrong)}
    return first, {name: returned[name] for name in names}
