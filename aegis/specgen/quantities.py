"""The numbers in a program's output, and the terms over its input that a person might bound them by."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from aegis.core.inputs import EACH, Bounds, Interval
from aegis.core.linked import as_linked
from aegis.core.records import Category, Program
from aegis.core.spec.syntax import RESULT
from aegis.core.types import U8, IntType, OptionType, SeqType, Signature, TupleType, Type

_VARIABLES = ("x", "y", "z")
_MAX_CONSTANT = 2**62


class Subject(NamedTuple):
    """The values that `value` takes inside `loops`, all in the spec language's text."""

    category: Category
    value: str
    loops: str = ""

    def everywhere(self, claim: str) -> str:
        return f"all({claim} {self.loops})" if self.loops else claim


class Bound(NamedTuple):
    text: str
    complexity: int
    """0 for a constant, 1 for one parameter or length, 2 for arithmetic on those, 3 for a fold."""
    is_size: bool = False
    """Whether a length may be compared with it: it does not come from the values of elements."""


def bound_variables(signature: Signature) -> list[str]:
    taken = {parameter.name for parameter in signature.parameters}
    return [name + "_" * (name in taken) for name in _VARIABLES]


def number_list(value: str, type_: Type, signature: Signature) -> str | None:
    """The integers of a sequence, a linked list or a tree."""
    if as_linked(type_, signature):
        return f"values({value})"
    return value if isinstance(type_, SeqType) and isinstance(type_.element, IntType) else None


def subjects(signature: Signature) -> list[Subject]:
    names = bound_variables(signature)

    def inside(value: str, type_: Type, loops: str, depth: int) -> Iterator[Subject]:
        if linked := as_linked(type_, signature):
            value, type_ = f"values({value})", SeqType(linked.payload)
        match type_:
            case IntType():
                yield Subject(Category.BOUNDS, value, loops)
            case SeqType(element) if depth < len(names):
                yield Subject(Category.SHAPE, f"len({value})", loops)
                yield from inside(names[depth], element, f"{loops} for {names[depth]} in {value}", depth + 1)
            case TupleType(items):
                for index, item in enumerate(items):
                    yield from inside(f"{value}[{index}]", item, loops, depth)
            case OptionType(inner) if depth < len(names):
                yield from inside(names[depth], inner, f"{loops} for {names[depth]} in items({value})", depth + 1)

    return list(inside(RESULT, signature.output, "", 0))


def bounds(program: Program) -> list[Bound]:
    signature = program.signature
    known = Bounds(signature, program.precondition)
    sizes: list[str] = []
    found = [Bound("0", 0, True)]
    for parameter in signature.parameters:
        name, type_ = parameter.name, parameter.type
        if isinstance(type_, IntType):
            sizes.append(name)
            found += [Bound(str(end), 0) for end in _stated(known.value(name), type_)]
            continue
        linked = as_linked(type_, signature)
        items = f"values({name})" if linked else name
        element = linked.payload if linked else type_.element if isinstance(type_, SeqType) else None
        if element is None:
            continue
        count, filled, depth = f"len({items})", known.length(name).low > 0, 1
        sizes.append(count)
        if isinstance(element, SeqType) and filled:
            sizes.append(f"len({name}[0])")
            count, element, depth = f"{count} * len({name}[0])", element.element, 2
        if isinstance(element, IntType):
            for end in _stated(known.value(name, *[EACH] * depth), element):
                is_amount = abs(end) > 1 and element != U8
                found += [Bound(str(end), 0), *([Bound(f"{end} * {count}", 2)] if is_amount else [])]
            if depth == 1 and element != U8:
                found += [Bound(f"{fold}({items})", 3) for fold in (("sum", "min", "max") if filled else ("sum",))]
    found += [Bound(size, 1, True) for size in sizes]
    found += [Bound(f"{size} * {size}", 2, True) for size in sizes]
    found += [Bound(f"{a} {operator} {b}", 2, True) for a, b in combinations(sizes, 2) for operator in "+-*"]
    return list(dict.fromkeys(found))


def _stated(interval: Interval, type_: IntType) -> list[int]:
    """The ends of a range that the precondition sets."""
    return [end for end in interval if end not in (type_.min, type_.max) and abs(end) < _MAX_CONSTANT]
