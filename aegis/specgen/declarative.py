"""Reads a Python reference as a specification, where it is declarative: no loop in it carries any state.

The reading is a guess, made by rewriting Python's idioms into the spec language. Runs decide whether it is right.
"""

import ast
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from aegis.core.spec.parse import parse
from aegis.core.spec.syntax import RESULT, Expr, SpecError
from aegis.specgen.idioms import Bindings, mapped, rewritten, truth

_MAX_LENGTH = 500
_UNKNOWN = ast.Constant(None)
"""A value that depends on a loop's state. The spec language rejects it, should it reach the result."""


class _NotDeclarative(Exception):
    pass


class _Effect(NamedTuple):
    """What a loop does with `value`, for each binding of `loops`."""

    kind: str
    name: str
    value: ast.expr
    loops: list[ast.comprehension]


def read_reference(reference: str, entry: str, parameters: Sequence[str], returns_bool: bool) -> Expr | None:
    """`result == …`, over the Rust's names for the parameters. It may be ill typed."""
    try:
        functions = [node for node in ast.walk(ast.parse(reference)) if isinstance(node, ast.FunctionDef)]
        function = next(f for f in functions if f.name.replace("_", "").lower() == entry.replace("_", "").lower())
        names = [argument.arg for argument in function.args.args if argument.arg != "self"]
        reader = _Reader(parameters)
        value = reader.block(function.body, {a: ast.Name(b) for a, b in zip(names, parameters, strict=True)})
        text = ast.unparse(truth(value) if returns_bool else value)
        return parse(f"{RESULT} == ({text})") if len(text) <= _MAX_LENGTH else None
    except (_NotDeclarative, SpecError, SyntaxError, ValueError, StopIteration, RecursionError):
        return None


