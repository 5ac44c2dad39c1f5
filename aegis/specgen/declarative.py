"""Reads a Python reference as a specification, where it is declarative: no loop in it carries any state.

The reading is a guess, made by rewriting Python's idioms into the spec language. Runs decide whether it is right.
"""

import ast
from collections.abc import Sequence

from aegis.core.spec.parse import parse
from aegis.core.spec.syntax import RESULT, Expr, SpecError
from aegis.specgen.idioms import Bindings, mapped, rewritten, truth

_MAX_LENGTH = 500


class _NotDeclarative(Exception):
    pass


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
            case [ast.Assign([target], value), *rest]:
                return self.block(rest, known | _bound(target, self._inlined(value, known)))
            case [ast.Expr(ast.Call(ast.Attribute(ast.Name(name) as items, "sort"), [], keywords)), *rest]:
                ordered = self._inlined(ast.Call(ast.Name("sorted"), [items], keywords), known)
                return self.block(rest, known | {name: ordered})
            case [ast.Expr(ast.Constant()), *rest]:
                return self.block(rest, known)
            case [ast.If(test, then, otherwise), *rest]:
                branches = [self.block([*branch, *rest], known) for branch in (then, otherwise)]
                return ast.IfExp(truth(self._expr(self._inlined(test, known))), branches[0], branches[1])
            case [ast.For(target, items, [ast.If(test, [ast.Return(ast.expr() as found)], [])], []), *rest]:
                return self._search(ast.comprehension(target, items, [test], 0), found, rest, known)
        raise _NotDeclarative

    def _search(self, loop: ast.comprehension, found: ast.expr, rest: Sequence[ast.stmt], known: Bindings) -> ast.expr:
        """A loop that only returns its first match."""
        matches = self._expr(self._inlined(ast.ListComp(found, [loop]), known))
        tests = ast.GeneratorExp(loop.ifs[0], [ast.comprehension(loop.target, loop.iter, [], 0)])
        is_any = self._expr(self._inlined(ast.Call(ast.Name("any"), [tests], []), known))
        first = found if isinstance(found, ast.Constant) else ast.Subscript(matches, ast.Constant(0))
        return ast.IfExp(is_any, first, self.block(rest, known))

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
