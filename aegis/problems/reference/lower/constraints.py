"""Takes the signs of the entry's arguments from the problem's constraints, so that the Rust need not test them."""

from typing import Any

from aegis.core.drops import Drop
from aegis.core.inputs import EACH, Bounds
from aegis.core.records import Problem
from aegis.problems.constraints.precondition import precondition
from aegis.problems.reference.library.helpers import HELPERS
from aegis.problems.reference.lower.facts import Facts
from aegis.problems.reference.lower.places import item_at
from aegis.problems.reference.passes.names import rust_name
from aegis.problems.reference.tree import base_name, length, number, var
from aegis.problems.reference.types import INT, NAT, STR, Shape, Type, is_a, rust_type
from aegis.rust.signature import read_signature


def apply_constraints(problem: Problem, ids: list[str], types: list[Type]) -> tuple[list[Type], Facts]:
    """Narrower types, and lower bounds. Some tests break the constraints; what they break is not assumed."""
    facts = Facts()
    names = [rust_name(base_name(id_)) for id_ in ids]
    listed = ", ".join(f"{name}: {rust_type(type_)}" for name, type_ in zip(names, types, strict=True))
    stub = f"{HELPERS['Tree'].text}{HELPERS['ListNode'].text} pub fn {problem.entry}({listed}) -> bool {{ true }}"
    if isinstance(signature := read_signature(stub, problem.entry), Drop):
        return types, facts
    bounds = Bounds(signature, precondition(problem, signature)[0])
    rows = [example.args for example in problem.examples if len(example.args) == len(ids)]
    narrowed = []
    for position, (id_, name, type_) in enumerate(zip(ids, names, types, strict=True)):
        values = [row[position] for row in rows]
        narrowed.append(_narrowed(type_, bounds, (name,), values))
        whole = var(id_, narrowed[-1])
        if type_ is INT and (low := _lowest(bounds.value(name).low, values)) > 0:
            facts.order(number(low), whole)
        # The first row stands for all in `len(grid[0])`.
        for place in ((name,), (name, EACH)):
            if not (whole.type is STR or is_a(whole.type, "list")):
                break
            values = [value for value in values if isinstance(value, list | str)]
            facts.order(number(_lowest(bounds.length(*place).low, list(map(len, values)))), length(whole))
            whole, values = item_at(whole, number(0)), [item for value in values for item in value]
    return narrowed, facts


def _lowest(stated: int, values: list[Any]) -> int:
    return min([stated, *(value for value in values if isinstance(value, int))])


def _narrowed(type_: Type, bounds: Bounds, place: tuple[str | int, ...], values: list[Any]) -> Type:
    if type_ is INT:
        return NAT if _lowest(bounds.value(*place).low, values) >= 0 else INT
    if not is_a(type_, "list"):
        return type_
    lists = [value for value in values if isinstance(value, list)]
    width = bounds.length(*place).high
    if type_.items[0] is INT and 0 < width <= 4:
        columns = [
            _narrowed(INT, bounds, (*place, at), [row[at] for row in lists if at < len(row)]) for at in range(width)
        ]
        return Shape("list", [INT if INT in columns else NAT])
    return Shape("list", [_narrowed(type_.items[0], bounds, (*place, EACH), [item for row in lists for item in row])])
