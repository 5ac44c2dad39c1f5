"""Compiles patterns to switches and tests, in the order of the arms, with each arm written once."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from itertools import takewhile
from typing import NamedTuple

from aegis.translate.builtin.ir import FALSE, TRUE, Literal, Term, Var
from aegis.translate.builtin.lowering import arithmetic, places
from aegis.translate.builtin.lowering.builder import Builder, Jump, negation, relation
from aegis.translate.builtin.lowering.steps import AsSlice, Element, Member, Subslice, length
from aegis.translate.builtin.lowering.values import Group, Maybe, Place, Reference, Step, Value, term
from aegis.translate.builtin.refusal import Unsupported
from aegis.translate.builtin.source.thir import Node
from aegis.translate.builtin.source.types import BOOL, U8, USIZE, Type


class Subject(NamedTuple):
    """What a pattern is matched against. Those with the same path are the same."""

    place: Place
    value: Value
    path: tuple[int, ...] = ()

    def part(self, step: Step, value: Value, index: int) -> Subject:
        place = places.extend(self.place, step) if isinstance(self.value, Term) else Place(value)
        return Subject(place, value, (*self.path, index))


@dataclass(frozen=True)
class Row:
    tests: tuple[tuple[Subject, Node], ...]
    body: Callable[[Jump], object]
    """Written where the tests pass, with a jump to the later rows. It does not come back."""
    bindings: tuple[tuple[Subject, Node], ...] = ()
    certain: bool = False
    """Whether it matches all that reaches it, as the last arm of a `match` does."""
    guarded: bool = False
    """Rust runs a guard once for each alternative that matches."""


class Matcher:
    def __init__(self, b: Builder, declare: Callable[[Node, Value], None]) -> None:
        self.b = b
        self.declare = declare

    def test(self, subject: Subject, pattern: Node, otherwise: Jump | None) -> None:
        """Goes on with the pattern's variables bound, or else jumps. Without a jump, it cannot fail."""
        b = self.b

        def body(matched: Jump) -> None:
            self.match([Row(((subject, pattern),), lambda _: matched(), (), otherwise is None)], otherwise or b.fail)

        if "is_primary: false" in pattern.entry.text:
            raise Unsupported("an or-pattern that binds variables, outside a `match`,", "use a `match`")
        b.block(body)

    def match(self, rows: Sequence[Row], otherwise: Jump) -> None:
        pending = [simple for row in rows for simple in self._simplify(row)]
        while pending:
            first = pending[0]
            count = 1
            if first.tests and first.tests[0][1].kind == "Variant" and isinstance(first.tests[0][0].value, Term):
                subject = first.tests[0][0]
                count = len(list(takewhile(partial(_variant_test, subject), pending)))
                attempt = partial(self._switch, subject, pending[:count])
            else:
                attempt = partial(self._try, first)
            pending = pending[count:]
            if pending:
                self.b.block(attempt)
            else:
                attempt(otherwise)
        otherwise()

    def _simplify(self, row: Row) -> list[Row]:
        """Takes apart what cannot fail. Alternatives that bind, or may overlap under a guard, become rows."""
        tests: list[tuple[Subject, Node]] = []
        bindings, pending = list(row.bindings), list(reversed(row.tests))
        while pending:
            subject, pattern = pending.pop()
            match pattern.kind:
                case "Wild":
                    pass
                case _ if row.certain and not _binds(pattern):
                    pass
                case "Binding":
                    bindings.append((subject, pattern))
                    if inner := pattern.get("subpattern"):
                        pending.append((subject, inner))
                case "Deref":
                    place, value = Place(subject.value), subject.value
                    if pattern.type.name == "&mut" and isinstance(value, Reference):
                        place, value = value.place, places.read(self.b, value.place)
                    pending.append((Subject(place, value, (*subject.path, 0)), pattern["subpattern"]))
                case "Leaf":
                    for item in reversed(pattern.all("subpatterns")):
                        step = Member(0, item.number("field"))
                        value = places.part(self.b, subject.value, step.index)
                        pending.append((subject.part(step, value, step.index), item["pattern"]))
                case "Or" if _binds(pattern) or (
                    row.guarded and any(p.kind != "Constant" for p in pattern.all("pats"))
                ):
                    rest = tuple(reversed(pending))
                    base = replace(row, bindings=tuple(bindings), certain=False)
                    rows = [replace(base, tests=(*tests, (subject, p), *rest)) for p in pattern.all("pats")]
                    return [simple for alternative in rows for simple in self._simplify(alternative)]
                case _:
                    tests.append((subject, pattern))
        return [replace(row, tests=tuple(tests), bindings=tuple(bindings))]

    def _try(self, row: Row, otherwise: Jump) -> None:
        if not row.tests:
            for subject, binding in row.bindings:
                by_mutable_reference = re.match(r"BindingMode\(Yes\(\w+,Mut", binding.text("mode"))
                if by_mutable_reference and isinstance(subject.value, Var):
                    subject.value.name = subject.value.name or binding.name
                self.declare(binding, Reference(subject.place) if by_mutable_reference else subject.value)
            row.body(otherwise)
            return
        (subject, pattern), parts = row.tests[0], []
        if pattern.kind in ("Slice", "Array"):
            parts = self._sequence(subject, pattern, otherwise)
        elif pattern.kind == "Variant" and isinstance(maybe := subject.value, Maybe):
            is_some = pattern.number("variant_index")
            self.b.when(maybe.present if is_some else negation(maybe.present), lambda: None, otherwise)
            for item in pattern.all("subpatterns"):
                parts.append((subject.part(Member(1, 0), maybe.payload or otherwise(), 0), item["pattern"]))
        else:
            self.b.when(self._condition(subject, pattern), lambda: None, otherwise)
        self.match([replace(row, tests=(*parts, *row.tests[1:]))], otherwise)

    def _switch(self, subject: Subject, rows: Sequence[Row], otherwise: Jump) -> None:
        variants = self.b.crate.variants(term(subject.value).type)
        fields = [tuple(map(Var, variant.fields)) for variant in variants]
        cases: dict[int, list[Row]] = {}
        for row in rows:
            test = _variant_test(subject, row)
            assert test
            index = test[1].number("variant_index")
            parts = []
            for item in test[1].all("subpatterns"):
                field = item.number("field")
                part = subject.part(Member(index, field), fields[index][field], field)
                parts.append((part, item["pattern"]))
            rest = [other for other in row.tests if other is not test]
            cases.setdefault(index, []).append(replace(row, tests=(*parts, *rest)))
        listed = range(len(variants)) if len(cases) >= len(variants) - 1 else sorted(cases)
        arms: list[tuple[int | None, tuple[Var, ...], Callable[[], object]]] = [
            (index, fields[index], partial(self.match, cases.get(index, []), otherwise)) for index in listed
        ]
        self.b.switch(term(subject.value), arms if len(arms) == len(variants) else [*arms, (None, (), otherwise)])

    def _sequence(self, subject: Subject, pattern: Node, otherwise: Jump) -> list[tuple[Subject, Node]]:
        b, whole = self.b, term(subject.value)
        prefix, middle, suffix = pattern.all("prefix"), pattern.get("slice"), pattern.all("suffix")
        size = length(b, whole)
        if pattern.kind == "Slice":
            enough = relation(size, ">=" if middle else "=", Literal(len(prefix) + len(suffix), USIZE))
            b.when(enough, lambda: None, otherwise)
        parts = []
        for index, item in [*enumerate(prefix), *enumerate(suffix, -len(suffix))]:
            if item.kind != "Wild":
                step = Element(Literal(index, USIZE) if index >= 0 else arithmetic.plus(b, size, index))
                parts.append((subject.part(step, step.get(b, whole), index), item))
        if middle and middle.kind != "Wild":
            if pattern.kind == "Array":
                raise Unsupported("binding the rest of an array", "match on `&array[..]`")
            rest = Subslice(Literal(len(prefix), USIZE), arithmetic.plus(b, size, -len(suffix)) if suffix else size)
            parts.append((subject.part(rest, rest.get(b, AsSlice().get(b, whole)), len(prefix)), middle))
        return parts

    def _condition(self, subject: Subject, pattern: Node) -> Term:
        """Whether a pattern without variables matches."""
        value, type_ = subject.value, pattern.type
        if pattern.kind == "Or":
            alternatives = pattern.all("pats")
            if type_.integer and all(p.kind in ("Constant", "Range") for p in alternatives):
                tests = [self._condition(subject, alternative) for alternative in alternatives]
                return reduce(lambda left, right: relation(left, "||", right), tests)

            def decide(give: Callable[[Value], object]) -> Term:
                rows = [Row(((subject, alternative),), lambda _: give(TRUE)) for alternative in alternatives]
                self.b.block(partial(self.match, rows))
                return FALSE

            return term(places.join(self.b, decide))
        if isinstance(value, Group) or not (type_.integer or type_ == BOOL):
            raise Unsupported(f"this pattern for `{type_}`", "compare with `==`")
        if pattern.kind == "Constant":
            constant = _constant(pattern.text("value"), type_)
            if type_ == BOOL:
                return term(value) if constant.value else negation(term(value))
            return relation(term(value), "=", constant)
        operators = {"lo": ">=", "hi": "<=" if pattern.text("end") == "Included" else "<"}
        limits = [
            relation(term(value), operator, _constant(pattern.text(end), type_))
            for end, operator in operators.items()
            if pattern.text(end).startswith("Finite")
        ]
        return reduce(lambda left, right: relation(left, "&&", right), limits) if limits else TRUE


def _variant_test(subject: Subject, row: Row) -> tuple[Subject, Node] | None:
    return next((test for test in row.tests if test[0].path == subject.path and test[1].kind == "Variant"), None)


def _binds(pattern: Node) -> bool:
    return "kind: Binding {" in pattern.entry.text


def _constant(text: str, type_: Type) -> Literal:
    bits = re.search(r"0x\w+", text)
    assert bits, text
    value, integer = int(bits[0], 16), (type_ if type_.integer else U8).integer
    assert integer
    return Literal(value - (1 << integer.bits) if value > integer.max else value, type_)
