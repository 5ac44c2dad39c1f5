"""Reads and writes places, and merges the values of branches."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NoReturn

from aegis.translate.builtin import ir
from aegis.translate.builtin.ir import NOTHING, Block, Let, Term, Var
from aegis.translate.builtin.lowering.builder import Builder, Jump
from aegis.translate.builtin.lowering.steps import AsSlice, Element, Member, Through, opened
from aegis.translate.builtin.lowering.values import (
    Close,
    Cursor,
    Give,
    Group,
    Maybe,
    Place,
    Reference,
    Roots,
    Step,
    Value,
    group,
    payload,
    some,
    term,
)
from aegis.translate.builtin.refusal import Unsupported
from aegis.translate.builtin.source.types import BOOL, UNIT, Type

_CHECK_WINDOW = 30


def _variable(place: Place) -> Var | Roots | None:
    root = place.root
    return root if isinstance(root, Roots) or (isinstance(root, Var) and root.mutable) else None


def variables(root: Value) -> list[Value]:
    return [variable for item in root.items for variable in variables(item)] if isinstance(root, Roots) else [root]


def _current(b: Builder, root: Var | Roots) -> Term:
    return b.bind(root) if isinstance(root, Var) else ir.pack([_current(b, item) for item in root.items])


def _assign(b: Builder, root: Var | Roots, new: Term) -> None:
    if isinstance(root, Var):
        b.assign(root, new)
    else:
        for item, value in zip(root.items, b.unpack(new), strict=True):
            _assign(b, item, value)


def extend(place: Place, step: Step) -> Place:
    """A part that is known to exist."""
    skips_view = isinstance(step, Element) and place.steps[-1:] == (AsSlice(),)
    return replace(place, steps=(*place.steps[: -1 if skips_view else None], step))


def project(b: Builder, place: Place, step: Step) -> Place:
    """A part, with its bounds checked now."""
    if isinstance(place.root, Group) and isinstance(step, Member):
        return Place(place.root.items[step.index])
    if not _variable(place):
        return Place(step.get(b, term(read(b, place))))
    inner = extend(place, step)
    if isinstance(step, Member | AsSlice):
        return inner
    _drop_check(b, place)
    check = Block(None, b.scope(lambda: read(b, inner))[0])
    b.emit(check)
    return replace(inner, check=(b.statements, check))


def part(b: Builder, value: Value, index: int) -> Value:
    """A field of a tuple or struct."""
    return read(b, project(b, Place(value), Member(0, index)))


def _drop_check(b: Builder, place: Place) -> None:
    """An access repeats the place's check, which is needless if nothing since could have left or diverged."""
    if place.check is None or place.check[0] is not b.statements:
        return
    for statement in reversed(b.statements[-_CHECK_WINDOW:]):
        if statement is place.check[1]:
            place.check[1].body.clear()
            return
        for inner in ir.walk([statement]):
            simple = isinstance(inner, Let) and not isinstance(inner.term, ir.Call)
            if not (simple or (isinstance(inner, Block) and not inner.repeats)):
                return


def read(b: Builder, place: Place) -> Value:
    _drop_check(b, place)
    value = place.root
    if isinstance(value, Cursor):
        reference = Reference(Place(value.root, (Through(b.bind(value.lens)),)))
        return Maybe(b.bind(value.present), reference) if value.present else reference
    if variable := _variable(place):
        value = _current(b, variable)
    for step in place.steps:
        value = step.get(b, term(value))
    return value


def _open_steps(b: Builder, whole: Term, steps: Sequence[Step]) -> tuple[Term, list[Close]]:
    closers = []
    for step in steps:
        whole, close = step.open(b, whole)
        closers.append(close)
    return whole, closers[::-1]


def open_place(b: Builder, place: Place) -> tuple[Term, Callable[[Term], None]]:
    """The value, and a way to replace it. Its variable must not change in between."""
    variable = _variable(place)
    if variable is None:
        raise Unsupported("assigning to a captured copy, a closure, an iterator or this `&mut`", "use an index")
    _drop_check(b, place)
    inner, closers = _open_steps(b, _current(b, variable), place.steps)

    def store(new: Term) -> None:
        for close in closers:
            new = b.bind(close(new))
        _assign(b, variable, new)

    return inner, store


def write(b: Builder, place: Place, value: Value) -> None:
    if isinstance(place.root, Cursor):
        _point(b, place.root, value)
    elif place.steps and isinstance(last := place.steps[-1], Element):
        sequence, store = open_place(b, replace(place, steps=place.steps[:-1]))
        store(last.set(b, sequence, term(value)))
    else:
        open_place(b, place)[1](term(value))


