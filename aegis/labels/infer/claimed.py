"""Candidates that one statement suggests: its own terms, over the whole input or over the part that is done."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, product

import msgspec

from aegis.core.spec.syntax import RESULT, Each, Expr, Fold, Lit, Op, Var, conjuncts, free_variables
from aegis.core.types import IntType
from aegis.labels.dialect.syntax import Unsupported
from aegis.labels.infer.facts import Bound, Holds
from aegis.labels.infer.templates import Site, guards
from aegis.labels.model.claims import mentions
from aegis.labels.model.shapes import INTEGER, Enum, Fields, Many, Shape
from aegis.labels.model.slots import ZERO, Linear, Place, Slot, Spec
from aegis.labels.model.units import RESULT as UNIT_RESULT

_DONE = "done'"
"""The variable for a number of iterations."""

_ITEMS = "items'"
_AGGREGATES = {("sum", 1), ("min", 1), ("max", 1), ("count", 2)}
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_MAX_TERMS = 16


def candidates(site: Site, post: Expr, pre: Sequence[Expr], output: Shape) -> Iterator[Bound | Holds]:
    parts = list(dict.fromkeys(_over_inputs(post, set(site.unit.inputs))))
    numbers = [spec for part in filter(_is_aggregate, parts) for spec in _variants(site, part)]
    slots = [Slot(spec.root(site.unit.state), (), INTEGER.min, INTEGER.max, spec) for spec in numbers[:_MAX_TERMS]]
    yield from _bounds(site, [slot for slot in slots if site.samples.can_compute(slot)])
    specs = [spec for part in filter(_is_quantified, parts) for spec in _variants(site, part)]
    specs += [replace(spec, expr=Op("not", (spec.expr,))) for spec in specs]
    for part in conjuncts(post):
        is_plain = isinstance(part, Op) and part.name in _COMPARISONS and isinstance(output, IntType)
        for place in _places(site, output) if RESULT in free_variables(part) and not is_plain else ():
            specs += _variants(site, part, place)
    specs += _memberships(site, post, output)
    if not site.is_end:
        specs += [Spec(part, site.unit.inputs) for part in pre if _is_order(part)]
    for spec in specs:
        with suppress(Unsupported):
            if site.samples.holds(Holds(spec)):
                yield Holds(spec)
            else:
                yield from (Holds(spec, g) for g, _ in guards(site) if site.samples.holds(Holds(spec, g)))


def is_nested(expr: Expr, bound: frozenset[str] = frozenset()) -> bool:
    """Whether it folds anew for each element of something. No candidate here can express the inner fold."""
    is_fold = _is_aggregate(expr) and not (isinstance(expr, Op) and expr.name == "*")
    if is_fold and bound & free_variables(expr):
        return True
    if isinstance(expr, Each | Fold):
        return is_nested(expr.domain, bound) or is_nested(expr.body, bound | {expr.variable})
    return isinstance(expr, Op) and any(is_nested(arg, bound) for arg in expr.args)


def _over_inputs(expr: Expr, inputs: set[str]) -> Iterator[Expr]:
    """The subexpressions that mention inputs and nothing else."""
    if (free := free_variables(expr)) and free <= inputs:
        yield expr
    match expr:
        case Op(_, args):
            for arg in args:
                yield from _over_inputs(arg, inputs)
        case Each(_, variable, domain, body):
            yield from _over_inputs(domain, inputs)
            yield from _over_inputs(body, inputs - {variable})


def _is_aggregate(expr: Expr) -> bool:
    match expr:
        case Fold() | Op("len", (Each(),)):
            return True
        case Op("*", (a, b)):
            return not isinstance(a, Lit) and not isinstance(b, Lit)
    return isinstance(expr, Op) and (expr.name, len(expr.args)) in _AGGREGATES


def _is_quantified(expr: Expr) -> bool:
    return expr.kind in ("all", "any") if isinstance(expr, Each) else isinstance(expr, Op) and expr.name == "in"


def _is_order(expr: Expr) -> bool:
    return isinstance(expr, Op) and expr.name in ("is_sorted", "is_increasing")


def _prefixes(expr: Expr, is_list: bool = False) -> Iterator[Expr]:
    """The expression, over only the first `_DONE` elements of what it goes through."""
    done = Var(_DONE)
    match expr:
        case Op("*", (a, b)):
            yield from dict.fromkeys([Op("*", (done, b)), Op("*", (done, a))])
        case Each("all" | "any", _, Op("range", (*low, _))):
            end = Op("+", (low[0], done)) if low else done
            yield msgspec.structs.replace(expr, domain=Op("range", (*low, end)))
        case Each(domain=domain) | Fold(domain=domain):
            yield from (msgspec.structs.replace(expr, domain=part) for part in _prefixes(domain, is_list=True))
        case Op("sum" | "min" | "max" | "len" | "count" as name, (items, *rest)):
            yield from (Op(name, (part, *rest)) for part in _prefixes(items, is_list=True))
        case Op("==", (first, items)):
            yield from (Op("==", (first, part)) for part in _prefixes(items, is_list))
        case Op("in" as name, (first, items)) | Op("+" as name, (Op("list") as first, items)):
            yield from (Op(name, (first, part)) for part in _prefixes(items, is_list=True))
        case Var() | Op("values" | "range" | "reversed" | "drop" | "take") if is_list and RESULT not in free_variables(
            expr
        ):
            yield Op("take", (expr, done))


def _variants(site: Site, expr: Expr, result: Place | None = None) -> list[Spec]:
    is_list = result is not None and isinstance(site.unit.shape_at(result), Many | Enum)
    places = site.unit.inputs | ({RESULT: result} if result else {})
    clocks = [*site.outer_clocks, *([site.clock] if site.clock and not site.is_end else [])]
    counts = [clock.plus(extra) for clock in clocks if clock.terms for extra in (0, 1)]
    unit = site.unit
    # A recursive function is likely to do to its own list or tree what the entry function does to the input.
    own = [
        Spec(expr, places | {name: Place(root, ())})
        for (name, place), root in product(unit.inputs.items(), () if unit.is_loop else unit.state)
        if name in free_variables(expr)
        and isinstance(unit.shapes[root], Enum | Many)
        and unit.shapes[root] == unit.shape_at(place)
    ]
    return [Spec(expr, places), *own] + [
        Spec(part, places, {_DONE: n}) for part in _prefixes(expr, is_list) for n in counts
    ]


def _memberships(site: Site, post: Expr, output: Shape) -> Iterator[Spec]:
    """What is said of each element of the result, of single numbers; and the other way round."""
    match post:
        case Each("all", variable, Var(name), body) if name == RESULT and isinstance(output, Many):
            expr, wanted = body, output.element
        case _:
            variable, expr, wanted = _ITEMS, Each("all", RESULT, Var(_ITEMS), post), Many(output)
    if mentions(post, "in") and isinstance(wanted.element if isinstance(wanted, Many) else wanted, IntType):
        yield from (Spec(expr, site.unit.inputs | {variable: place}) for place in _places(site, wanted))


def _places(site: Site, wanted: Shape) -> Iterator[Place]:
    """The variables, and the parts of the result, that could stand for the entry function's result."""
    unit = site.unit
    roots = [UNIT_RESULT] if site.is_end else list(unit.definition.parameters)
    pending = [(Place(root, ()), unit.shapes[root]) for root in roots]
    for place, of in pending:
        if of == wanted:
            yield place
        elif isinstance(of, Fields) and "end" not in of.fields:
            pending += [(Place(place.root, (*place.path, name)), inner) for name, inner in of.fields.items()]


