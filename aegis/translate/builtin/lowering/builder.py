"""Writes statements. Control flow is given as Python functions, which run once, to write their part."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn, TypeAlias

from aegis.translate.builtin import ir
from aegis.translate.builtin.ir import Apply, Effect, Function, Let, Literal, Statement, Term, Var
from aegis.translate.builtin.refusal import Unsupported, too_large
from aegis.translate.builtin.source.crate import Crate
from aegis.translate.builtin.source.types import BOOL, Type

MAX_STATEMENTS = 40_000

Jump: TypeAlias = Callable[[], NoReturn]


class Diverged(Exception):
    """Control does not reach this point, so the rest of its branch is not written."""


class Builder:
    def __init__(self, crate: Crate, method: Callable[[str, str, Sequence[Term], Type], Term]) -> None:
        self.crate = crate
        self.method = method
        """Calls a trait's method, by the names of both, on values of one of the program's types."""
        self.function = Function("")
        self.statements: list[Statement] = []
        self._written = 0

    def emit(self, statement: Statement) -> None:
        self._written += 1
        if self._written > MAX_STATEMENTS:
            raise too_large(f"a program of more than {MAX_STATEMENTS:,} steps, with its closures inlined,")
        self.statements.append(statement)

    def bind(self, term: Term, effect: Effect = "pure", name: str | None = None) -> Var:
        target = Var(term.type, name)
        self.emit(Let((target,), term, effect))
        return target

    def call(self, template: str, type_: Type, *args: Term | Type, effect: Effect = "partial") -> Var:
        return self.bind(Apply(template, args, type_), effect)

    def unpack(self, term: Term, effect: Effect = "pure", names: Sequence[str | None] = ()) -> tuple[Var, ...]:
        """The items of a tuple."""
        targets = tuple(Var(type_, names[i] if names else None) for i, type_ in enumerate(term.type.args))
        self.emit(Let(targets, term, effect))
        return targets

    def variable(self, initial: Term, name: str | None = None) -> Var:
        variable = Var(initial.type, name, mutable=True)
        self.assign(variable, initial)
        return variable

    def assign(self, variable: Var, term: Term) -> None:
        self.emit(Let((variable,), term))

    def fail(self) -> NoReturn:
        self.emit(ir.Fail())
        raise Diverged

    def require(self, condition: Term) -> None:
        self.when(condition, lambda: None, self.fail)

    def scope(self, body: Callable[[], object]) -> tuple[list[Statement], bool]:
        """What `body` writes, kept aside, and whether control reaches its end."""
        outer, self.statements = self.statements, []
        ends = False
        with suppress(Diverged):
            body()
            ends = True
        written, self.statements = self.statements, outer
        return written, ends

    def switch(self, term: Term, arms: Sequence[tuple[int | None, tuple[Var, ...], Callable[[], object]]]) -> None:
        scopes = [self.scope(body) for _, _, body in arms]
        self.emit(ir.Switch(term, [ir.Arm(a[0], a[1], written) for a, (written, _) in zip(arms, scopes, strict=True)]))
        if not any(ends for _, ends in scopes):
            raise Diverged

    def when(self, condition: Term, then: Callable[[], object], otherwise: Callable[[], object] = lambda: None) -> None:
        if isinstance(condition, Literal):
            (then if condition.value else otherwise)()
        else:
            self.switch(condition, [(1, (), then), (0, (), otherwise)])

    def expect(self, term: Term, variant: int, otherwise: Callable[[], object]) -> tuple[Var, ...]:
        """The fields of `term`, where it is that variant. `otherwise` must not come back."""
        variants = self.crate.variants(term.type)
        fields = tuple(map(Var, variants[variant].fields))
        arms: list[tuple[int | None, tuple[Var, ...], Callable[[], object]]] = [(variant, fields, lambda: None)]
        if len(variants) == 2:
            arms.insert(1 - variant, (1 - variant, tuple(map(Var, variants[1 - variant].fields)), otherwise))
        elif len(variants) > 2:
            arms.append((None, (), otherwise))
        self.switch(term, arms)
        return fields

    def block(self, body: Callable[[Jump], object]) -> None:
        """`body` is given a jump to the block's end."""
        label, left = ir.Label(), False

        def leave() -> NoReturn:
            nonlocal left
            left = True
            self.emit(ir.Exit(label))
            raise Diverged

        written, ends = self.scope(lambda: body(leave))
        self.emit(ir.Block(label, written))
        if not (ends or left):
            raise Diverged

    def loop(self, body: Callable[[Jump], object]) -> NoReturn:
        """Repeats until `body` jumps out. It is given a jump to the next round."""
        written, _ = self.scope(lambda: self.block(body))
        self.emit(ir.Block(None, written, repeats=True))
        raise Diverged

    def abstract(self, name: str, parameters: Sequence[Var], body: Callable[[], Term], type_: Type) -> Term:
        """A function value, as a definition of its own that is applied to the variables that it reads."""
        result = Var(type_)
        written, _ = self.scope(lambda: self.assign(result, body()))
        captured: set[Var] = set()
        for statement in ir.walk(written):
            if isinstance(statement, Let) and any(target.age < result.age for target in statement.targets):
                raise Unsupported("a comparison that changes a variable", "compute the keys first")
            if isinstance(statement, Let | ir.Switch):
                captured.update(v for v in ir.variables(statement.term) if v.age < result.age)
        given = sorted(captured.difference(parameters), key=lambda variable: variable.age)
        function = Function(name, parent=self.function, parameters=[*given, *parameters], body=written, result=result)
        shape = Type("function", (*(parameter.type for parameter in parameters), type_))
        return self.bind(ir.Call(function, tuple(given), shape))


def negation(condition: Term) -> Term:
    if isinstance(condition, Literal):
        return Literal(1 - condition.value, BOOL)
    return Apply("¬ {}", (condition,), BOOL)


def relation(left: Term, operator: str, right: Term) -> Term:
    return Apply(f"{{}} {operator} {{}}", (left, right), BOOL)
