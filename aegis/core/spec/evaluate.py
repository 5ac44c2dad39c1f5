"""Runs spec expressions on values, by compiling them to Python functions."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import reduce
from itertools import chain
from math import gcd, prod

from aegis.core.linked import preorder
from aegis.core.spec import runtime
from aegis.core.spec.operators import rows
from aegis.core.spec.syntax import Each, Expr, Fold, Lit, Op, SpecError, Var
from aegis.core.values import Value

BUDGET = 200_000
"""How many elements one evaluation may loop over."""


def evaluator(expr: Expr, variables: Sequence[str], budget: int = BUDGET) -> Callable[..., Value]:
    """A function of `variables` that gives what the printed Lean gives, or None where that is not known.

    It is not known past `budget`, or where Lean would use a filler: an index out of range, a division by zero,
    the maximum of nothing. The expression must be well typed, which `to_lean` checks.
    """
    left = 0

    def spend(items: Sequence[Value]) -> Sequence[Value]:
        nonlocal left
        left -= len(items[: budget + 1])
        if left < 0:
            raise runtime.Undefined
        return items

    # No text of the expression reaches `eval`: variables are renamed, and all else comes from the table.
    names = {name: f"v{number}" for number, name in enumerate(variables)}
    source = f"lambda {', '.join(names.values())}: {_python(expr, names, len(names))}"
    function = eval(source, {**_GLOBALS, "spend": spend})

    def evaluate(*values: Value) -> Value:
        nonlocal left
        left = budget
        try:
            return function(*values)
        except (runtime.Undefined, RecursionError):
            return None

    return evaluate


_GLOBALS = {**vars(runtime), **{f.__name__: f for f in (Counter, chain, gcd, preorder, prod, reduce)}}

_EACH = {
    "all": "all({body} for {variable} in spend({domain}))",
    "any": "any({body} for {variable} in spend({domain}))",
    "map": "tuple([{body} for {variable} in spend({domain})])",
    "filter": "tuple([{variable} for {variable} in spend({domain}) if {body}])",
}


def _python(expr: Expr, names: Mapping[str, str], depth: int) -> str:
    match expr:
        case Lit(value):
            return f"({value!r})"
        case Var(name):
            if name not in names:
                raise SpecError(f"unknown variable `{name}`")
            return names[name]
        case Op(name, args):
            parts = [_python(arg, names, depth) for arg in args]
            if name in ("list", "tuple"):
                return f"({''.join(f'{part}, ' for part in parts)})"
            if name == "range" and len(args) == 2:
                return f"tuple(spend(range({parts[0]}, {parts[1]})))"
            return f"({rows(name, len(args))[0].python.format(*parts)})"
        case Each(kind, variable, domain, body):
            inner = _python(body, {**names, variable: f"v{depth}"}, depth + 1)
            return _EACH[kind].format(body=inner, variable=f"v{depth}", domain=_python(domain, names, depth))
        case Fold(accumulator, variable, initial, domain, body):
            inner = _python(body, {**names, accumulator: f"v{depth}", variable: f"v{depth + 1}"}, depth + 2)
            items, start = _python(domain, names, depth), _python(initial, names, depth)
            return f"reduce(lambda v{depth}, v{depth + 1}: modest({inner}), spend({items}), {start})"