class _Reader:
    def __init__(self, taken: Sequence[str]) -> None:
        self._taken = {*taken, RESULT}

    def block(self, statements: Sequence[ast.stmt], known: Bindings) -> ast.expr:
        """The value that the statements return."""
        match statements:
            case [ast.Return(ast.expr() as value), *_]:
                return self._expr(self._inlined(value, known))
            case [ast.Assign(targets, value), *rest]:
                value = self._inlined(value, known)
                return self.block(rest, known | {n: v for target in targets for n, v in _bound(target, value).items()})
            case [ast.AugAssign(ast.Name() as target, operator, value), *rest]:
                return self.block([ast.Assign([target], ast.BinOp(target, operator, value)), *rest], known)
            case [ast.Expr(ast.Call(ast.Attribute(ast.Name(name) as items, "sort"), [], keywords)), *rest]:
                ordered = self._inlined(ast.Call(ast.Name("sorted"), [items], keywords), known)
                return self.block(rest, known | {name: ordered})
            case [ast.Expr(ast.Constant()), *rest]:
                return self.block(rest, known)
            case [ast.If(test, then, otherwise), *rest]:
                branches = [self.block([*branch, *rest], known) for branch in (then, otherwise)]
                return ast.IfExp(truth(self._expr(self._inlined(test, known))), branches[0], branches[1])
            case [ast.For() as loop, *rest]:
                return self._after(loop, rest, known)
        raise _NotDeclarative

    def _after(self, loop: ast.For, rest: Sequence[ast.stmt], known: Bindings) -> ast.expr:
        """A loop that only searches, or only adds to totals that it never reads, is a comprehension."""
        changed = {n.id for n in ast.walk(loop) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        changed |= {ast.unparse(n.value) for n in ast.walk(loop) if isinstance(n, ast.Attribute) and n.attr == "append"}
        after = known | dict.fromkeys(changed, _UNKNOWN)
        effects = list(self._effects([loop], [], after))
        totals = {effect.name: known.get(effect.name, _UNKNOWN) for effect in effects}
        for kind, name, value, loops in effects:
            items = ast.ListComp(value, loops)
            if kind in ("return", "append") and sum(kind == "return" or e.name == name for e in effects) > 1:
                raise _NotDeclarative  # The order of its effects would matter.
            if kind == "return":
                last = ast.comprehension(loops[-1].target, loops[-1].iter, loops[-1].ifs[:-1], 0)
                tests = ast.GeneratorExp(loops[-1].ifs[-1] if loops[-1].ifs else _UNKNOWN, [*loops[:-1], last])
                first = value if isinstance(value, ast.Constant) else ast.Subscript(items, ast.Constant(0))
                return ast.IfExp(self._expr(_call("any", tests)), self._expr(first), self.block(rest, after))
            totals[name] = _combined(kind, totals[name], items)
        return self.block(rest, after | totals)

    def _effects(self, body: Sequence[ast.stmt], loops: list[ast.comprehension], known: Bindings) -> Iterator[_Effect]:
        for statement in body:
            match statement:
                case ast.For(target, items, inner, []):
                    new, item = self._loop(target, self._inlined(items, known))
                    yield from self._effects(inner, [*loops, new], known | _bound(target, item))
                case ast.If(test, [ast.Continue()], []):
                    loops = _guarded(loops, ast.UnaryOp(ast.Not(), self._inlined(test, known)))
                case ast.If(test, then, otherwise):
                    test = self._inlined(test, known)
                    yield from self._effects(then, _guarded(loops, test), known)
                    yield from self._effects(otherwise, _guarded(loops, ast.UnaryOp(ast.Not(), test)), known)
                case ast.Return(ast.expr() as value):
                    yield _Effect("return", "", self._inlined(value, known), loops)
                case ast.AugAssign(ast.Name(name), ast.Add(), value):
                    yield _Effect("sum", name, self._inlined(value, known), loops)
                case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"), [value], [])):
                    yield _Effect("append", name, self._inlined(value, known), loops)
                case ast.Assign(
                    [ast.Name(name)], ast.Call(ast.Name("max" | "min" as kind), [ast.Name(old), value], [])
                ) if old == name:
                    yield _Effect(kind, name, self._inlined(value, known), loops)
                case ast.Assign([target], value):
                    known = known | _bound(target, self._inlined(value, known))
                case _:
                    raise _NotDeclarative

    def _fresh(self, name: str) -> ast.Name:
        name = next(n for n in (name, *"ijkpqabcdeuvw", *(f"k{i}" for i in range(99))) if n not in self._taken)
        self._taken.add(name)
        return ast.Name(name)

    def _inlined(self, node: ast.expr, known: Bindings) -> ast.expr:
        """`node` with known names replaced. Each loop gets one variable, of a new name, so nothing is captured."""
        if isinstance(node, ast.Name):
            return known.get(node.id, node)
        if isinstance(node, ast.ListComp | ast.GeneratorExp | ast.SetComp):
            loops = []
            for loop in node.generators:
                new, item = self._loop(loop.target, self._inlined(loop.iter, known))
                known = known | _bound(loop.target, item)
                new.ifs += [self._inlined(test, known) for test in loop.ifs]
                loops.append(new)
            made = ast.GeneratorExp(self._inlined(node.elt, known), loops)
            return ast.Call(ast.Name("set"), [made], []) if isinstance(node, ast.SetComp) else made
        if len(list(ast.walk(node := mapped(node, lambda child: self._inlined(child, known))))) > 4 * _MAX_LENGTH:
            raise _NotDeclarative
        return node

    def _loop(self, target: ast.expr, items: ast.expr) -> tuple[ast.comprehension, ast.expr]:
        """A loop over `items`, and the item in terms of its variable. A loop over pairs becomes one over indices."""
        match self._expr(items):
            case ast.ListComp(ast.Tuple() as item, [ast.comprehension(variable, domain, tests)]):
                return ast.comprehension(variable, domain, list(tests), 0), item
        variable = self._fresh(target.id if isinstance(target, ast.Name) and target.id != "_" else "item")
        return ast.comprehension(variable, items, [], 0), variable

    def _expr(self, node: ast.expr) -> ast.expr:
        return rewritten(node, self._fresh)


def _bound(target: ast.expr, value: ast.expr) -> Bindings:
    if isinstance(target, ast.Name):
        return {target.id: value}
    if not isinstance(target, ast.Tuple):
        raise _NotDeclarative
    items = [ast.Subscript(value, ast.Constant(at)) for at in range(len(target.elts))]
    parts = zip(target.elts, value.elts if isinstance(value, ast.Tuple) else items, strict=True)
    return {name: part for inner, item in parts for name, part in _bound(inner, item).items()}


def _call(name: str, argument: ast.expr) -> ast.expr:
    return ast.Call(ast.Name(name), [argument], [])


def _guarded(loops: list[ast.comprehension], test: ast.expr) -> list[ast.comprehension]:
    last = loops[-1]
    return [*loops[:-1], ast.comprehension(last.target, last.iter, [*last.ifs, test], 0)]


def _combined(kind: str, start: ast.expr, items: ast.expr) -> ast.expr:
    is_neutral = ast.unparse(start) in {"sum": ("0",), "append": ("[]",)}.get(kind, ("inf", "-inf"))
    if kind in ("max", "min"):
        return _call(kind, items if is_neutral else ast.BinOp(ast.List([start]), ast.Add(), items))
    total = _call(kind, items) if kind == "sum" else items
    return total if is_neutral else ast.BinOp(start, ast.Add(), total)
