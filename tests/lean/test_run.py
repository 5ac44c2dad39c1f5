import random
from itertools import islice
from pathlib import Path

import pytest

from aegis.core.drops import Reason
from aegis.core.inputs import within
from aegis.core.outcomes import Failed, Inconclusive, Returned
from aegis.core.records import Translation
from aegis.core.types import (
    BOOL,
    I64,
    INT_TYPES,
    U8,
    UNIT,
    USIZE,
    Adt,
    AdtType,
    Constructor,
    OptionType,
    Parameter,
    SeqType,
    Signature,
    TupleType,
)
from aegis.core.values import to_wire
from aegis.lean.protocol import Budget

LEAN = Path(__file__).with_name("run.lean").read_text()
LIST, NODE, POINT, COLOUR, SHAPE, SHAPES = map(AdtType, ["List", "Node", "Point", "Colour", "Shape", "Shapes"])


def struct(name, *fields):
    return Adt(name, False, (Constructor(name, fields),))


def enum(name, **constructors):
    return Adt(name, True, tuple(Constructor(*item) for item in constructors.items()))


def translation(entry):
    return Translation(rust="", lean=LEAN, entry=f"solution.{entry}", translator="test")


TYPES = {
    "integers": (TupleType(tuple(INT_TYPES.values())), ()),
    "nested": (TupleType((TupleType((BOOL, UNIT)), OptionType(OptionType(U8)), SeqType(SeqType(I64), "slice"))), ()),
    "array": (SeqType(TupleType((U8, BOOL)), "array", 3), ()),
    "enum named List": (SeqType(LIST), (enum("List", Nil=(), Cons=(I64, LIST)),)),
    "tree": (OptionType(NODE), (struct("Node", INT_TYPES["i32"], OptionType(NODE), OptionType(NODE)),)),
    "mutual": (
        SHAPE,
        (
            struct("Point", INT_TYPES["i8"], BOOL),
            enum("Colour", Red=(), end=()),
            enum("Shape", Dot=(POINT, COLOUR), Group=(SHAPES,)),
            struct("Shapes", OptionType(SHAPE), OptionType(SHAPES)),
        ),
    ),
    "tuple structs": (
        TupleType((*map(AdtType, ["Pair", "Metres", "Marker"]), INT_TYPES["u32"])),
        (struct("Pair", U8, INT_TYPES["i16"]), struct("Metres", INT_TYPES["u32"]), struct("Marker")),
    ),
}


@pytest.mark.parametrize("name", TYPES)
def test_a_value_comes_back_as_it_went(lean, name):
    type_, adts = TYPES[name]
    signature = Signature("same", (Parameter("x", type_),), type_, adts)
    inputs = list(islice(within(signature, (), random.Random(0)), 40))
    assert len(set(inputs)) > 10
    expected = [Returned(to_wire(value, type_, signature)) for (value,) in inputs]
    assert lean.run(translation("same"), signature, inputs) == expected


def test_no_parameters_no_result_and_no_inputs(lean):
    assert lean.run(translation("answer"), Signature("answer", (), U8), [(), ()]) == [Returned("42")] * 2
    assert lean.run(translation("same"), Signature("same", (Parameter("x", UNIT),), UNIT), [((),)]) == [Returned("")]
    assert lean.run(translation("answer"), Signature("answer", (), U8), []) == []


def test_a_mutable_parameter_is_part_of_the_output_and_failures_have_causes(lean):
    signature = Signature("bump", (Parameter("s", SeqType(U8, "slice"), "mut"), Parameter("i", USIZE)), U8)
    outcomes = lean.run(translation("bump"), signature, [((7, 8), 1), ((255,), 0), ((), 0), ((1,) * 100_000, 0)])
    assert outcomes[:3] == [Returned("8 2 7 9"), Failed("integerOverflow"), Failed("arrayOutOfBounds")]
    assert outcomes[3] == Returned("1 100000 2" + " 1" * 99_999)


def test_an_input_that_never_ends_loses_no_other(lean):
    signature = Signature("risky", (Parameter("choice", U8),), U8)
    outcomes = lean.run(translation("risky"), signature, [(0,), (1,), (3,)], Budget(heartbeats=200))
    assert outcomes == [Returned("0"), Inconclusive("Lean passed its limit on heartbeats"), Returned("3")]
    outcomes = lean.run(translation("risky"), signature, [(2,), (4,)])
    assert outcomes == [Inconclusive("Lean ran out of stack or crashed"), Returned("4")]


def test_a_translation_of_another_type_is_dropped(lean):
    drop = lean.run(translation("answer"), Signature("answer", (), I64), [()])
    assert drop.reason == Reason.DOES_NOT_ELABORATE
    assert "type mismatch" in drop.detail.lower()