def _bounds(site: Site, derived: Sequence[Slot]) -> Iterator[Bound]:
    subjects = [slot for slot in site.subjects if not slot.is_flag and slot not in site.unit.literals]
    changing = [ZERO.plus(slot) for slot in subjects if site.is_new(slot) and not slot.binder]
    sums = [a.plus(b) for a, b in combinations(changing, 2)]
    sums += [a.plus(site.clock, -1) for a in changing if site.clock and not site.is_end]
    sums += [ZERO.plus(slot).plus(start, -1) for slot, start in site.unit.starts.items() if _moved(site, slot, start)]
    if site.is_end and not site.unit.is_loop:
        sums += [a.plus(slot, -1) for a in changing for slot in site.numbers if site.unit.changes(slot)]
    cases = [(None, site)] + [(guard, replace(site, samples=site.samples.where(guard))) for guard, _ in guards(site)]
    for term, sign in product(derived, (1, -1)):
        if not site.is_end and site.samples.holds(natural := Bound(Linear(((term, sign),)))):
            yield natural
        for subject in [*map(ZERO.plus, subjects), *sums]:
            linear = ZERO.plus(subject, sign).plus(term, -sign)
            for guard, case in cases if len(subject.terms) == 1 else cases[:1]:
                most = case.samples.most(linear, 1)
                if most is not None and most <= 1 and (guard is None or len(case.samples.rows) > 1):
                    limits = dict.fromkeys([most, max(most, 0)] if most >= -1 else [0])
                    yield from (Bound(linear.plus(-limit), guard) for limit in limits)
                    if most <= 0:
                        break


def _moved(site: Site, slot: Slot, start: Linear) -> bool:
    return not site.is_end and not slot.binder and bool(start.terms) and slot in site.numbers
