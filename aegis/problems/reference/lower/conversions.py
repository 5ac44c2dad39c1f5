"""Changes a value's Rust form to that of a wider type, and takes its truth."""

from aegis.problems.reference.lower.context import Context
from aegis.problems.reference.tree import (
    FALSE,
    TRUE,
    Expr,
    Stmt,
    binary,
    cast,
    constant,
    is_place,
    length,
    method,
    negation,
    number,
    own,
    ref,
    shallow,
)
from aegis.problems.reference.types import (
    BOOL,
    CHAR,
    EXTENDED,
    INT,
    LINKED,
    NAT,
    NODES,
    NONE,
    NUMBERS,
    STR,
    TREE,
    UNKNOWN,
    Maybe,
    Pending,
    Refusal,
    Type,
    is_a,
    is_copy,
    noun,
    rust_type,
)

EMPTY_NODES = {TREE: ("Tree::Leaf", "is_leaf"), LINKED: ("ListNode::Nil", "is_nil")}


def character(letter: str) -> Expr:
    return Expr("literal", letter, (), CHAR)


def text(letters: str) -> Expr:
    return Expr("bytes", letters, (), STR)


def call(cx: Context, helper: str, type_: Type, *args: Expr, of: tuple[Type, ...] = ()) -> Expr:
    """Calls a Rust helper whose arguments are ready. `of` has its type arguments."""
    return Expr("call", cx.helpers.use(helper, of), args, type_)


def present(expr: Expr) -> Expr:
    """Using None as a value is an error in Python, and a panic here."""
    if not isinstance(expr.type, Maybe):
        return expr
    if is_place(expr) and not is_copy(expr.type):
        expr = shallow(Expr("clone", "", (expr,), expr.type), expr.type)
    assert isinstance(expr.type, Maybe)
    return method("unwrap", expr.type.inner, expr)


def coerce(cx: Context, expr: Expr, type_: Type) -> Expr:
    given = expr.type
    if given is UNKNOWN or type_ is UNKNOWN or given == type_:
        return expr
    if given is NONE and (isinstance(type_, Maybe) or type_ in NODES):
        discard(cx, expr)
        return Expr("literal", "None" if isinstance(type_, Maybe) else EMPTY_NODES[type_][0], (), type_)
    if isinstance(type_, Maybe) and not isinstance(given, Maybe):
        return Expr("call", "Some", (own(coerce(cx, expr, type_.inner)),), type_)
    if isinstance(given, Maybe) and not isinstance(type_, Maybe):
        return coerce(cx, present(expr), type_)
    if given is BOOL and type_ in NUMBERS:
        return number(int(expr == TRUE)) if expr in (TRUE, FALSE) else cast(expr, NAT)
    if given is CHAR and type_ is STR:
        return text(expr.text) if expr.op == "literal" else Expr("vec", "", (expr,), STR)
    if given is STR and type_ is CHAR:
        return call(cx, "only_character", CHAR, ref(expr))
    if rust_type(given) != rust_type(type_):
        raise Refusal(f"{noun(given)} used as {noun(type_)}")
    return expr


def integer(cx: Context, expr: Expr) -> Expr:
    """A number that may be infinite."""
    return coerce(cx, expr, NAT)


def finite(cx: Context, expr: Expr) -> Expr:
    expr = integer(cx, expr)
    return call(cx, "finite", INT, expr) if expr.type is EXTENDED else expr


def discard(cx: Context, expr: Expr) -> None:
    if expr.op == "tuple":
        for item in expr.args:
            discard(cx, item)
    elif expr.op in ("call", "method", "if", "binary", "shallow"):
        cx.emit(Stmt("do", [expr]))


def count(expr: Expr) -> Expr:
    """The `len` of a value."""
    expr = present(expr)
    if expr.type is CHAR:
        return number(1)
    if is_a(expr.type, "tuple"):
        return number(len(expr.type.items))
    if is_a(expr.type, "list", "set", "dict"):
        expr.type.layout.observed = True
    elif expr.type is not STR:
        raise Pending if expr.type is UNKNOWN else Refusal(f"the length of {noun(expr.type)}")
    return length(expr)


def is_none(cx: Context, expr: Expr) -> Expr:
    if expr.type in NODES:
        return call(cx, EMPTY_NODES[expr.type][1], BOOL, ref(expr))
    if isinstance(expr.type, Maybe):
        return method("is_none", BOOL, expr)
    discard(cx, expr)
    return TRUE if expr.type is NONE else FALSE


def truth(cx: Context, expr: Expr) -> Expr:
    if expr.type is BOOL:
        return expr
    if expr.type in NUMBERS:
        known = constant(expr)
        return binary("!=", expr, number(0)) if known is None else TRUE if known else FALSE
    if isinstance(expr.type, Maybe):
        expr = cx.simple("value", expr)
        inner = truth(cx, present(expr))
        return method("is_some", BOOL, expr) if inner == TRUE else binary("&&", method("is_some", BOOL, expr), inner)
    if expr.type in (*NODES, NONE) or is_a(expr.type, "object"):
        return negation(is_none(cx, expr))
    size = count(expr)
    return truth(cx, size) if size.op == "number" else binary("!=", size, number(0))
