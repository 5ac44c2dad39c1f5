"""Subscripts and attributes: reading them, and assigning to them and to variables."""

import ast
from collections.abc import Callable
from functools import partial

from aegis.problems.reference.lower.context import Context
from aegis.problems.reference.lower.conversions import call, coerce, integer, present
from aegis.problems.reference.lower.operators import minus
from aegis.problems.reference.tree import (
    Expr,
    Stmt,
    assign,
    binary,
    constant,
    is_place,
    length,
    mentions,
    number,
    own,
    ref,
    root,
    size,
    var,
    writes,
)
from aegis.problems.reference.types import (
    CHAR,
    INT,
    NAT,
    SIZE,
    STR,
    UNKNOWN,
    Layout,
    Pending,
    Refusal,
    Shape,
    Type,
    element,
    is_a,
    is_copy,
    join,
    noun,
    required,
    rust_type,
    weakest,
)

Widen = Callable[[Type], Type]


def item_at(container: Expr, position: Expr) -> Expr:
    """The item at a position that is not negative. That of a dict is its key."""
    op = "entry" if is_a(container.type, "dict") else "index"
    return Expr(op, "0", (container, size(position)), element(container.type))  # type: ignore[arg-type]


def value_at(table: Expr, position: Expr) -> Expr:
    assert isinstance(table.type, Shape)
    return Expr("entry", "1", (table, size(position)), table.type.items[1])


def field(owner: Expr, position: int) -> Expr:
    assert isinstance(owner.type, Shape)
    name = owner.type.layout.fields[position] if owner.type.kind == "object" else str(position)
    return Expr("field", name, (owner,), owner.type.items[position])


def attribute(cx: Context, node: ast.Attribute) -> tuple[Expr, Widen]:
    owner = present(cx.value(node.value))
    if not is_a(owner.type, "object") or node.attr not in owner.type.layout.fields:
        verb = "assigning to" if isinstance(node.ctx, ast.Store) else "reading"
        raise Refusal(f"{verb} {noun(owner.type)}.{node.attr}")
    position = owner.type.layout.fields.index(node.attr)
    return field(owner, position), partial(owner.type.widen, position)


def subscript(cx: Context, node: ast.Subscript) -> Expr:
    container, index = _operands(cx, node)
    if is_a(container.type, "dict"):
        return _lookup(cx, container, index)
    known = constant(index)
    if (
        is_a(container.type, "tuple")
        and known is not None
        and -len(container.type.items) <= known < len(container.type.items)
    ):
        return field(container, known % len(container.type.items))
    return _item(cx, container, index)


def _operands(cx: Context, node: ast.Subscript) -> tuple[Expr, Expr]:
    if isinstance(node.slice, ast.Slice):
        raise Refusal("this form of slice")
    container, index = cx.values(node.value, node.slice)
    container = present(container)
    return coerce(cx, container, STR) if container.type is CHAR else container, index


def _item(cx: Context, container: Expr, index: Expr) -> Expr:
    index = integer(cx, index)
    if index.type is NAT:
        return item_at(container, index)
    container = cx.simple("items", container)
    end = size(length(container))
    if not cx.facts.is_negative(index):
        return item_at(container, call(cx, "wrap", SIZE, index, end))
    back = index.args[0] if index.op == "unary" and index.text == "-" else minus(index)
    return item_at(container, binary("-", end, size(back.typed(NAT)), SIZE))


def _key(cx: Context, table: Expr, key: Expr, *, stored: bool) -> Expr:
    assert isinstance(table.type, Shape)
    return ref(coerce(cx, key, table.type.widen(0, key.type if stored else weakest(key.type))))


def _default(cx: Context, table: Shape) -> Expr:
    made = cx.value(table.layout.missing) if table.layout.missing else number(0)
    return own(coerce(cx, made, table.widen(1, made.type)))


def _lookup(cx: Context, table: Expr, key: Expr) -> Expr:
    shape = table.type
    assert isinstance(shape, Shape)
    if not shape.layout.name:
        table = cx.simple("table", table)
        return value_at(
            table, call(cx, "find_key", SIZE, ref(table), _key(cx, table, key, stored=False), of=tuple(shape.items))
        )
    default = _default(cx, shape)
    # Reading a defaultdict adds the key, which matters only if the program can tell.
    if shape.layout.missing and (shape.layout.observed or not is_copy(default.type)):
        return _entry(cx, table, key)
    key = _key(cx, table, key, stored=False)
    return call(cx, "get_or", shape.items[1], ref(table), key, default, of=tuple(shape.items))


def _entry(cx: Context, table: Expr, key: Expr) -> Expr:
    """The place of a key's value, which is first added if the dict has defaults."""
    shape = table.type
    assert isinstance(shape, Shape)
    if not shape.layout.name:
        return _lookup(cx, table, key)
    table = cx.writable(cx.simple("table", table))
    arguments = _unshared(cx, table, _key(cx, table, key, stored=True), _default(cx, shape))
    return value_at(
        table, cx.bind("slot", call(cx, "entry", SIZE, cx.mutable(table, "grow"), *arguments, of=tuple(shape.items)))
    )


def _unshared(cx: Context, changed: Expr, *arguments: Expr) -> list[Expr]:
    """Evaluates beforehand the arguments that read what a call is about to change."""
    return [detached(cx, argument) if root(changed) in mentions(argument) else argument for argument in arguments]


def detached(cx: Context, argument: Expr) -> Expr:
    if argument.op != "ref":
        return cx.bind("value", argument)
    inner = argument.args[0]
    return ref(cx.bind("value", Expr("clone", "", (inner,), inner.type) if is_place(inner) else inner))


