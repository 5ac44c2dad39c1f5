"""Lowers the functions that an entry reaches, one copy for each choice of generic arguments."""

import re
from collections import ChainMap
from collections.abc import Sequence
from dataclasses import replace

from aegis.translate.builtin import ir
from aegis.translate.builtin.ir import NOTHING, Function, Let, Literal, Term, Var
from aegis.translate.builtin.lowering import data, places
from aegis.translate.builtin.lowering.builder import Builder
from aegis.translate.builtin.lowering.expressions import Lowering
from aegis.translate.builtin.lowering.values import Place, Reference, Value, term
from aegis.translate.builtin.refusal import Unsupported, too_large
from aegis.translate.builtin.source.crate import Crate
from aegis.translate.builtin.source.thir import Body
from aegis.translate.builtin.source.types import CRATE, UNIT, Type, tuple_type
from aegis.translate.builtin.std import table
from aegis.translate.builtin.std.call import Call

MAX_FUNCTIONS = 1000

_BY_TYPE = ("Clone", "PartialEq", "PartialOrd", "Ord")
"""The table follows these through references and containers, down to the program's own implementations."""


class Program:
    def __init__(self, crate: Crate) -> None:
        self.crate = crate
        self.builder = Builder(crate, self._method)
        self._functions: dict[tuple[str, tuple[Type, ...]], Function] = {}
        self._constants: dict[str, Term] = {}
        self._pending: list[tuple[Function, Body]] = []
        self._inlining: list[str] = []

    def entry(self, name: str) -> Function:
        body = self.crate.body(CRATE + name)
        try:
            for type_ in (*(parameter.type for parameter in body.parameters), body.returns):
                if any(part.name.startswith("#") for part in type_.parts()):
                    raise Unsupported("a generic entry function", "use concrete types")
            for type_ in (*(_pointee(parameter.type) for parameter in body.parameters), body.returns):
                self.crate.erase(type_)
        except Unsupported as refusal:
            refusal.line = refusal.line or body.value.position[0]
            raise
        function = self._function(body)
        while self._pending:
            self._define(*self._pending.pop(0))
        return function

    def _function(self, body: Body) -> Function:
        key = (body.path, body.generics)
        if key not in self._functions:
            if len(self._functions) == MAX_FUNCTIONS:
                raise too_large(f"a program of more than {MAX_FUNCTIONS:,} functions")
            *parents, name = body.path.split("::")
            function = Function(name.partition("#")[0], line=body.value.position[0])
            if parents[-1].startswith("{impl"):
                impl = self.crate.impl_of(body.path)
                own = body.parameters[0].type.inner if body.parameters and not impl else body.returns
                function.owner = impl[0] if impl else own.name.rpartition("::")[2]
            self._functions[key] = function
            self._pending.append((function, body))
        return self._functions[key]

    def _define(self, function: Function, body: Body) -> None:
        b = self.builder
        arguments: list[Value] = []
        for parameter in body.parameters:
            pattern = parameter.get("pat")
            name = pattern.name if pattern and pattern.kind == "Binding" else None
            variable = Var(self.crate.erase(_pointee(parameter.type)), name, mutable=parameter.type.name == "&mut")
            function.parameters.append(variable)
            arguments.append(Reference(Place(variable)) if variable.mutable else variable)
        result, outer = Var(self.crate.erase(body.returns)), b.function
        b.function = function
        function.body, _ = b.scope(lambda: b.assign(result, term(Lowering(self, body, ChainMap()).run(arguments))))
        b.function = outer
        function.result = ir.pack([result] * (result.type != UNIT) + [v for v in function.parameters if v.mutable])

    def constant(self, path: str) -> Term:
        if path not in self._constants:
            if path not in self.crate.dumps or path in self._inlining:
                raise Unsupported("this constant", "use a plain `const`")
            body = self.crate.body(path)
            function = Function(re.sub(r"[{}]|#.*", "", path.rpartition("::")[2]), line=body.value.position[0])
            self._inlining.append(path)
            self._define(function, body)
            self._inlining.pop()
            statements = list(ir.walk(function.body))
            lets = [statement for statement in statements if isinstance(statement, Let)]
            straight = not any(isinstance(s, ir.Switch | ir.Fail) or getattr(s, "repeats", False) for s in statements)
            function.is_constant = straight and all(let.effect == "pure" for let in lets)
            value = lets[-1].term if function.is_constant else None
            is_number = isinstance(value, Literal) and value.type.integer
            call = ir.Call(function, (), function.result.type)
            self._constants[path] = (
                replace(value, constant=function) if is_number and isinstance(value, Literal) else call
            )
        found = self._constants[path]
        return (
            found
            if not isinstance(found, ir.Call) or found.function.is_constant
            else self.builder.bind(found, "partial")
        )

    def call(self, function: Type, arguments: Sequence[Value], signature: Type | None) -> Value:
        """`signature` lists the types of the arguments, then of the result. It is unknown for a function value."""
        path, generics = function.inner.name, function.args[1:]
        *parents, name = path.split("::")
        if name.startswith("{constructor"):
            return data.construct(self.builder, path, generics, arguments)
        is_own, trait = path.startswith(CRATE), parents[-1]
        if (trait in self.crate.traits) if is_own else (trait[0].isupper() and trait not in _BY_TYPE):
            if signature is None and (is_own or any(part.is_own for part in function.parts())):
                raise Unsupported(f"passing `{trait}::{name}` as a value", "use a closure")
            if signature and (body := self.crate.implementation(trait, name, signature.args[:-1], signature.args[-1])):
                if body.generics and path in self.crate.dumps:
                    raise Unsupported("a generic `impl` that overrides a default method", "remove the default")
                return self._apply(body, arguments)
        if is_own:
            if path not in self.crate.dumps:
                raise Unsupported(f"this call of `{name}`", "call it on a concrete type")
            return self._apply(self.crate.body(path, generics), arguments)
        if name == "discriminant_value" and signature:
            return data.discriminant(self, term(arguments[0]), signature.args[-1])
        owner = next(parent for parent in reversed(parents) if not re.match(r"\{", parent))
        return table.apply(Call(self.builder, owner, name, arguments, generics, signature))

    def _method(self, trait: str, name: str, arguments: Sequence[Term], returns: Type) -> Term:
        body = self.crate.implementation(trait, name, [Type("&", (value.type,)) for value in arguments], returns)
        if body is None:
            raise Unsupported(f"this implementation of `{trait}`", "derive it")
        return term(self._apply(body, arguments))

    def _apply(self, body: Body, arguments: Sequence[Value]) -> Value:
        types = [parameter.type for parameter in body.parameters]
        if not all(map(self.crate.is_plain, [*map(_pointee, types), body.returns])):
            return self._inline(body, arguments)
        b, returns = self.builder, self.crate.erase(body.returns)
        borrowed = [
            v for given in arguments if isinstance(given, Reference) for v in places.variables(given.place.root)
        ]
        terms, stores = [], []
        for argument in arguments:
            if not isinstance(argument, Reference):
                terms.append(term(argument))
            elif all(borrowed.count(variable) == 1 for variable in places.variables(argument.place.root)):
                old, store = places.open_place(b, argument.place)
                terms.append(old)
                stores.append(store)
            else:
                terms.append(term(places.read(b, argument.place)))
                stores.append(lambda new, place=argument.place: places.write(b, place, new))  # type: ignore[misc]
        outputs = [returns] * (returns != UNIT) + [self.crate.erase(t.inner) for t in types if t.name == "&mut"]
        call = ir.Call(self._function(body), tuple(terms), outputs[0] if len(outputs) == 1 else tuple_type(outputs))
        results = (b.bind(call, "partial"),) if len(outputs) == 1 else b.unpack(call, "partial")
        for store, new in zip(stores, results[returns != UNIT :], strict=True):
            store(new)
        if body.returns.name == "!":
            b.fail()
        return NOTHING if returns == UNIT else results[0]

    def _inline(self, body: Body, arguments: Sequence[Value]) -> Value:
        """For a function that takes or returns what Lean has no value for."""
        # A closure that it is given may call it again, so only a deep nest is taken for recursion.
        if self._inlining.count(body.path) > 3:
            what = "recursion in a function that passes closures or iterators, or nests or returns a `&mut`,"
            raise Unsupported(what, "pass and return numbers, owned data and plain references")
        self._inlining.append(body.path)
        try:
            return Lowering(self, body, ChainMap()).run(arguments)
        finally:
            self._inlining.pop()


def _pointee(type_: Type) -> Type:
    return type_.inner if type_.name == "&mut" else type_
