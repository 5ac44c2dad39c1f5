"""Lowers the expressions that only make data: literals, constants, constructors and conversions."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from aegis.translate.builtin.ir import FALSE, Construct, Literal, Term, Var
from aegis.translate.builtin.lowering import arithmetic, places
from aegis.translate.builtin.lowering.builder import Builder
from aegis.translate.builtin.lowering.steps import AsSlice, Member, array_term
from aegis.translate.builtin.lowering.values import Closure, Group, Maybe, Reference, Text, Value, some, term
from aegis.translate.builtin.refusal import Unsupported
from aegis.translate.builtin.source.crate import type_advice
from aegis.translate.builtin.source.thir import Node
from aegis.translate.builtin.source.types import CRATE, U8, USIZE, Type, item_path
from aegis.translate.builtin.std import ranges

if TYPE_CHECKING:
    from aegis.translate.builtin.lowering.program import Program

_LITERAL = re.compile(r"node: (\w+)\((.*),\),span: ")
_ESCAPE = re.compile(r"\\u\{(\w+)\}|\\(.)")


def value(program: Program, e: Node, lower: Callable[[Node], Value]) -> Value:
    b = program.builder
    match e.kind:
        case "Literal":
            return _literal(e)
        case "NonHirLiteral":
            return Literal(e.number("lit"), e.type)
        case "ConstParam":
            return Literal(int(e.body.generics[int(e.text("param").rpartition("#")[2])].name), e.type)
        case "NamedConst" | "StaticRef":
            return _constant(program, e)
        case "ZstLiteral" if e.type.name == "fn":
            return Closure(lambda arguments: program.call(e.type, arguments, None))
        case "Array":
            items = [lower(item) for item in e.all("fields")]
            if not b.crate.is_plain(e.type):
                return Group(tuple(items))
            return array_term([term(item) for item in items], b.crate.erase(e.type).inner)
        case "Repeat":
            type_ = b.crate.erase(e.type)
            size = Literal(int(type_.args[1].name), USIZE)
            return b.call("Array.repeat {} {}", type_, size, term(lower(e["value"])), effect="pure")
        case "Adt":
            return _adt(b, e, lower)
        case "Cast":
            source = term(lower(e["source"]))
            if source.type.is_own or source.type.name == "Ordering":
                source = discriminant(program, source, Type("i128"))
            return arithmetic.cast(b, source, b.crate.erase(e.type))
        case "PointerCoercion":
            return _coerced(b, e, lower(e["source"]))
    raise type_advice(e.type) or Unsupported(f"this kind of expression ({e.kind})", "write it with plain operations")


def _literal(e: Node) -> Value:
    found = _LITERAL.search(e.text("lit"))
    assert found, e.text("lit")
    kind, text = found.groups()
    match kind:
        case "Int" | "Byte":
            magnitude = int(re.findall(r"\b\d+", text)[0])
            return arithmetic.wrapped(-magnitude if e.text("neg") == "true" else magnitude, e.type)
        case "Bool":
            return Literal(int(text == "true"), e.type)
        case "Char":
            return Literal(ord(_unescape(text[1:-1])), e.type)
        case "ByteStr":
            return array_term([Literal(byte, U8) for byte in ast.literal_eval(text[: text.rindex("]") + 1])], U8)
        case "Str":
            return Text(_unescape(text[1 : text.rindex('"')]).encode())
    raise type_advice(e.type) or Unsupported("this literal", "use integers")


def _unescape(text: str) -> str:
    special = {"n": "\n", "r": "\r", "t": "\t", "0": "\0"}
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)) if found[1] else special.get(found[2], found[2]), text)


def _constant(program: Program, e: Node) -> Value:
    path, integer = item_path(e.text("def_id")), e.type.integer
    if path.startswith(CRATE) and (e.kind == "StaticRef" or not e.all("args")):
        return program.constant(path)
    name = path.rpartition("::")[2]
    if integer and e.type.name != "char" and not path.startswith(CRATE):
        if name in ("MIN", "MAX"):
            return Literal(integer.min if name == "MIN" else integer.max, e.type)
        if name == "BITS" and (found := re.search(r"core::num::\{impl#(\d+)\}", path)):
            return Literal((8, 16, 32, 64, 128, 64)[int(found[1]) % 6], e.type)
    raise type_advice(e.type) or Unsupported(f"the constant `{name}`", "write its value")


def _adt(b: Builder, e: Node, lower: Callable[[Node], Value]) -> Value:
    variant = e.number("variant_index")
    given = {item.number("name"): lower(item["expr"]) for item in e.all("fields")}
    if e.type.name.startswith("Range"):
        return ranges.literal(b, e.type.name, [term(given[index]) for index in sorted(given)])
    if e.type.name.startswith("core::panicking"):
        return Text()
    if e.type.name == "Option" and not b.crate.is_plain(e.type):
        return some(given[0]) if given else Maybe(FALSE, None)
    type_ = b.crate.erase(e.type)
    indices = range(len(b.crate.variants(type_)[variant].fields))
    if e.fields["base"].head == "Base":
        base = term(lower(e.body.node(e.fields["base"].items[0]["base"])))
        given |= {index: Member(0, index).get(b, base) for index in indices if index not in given}
    return Construct(variant, tuple(term(given[index]) for index in indices), type_)


def construct(b: Builder, path: str, generics: Sequence[Type], arguments: Sequence[Value]) -> Value:
    """A constructor that is used as a function."""
    *owner, name, _ = path.split("::")
    if name == "Some" and not path.startswith(CRATE):
        return some(arguments[0])
    struct = "::".join([*owner, name]) if path.startswith(CRATE) else name
    is_struct = struct in b.crate.adts or struct == "Reverse"
    enum = "::".join(owner) if path.startswith(CRATE) else owner[-1]
    type_ = b.crate.erase(Type(struct if is_struct else enum, tuple(generics)))
    variant = 0 if is_struct else [variant.name for variant in b.crate.variants(type_)].index(name)
    return Construct(variant, tuple(map(term, arguments)), type_)


def discriminant(program: Program, value: Term, type_: Type) -> Term:
    b = program.builder
    result, number = Var(type_), -2 if value.type.name == "Ordering" else -1
    adt, name = b.crate.adts.get(value.type.name), value.type.name.rpartition("::")[2]
    arms = []
    for index, variant in enumerate(b.crate.variants(value.type)):
        number += 1
        if adt and (path := f"{adt.parent}::{name}::{variant.name}::{{constant#0}}") in b.crate.dumps:
            explicit = program.constant(path)
            if not isinstance(explicit, Literal):
                raise Unsupported("a computed discriminant", "write it as a number")
            number = explicit.value
        arms.append((index, tuple(map(Var, variant.fields)), partial(b.assign, result, Literal(number, type_))))
    b.switch(value, arms)
    return result


def _coerced(b: Builder, e: Node, source: Value) -> Value:
    if e.type.args[:1] and e.type.inner.name == "slice":
        if isinstance(source, Reference):
            return Reference(places.project(b, source.place, AsSlice()))
        return AsSlice().get(b, source) if isinstance(source, Term) else source
    if isinstance(source, Closure):
        return source
    if isinstance(source, Reference) and isinstance(source.place.root, Closure):
        return source
    raise Unsupported("a trait object", "use an enum, or a generic function")
