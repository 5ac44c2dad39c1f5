"""The spec language's operators: one row each, with its typing, its Python and its Lean.

A name may have several rows; the first whose argument sorts fit is printed. All rows of one name and arity share
their Python, which calls `runtime`. The sorts are:

    P  a truth value      N  a number: all of a row's are `Nat`, or all `Int`     Z  an `Int`    n  a `Nat`
    e  any value          L  a list of `e`       LL  a list of `L`       M  a list of `N`       Ln  a list of `n`
    o  an option of `e`   T  a linked list or tree, whose integers are `e`
"""

from typing import NamedTuple

# Lean's precedences.
ATOM, CALL, POWER, PRODUCT, SUM, RELATION, AND, OR, IMPLIES, IFF, BINDER = (
    1024, 1022, 75, 70, 65, 50, 35, 30, 25, 20, 0,
)  # fmt: skip


class Operator(NamedTuple):
    name: str
    arguments: str
    result: str
    python: str
    lean: str
    """`{0:65}` is the first argument, in parentheses if it binds less tightly than 65; `{0}` is an atom."""
    precedence: int = ATOM
    definition: str | None = None
    """The template in `definitions/` that the task file needs; `{name}` in `lean` is what it defines."""


def _relation(name: str, sort: str, symbol: str) -> Operator:
    return Operator(name, f"{sort} {sort}", "P", f"{{0}} {name} {{1}}", f"{{0:51}} {symbol} {{1:51}}", RELATION)


def _bits(name: str, symbol: str, precedence: int) -> Operator:
    python = f"natural({{0}}) {name} natural({{1}})"
    return Operator(name, "n n", "n", python, f"{{0:75}} {symbol} {{1:75}}", precedence)


OPERATORS = (
    Operator("not", "P", "P", "not {0}", "¬{0}", 40),
    Operator("and", "P P", "P", "{0} and {1}", "{0:36} ∧ {1:35}", AND),
    Operator("or", "P P", "P", "{0} or {1}", "{0:36} ∨ {1:30}", OR),
    Operator("implies", "P P", "P", "not {0} or {1}", "{0:26} → {1:25}", IMPLIES),
    Operator("if", "P P P", "P", "{1} if {0} else {2}", "if {0:1} then {1:1} else {2:0}", BINDER),
    Operator("if", "P e e", "e", "{1} if {0} else {2}", "if {0:1} then {1:1} else {2:0}", BINDER),
    Operator("==", "P P", "P", "{0} == {1}", "{0:26} ↔ {1:26}", IFF),
    _relation("==", "e", "="),
    _relation("!=", "e", "≠"),
    _relation("<", "N", "<"),
    _relation("<=", "N", "≤"),
    _relation(">", "N", ">"),
    _relation(">=", "N", "≥"),
    Operator("+", "N N", "N", "{0} + {1}", "{0:65} + {1:66}", SUM),
    Operator("+", "L L", "L", "{0} + {1}", "{0:65} ++ {1:66}", SUM),
    Operator("-", "Z Z", "Z", "{0} - {1}", "{0:65} - {1:66}", SUM),
    Operator("neg", "Z", "Z", "-{0}", "-{0}", POWER),
    Operator("*", "N N", "N", "{0} * {1}", "{0:70} * {1:71}", PRODUCT),
    Operator("//", "N N", "N", "div({0}, {1})", "{0:70} / {1:71}", PRODUCT),
    Operator("%", "N N", "N", "mod({0}, {1})", "{0:70} % {1:71}", PRODUCT),
    Operator("**", "N n", "N", "power({0}, {1})", "{0} ^ {1}", POWER),
    _bits("&", "&&&", 60),
    _bits("^", "^^^", 58),
    _bits("|", "|||", 55),
    Operator("abs", "Z", "n", "abs({0})", "{0}.natAbs"),
    Operator("min", "N N", "N", "min({0}, {1})", "min {0} {1}", CALL),
    Operator("max", "N N", "N", "max({0}, {1})", "max {0} {1}", CALL),
    Operator("gcd", "Z Z", "n", "gcd({0}, {1})", "Int.gcd {0} {1}", CALL),
    Operator("len", "L", "n", "len({0})", "{0}.length"),
    Operator("index", "L n", "e", "at({0}, {1})", "{0}[{1:0}]!"),
    Operator("take", "L n", "L", "{0}[: natural({1})]", "{0}.take {1}", CALL),
    Operator("drop", "L n", "L", "{0}[natural({1}) :]", "{0}.drop {1}", CALL),
    Operator("reversed", "L", "L", "{0}[::-1]", "{0}.reverse"),
    Operator("flatten", "LL", "L", "tuple(chain.from_iterable({0}))", "{0}.flatten"),
    Operator("unique", "L", "L", "tuple(dict.fromkeys({0}))", "{0}.eraseDups"),
    Operator("in", "e L", "P", "{0} in {1}", "{0:51} ∈ {1:51}", RELATION),
    Operator("count", "L e", "n", "{0}.count({1})", "{0}.count {1}", CALL),
    Operator("sum", "M", "N", "sum({0})", "{0}.sum"),
    Operator("product", "M", "N", "prod({0})", "{0}.prod"),
    Operator("sorted", "M", "M", "tuple(sorted({0}))", "{name} {0}", CALL, "sorted"),
    Operator("subsequences", "L", "LL", "spend(subsequences({0}))", "{name} {0}", CALL, "subsequences"),
    Operator("min", "M", "N", "min(non_empty({0}))", "{0}.min?.getD 0", CALL),
    Operator("max", "M", "N", "max(non_empty({0}))", "{0}.max?.getD 0", CALL),
    Operator("is_sorted", "M", "P", "is_sorted({0})", "{0}.Pairwise (· ≤ ·)", CALL),
    Operator("is_increasing", "M", "P", "is_increasing({0})", "{0}.Pairwise (· < ·)", CALL),
    Operator("distinct", "L", "P", "len(set({0})) == len({0})", "{0}.Nodup"),
    Operator("is_permutation", "L L", "P", "Counter({0}) == Counter({1})", "{0}.Perm {1}", CALL),
    Operator("is_subsequence", "L L", "P", "is_subsequence({0}, {1})", "{0}.Sublist {1}", CALL),
    Operator("range", "n", "Ln", "tuple(spend(range({0})))", "List.range {0}", CALL),
    Operator("is_some", "o", "P", "{0}.tag == 1", "{0}.isSome = true", RELATION),
    Operator("items", "o", "L", "{0}.fields", "{0}.toList"),
    Operator("unwrap", "o", "e", "at({0}.fields, 0)", "{0}.get!"),
    Operator("values", "T", "L", "preorder({0})", "{name} {0}", CALL, "values"),
    Operator("inorder", "T", "L", "inorder({0})", "{name} {0}", CALL, "inorder"),
    Operator("height", "T", "n", "height({0})", "{name} {0}", CALL, "height"),
    Operator("subtrees", "T", "LL", "subtrees({0})", "{name} {0}", CALL, "subtrees"),
    Operator("paths", "T", "LL", "paths({0})", "{name} {0}", CALL, "paths"),
)


def rows(name: str, arity: int) -> list[Operator]:
    return [row for row in OPERATORS if row.name == name and len(row.arguments.split()) == arity]
