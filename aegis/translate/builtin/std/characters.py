"""The ASCII methods of `u8` and `char`. A `char` is its code point, as a `u32`."""

from functools import reduce

from aegis.translate.builtin.ir import Literal, Term
from aegis.translate.builtin.lowering import arithmetic, places
from aegis.translate.builtin.lowering.builder import Builder, relation
from aegis.translate.builtin.lowering.steps import AsSlice, array_term
from aegis.translate.builtin.lowering.values import Text, Value, term
from aegis.translate.builtin.source.types import CHAR, U8, U32
from aegis.translate.builtin.std import iterators
from aegis.translate.builtin.std.call import Call, Table

_CLASSES = {
    "is_ascii": ["\x00\x7f"],
    "is_ascii_digit": ["09"],
    "is_ascii_lowercase": ["az"],
    "is_ascii_uppercase": ["AZ"],
    "is_ascii_alphabetic": ["AZ", "az"],
    "is_ascii_alphanumeric": ["09", "AZ", "az"],
    "is_ascii_hexdigit": ["09", "AF", "af"],
    "is_ascii_whitespace": ["\t\n", "\f\r", "  "],
    "is_ascii_punctuation": ["!/", ":@", "[`", "{~"],
    "is_ascii_graphic": ["!~"],
}


def _is(value: Term, name: str) -> Term:
    tests = [
        relation(
            relation(value, ">=", Literal(ord(span[0]), value.type)),
            "&&",
            relation(value, "<=", Literal(ord(span[1]), value.type)),
        )
        for span in _CLASSES[name]
    ]
    return reduce(lambda left, right: relation(left, "||", right), tests)


def _recase(b: Builder, value: Term, name: str) -> Term:
    other, distance = ("is_ascii_uppercase", 32) if name.endswith("lowercase") else ("is_ascii_lowercase", -32)
    return term(places.choose(b, _is(value, other), lambda: arithmetic.plus(b, value, distance), lambda: value))


def _decimal(c: Call) -> Term:
    return c[0] if c[1] == Literal(10, U32) else c.refuse("use the radix 10, or arithmetic on bytes")


def _to_digit(c: Call) -> Value:
    b, value = c.b, _decimal(c)
    digit = arithmetic.cast(b, value, U32)
    return places.guarded(b, _is(value, "is_ascii_digit"), lambda: arithmetic.plus(b, digit, -48), c.none)


def _from_digit(c: Call) -> Value:
    b, value = c.b, _decimal(c)
    small = relation(value, "<", Literal(10, U32))
    return places.guarded(b, small, lambda: arithmetic.cast(b, arithmetic.plus(b, value, 48), CHAR), c.none)


def _bytes(c: Call) -> Term:
    text = c.args[0]
    if not isinstance(text, Text) or text.content is None:
        c.refuse()
    return AsSlice().get(c.b, array_term([Literal(byte, U8) for byte in text.content], U8))


TABLE: Table = {
    f"num|methods::{'|'.join(_CLASSES)}": lambda c: _is(c[0], c.name),
    "num|methods::to_ascii_lowercase|to_ascii_uppercase": lambda c: _recase(c.b, c[0], c.name),
    "num|methods::make_ascii_lowercase|make_ascii_uppercase": lambda c: c.change(lambda old: _recase(c.b, old, c.name)),
    "num|methods::eq_ignore_ascii_case": lambda c: relation(
        _recase(c.b, c[0], "lowercase"), "=", _recase(c.b, c[1], "lowercase")
    ),
    "methods::is_digit": lambda c: _is(_decimal(c), "is_ascii_digit"),
    "methods::to_digit": _to_digit,
    "methods|char::from_digit": _from_digit,
    "str::as_bytes": _bytes,
    "str::bytes": lambda c: iterators.iterate(c.b, _bytes(c)),
}