def load(b: Builder, value: Value) -> Term:
    """The value with every `&mut` in it followed."""
    if isinstance(value, Reference):
        return load(b, read(b, value.place))
    if isinstance(value, Group):
        return term(group([load(b, item) for item in value.items]))
    return term(value)


def join(b: Builder, body: Callable[[Give], Value | None]) -> Value:
    """The value that `body` returns, or gives early. None stands for `()`."""
    sites: list[tuple[Block, Value]] = []

    def run(leave: Jump) -> None:
        def give(value: Value) -> NoReturn:
            sites.append((Block(None, []), value))
            b.emit(sites[-1][0])
            leave()

        give(body(give) or NOTHING)

    b.block(run)
    return sites[0][1] if len(sites) == 1 else _merge(b, sites)


def choose(b: Builder, condition: Term, then: Callable[[], Value], otherwise: Callable[[], Value]) -> Value:
    return join(b, lambda give: b.when(condition, lambda: give(then()), lambda: give(otherwise())))


def either(b: Builder, value: Value, present: Callable[[Value], Value], absent: Callable[[], Value]) -> Value:
    """Cases on an `Option` or a `Result`."""
    return join(b, lambda give: present(payload(b, value, lambda: give(absent()))))


def guarded(b: Builder, condition: Term, item: Callable[[], Value], absent: Value) -> Value:
    """An `Option` that is `Some` where the condition holds."""
    return choose(b, condition, lambda: some(item()), lambda: absent)


def _merge(b: Builder, sites: Sequence[tuple[Block, Value]]) -> Value:
    first = sites[0][1]
    if isinstance(first, Group):
        columns = zip(*(value.items for _, value in sites if isinstance(value, Group)), strict=True)
        return Group(tuple(_merge(b, [(s[0], v) for s, v in zip(sites, column, strict=True)]) for column in columns))
    if isinstance(first, Reference | Maybe):
        cursor = new_cursor(b, [value for _, value in sites], None)
        for site, value in sites:
            site.body += b.scope(lambda: _point(b, cursor, value))[0]  # noqa: B023 (it runs at once)
        return read(b, Place(cursor))
    if not isinstance(first, Term):
        raise Unsupported("choosing a closure, iterator or string at run time", "repeat its use in each branch")
    if first.type == UNIT:
        return NOTHING
    result = Var(first.type)
    for site, value in sites:
        site.body.append(Let((result,), term(value)))
    return result


def _target(value: Value) -> Place | None:
    pointer = value.payload if isinstance(value, Maybe) else value
    if pointer is None:
        return None
    if not isinstance(pointer, Reference) or not _variable(pointer.place):
        raise Unsupported("choosing this value at run time", "choose an index or an owned value")
    return pointer.place


def new_cursor(b: Builder, values: Sequence[Value], name: str | None) -> Cursor:
    """A cursor that can hold these values. It is not yet assigned."""
    targets = list(filter(None, map(_target, values)))
    roots = tuple(dict.fromkeys(filter(None, map(_variable, targets))))
    if not roots:
        raise Unsupported("an `Option<&mut _>` that starts as `None`", "keep an index, or use recursion")
    place, root = targets[0], roots[0] if len(roots) == 1 else Roots(roots)
    if len(set(variables(root))) < len(variables(root)):
        raise Unsupported("this choice among `&mut`s", "branch around its use")
    parts: list[Type] = []
    b.scope(lambda: parts.append(term(read(b, replace(place, check=None))).type))
    lens = Var(Type("function", (root.type, opened(parts[0], root.type))), name, mutable=True)
    return Cursor(root, lens, Var(BOOL, "present", mutable=True) if isinstance(values[0], Maybe) else None)


def _point(b: Builder, cursor: Cursor, value: Value) -> None:
    place, whole = _target(value), Var(cursor.root.type, "root")
    if place and place.root != cursor.root:
        if not isinstance(cursor.root, Roots) or place.root not in cursor.root.items:
            raise Unsupported("moving a `&mut` to another variable", "branch around its use, or swap the values")
        place = Place(cursor.root, (Member(0, cursor.root.items.index(place.root)), *place.steps))

    def lens() -> Term:
        inner, closers = _open_steps(b, whole, place.steps) if place else b.fail()
        new: Term
        new = parameter = Var(inner.type)
        for close in closers:
            new = close(new)
        return ir.pack([inner, ir.Lambda((parameter,), (new,), Type("back", (inner.type, whole.type)))])

    b.assign(cursor.lens, b.abstract("path", [whole], lens, cursor.lens.type.args[1]))
    if cursor.present and isinstance(value, Maybe):
        b.assign(cursor.present, value.present)