def variable(cx: Context, id_: str) -> tuple[Expr, Widen]:
    def widen(type_: Type) -> Type:
        cx.types[id_] = joined = join(cx.types.get(id_, UNKNOWN), type_)
        return joined

    return var(id_, cx.types.get(id_, UNKNOWN)), widen


def locate(cx: Context, node: ast.expr) -> tuple[Expr, Widen]:
    """A place that is about to be changed, and a way to make room in it for a type."""
    match node:
        case ast.Name(id_):
            return variable(cx, id_)
        case ast.Attribute():
            return attribute(cx, node)
        case ast.Subscript():
            container, index = _operands(cx, node)
            if is_a(container.type, "dict"):
                return cx.writable(_entry(cx, container, index)), partial(container.type.widen, 1)
            if is_a(container.type, "list", "tuple"):
                return cx.writable(_item(cx, container, index)), partial(container.type.widen, 0)
            raise Refusal(f"assigning to an item of {noun(container.type)}")
    raise Refusal(f"assigning to {type(node).__name__}")


def set_place(cx: Context, place: Expr, widen: Widen, value: Expr) -> None:
    if not root(place):
        raise Refusal("assigning inside a value that is temporary or may be None")
    type_ = widen(value.type)
    value = coerce(cx, value, type_)
    numeric = place.op == "var" and type_ in (NAT, INT)
    floor = next((bound for bound in (1, 0) if numeric and cx.facts.at_least(value, bound)), None)
    cx.emit(assign(place := place.typed(type_), own(value)))
    if floor is not None and (floor or type_ is INT):
        cx.facts.order(number(floor), place)
    if numeric and place.text not in mentions(value) and value.op in ("var", "binary", "cast", "number"):
        cx.facts.order(place, value)
        cx.facts.order(value, place)


def store(cx: Context, target: ast.expr, value: Expr) -> None:
    if value.type is UNKNOWN:
        raise Pending
    if isinstance(target, ast.Tuple | ast.List):
        _unpack(cx, target.elts, present(value))
    elif isinstance(target, ast.Subscript) and is_a(required(cx.type_of(target.value)), "dict"):
        parts = [cx.nested(partial(cx.value, part)) for part in (target.value, target.slice)]
        value, table, key = cx.sequence([([], value), *parts])
        update(cx, "put", table, key, value)
    else:
        block, (place, widen) = cx.nested(lambda: locate(cx, target))
        if place.op != "var":
            # Rust, like Python, evaluates the value before the place.
            indices = Expr("tuple", "", place.args[1:], UNKNOWN)
            if block or writes(place):
                value, _ = cx.sequence([([], value), (block, indices)])
        set_place(cx, place, widen, value)


def update(cx: Context, helper: str, table: Expr, key: Expr, value: Expr) -> None:
    """Calls a helper that stores under a key."""
    if not is_a(shape := table.type, "dict"):
        raise Refusal("changing a dict that may be None")
    value = own(coerce(cx, value, shape.widen(1, value.type)))
    arguments = _unshared(cx, table, _key(cx, table, key, stored=True), value)
    cx.emit(Stmt("do", [call(cx, helper, UNKNOWN, cx.mutable(table), *arguments, of=tuple(shape.items))]))


def _unpack(cx: Context, targets: list[ast.expr], value: Expr) -> None:
    if any(isinstance(target, ast.Starred) for target in targets):
        raise Refusal("unpacking with *")
    if value.op == "tuple" and len(value.args) == len(targets):
        store_all(cx, targets, [item.args[0] if item.op == "share" else item for item in value.args])
        return
    if is_a(value.type, "tuple") and len(value.type.items) == len(targets):
        names = [target.id for target in targets if isinstance(target, ast.Name)]
        if len(set(names)) == len(targets) and (is_copy(value.type) or not is_place(value)):
            variables = [
                var(name, variable(cx, name)[1](item)) for name, item in zip(names, value.type.items, strict=True)
            ]
            if [rust_type(v.type) for v in variables] == [rust_type(item) for item in value.type.items]:
                cx.emit(assign(Expr("tuple", "", tuple(variables), value.type), value))
                return
        value = cx.simple("items", value) if is_place(value) else cx.bind("items", value)
        store_all(cx, targets, [field(value, position) for position in range(len(targets))])
    else:
        value = cx.simple("items", value) if is_place(value) else cx.bind("items", value)
        store_all(cx, targets, [item_at(value, number(position)) for position in range(len(targets))])


def store_all(cx: Context, targets: list[ast.expr], values: list[Expr]) -> None:
    """Assigns at once: no value sees an earlier target's change."""
    assigned: set[str | Layout] = set()
    ready = []
    for target, value in zip(targets, values, strict=True):
        name = f"next_{target.id.partition('#')[0].partition('$')[0]}" if isinstance(target, ast.Name) else "value"
        ready.append(
            cx.bind(name, value) if cx.reach(mentions(value)) & assigned or (assigned and writes(value)) else value
        )
        assigned.update([target.id] if isinstance(target, ast.Name) else cx.reach(_roots(target)))
    for target, value in zip(targets, ready, strict=True):
        if value.type is UNKNOWN:
            cx.failures.append(Pending())
        else:
            store(cx, target, value)


def _roots(target: ast.expr) -> list[str]:
    if isinstance(target, ast.Tuple | ast.List):
        return [name for item in target.elts for name in _roots(item)]
    if isinstance(target, ast.Subscript | ast.Attribute):
        return _roots(target.value)
    return [target.id] if isinstance(target, ast.Name) else []
