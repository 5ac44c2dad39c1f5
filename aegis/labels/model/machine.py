"""Runs the dialect along one path. Subclasses say what a branch, a check and a call do: on numbers, or on symbols."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import reduce

from aegis.core.types import INT_TYPES
from aegis.labels.dialect.syntax import (
    Apply,
    Build,
    Definition,
    If,
    Lambda,
    Let,
    Match,
    Module,
    Name,
    Node,
    Number,
    Unsupported,
)
from aegis.labels.model import std
from aegis.labels.model.terms import Formula, eq, le
from aegis.labels.model.values import Data, Opaque, Scalar, Seq, Struct, Value, listed

Scope = dict[str, Value]


class Machine(ABC):
    def __init__(self, module: Module) -> None:
        self.module = module

    @abstractmethod
    def check(self, condition: Formula, what: str) -> None: ...

    @abstractmethod
    def decide(self, condition: Formula) -> bool: ...

    @abstractmethod
    def guess(self, known: Callable[[], bool]) -> Formula: ...

    @abstractmethod
    def arrange(self, items: Seq) -> Seq: ...

    @abstractmethod
    def call(self, definition: Definition, arguments: Scope) -> Value: ...

    def reveal(self, value: Opaque) -> Data:
        raise Unsupported("an unknown enum")

    def run(self, node: Node, scope: Scope) -> Value:
        # This is the hot loop of tracing, and `match` on classes is several times slower than `is`.
        if type(node) is Let:
            scope = dict(scope)
            while type(node) is Let:
                self.bind(node.pattern, self.run(node.value, scope), scope)
                node = node.body
        if type(node) is Name:
            return scope[node.text] if node.text in scope else self._named(node.text, scope)
        if type(node) is Apply:
            return self._apply(node.head, node.args, scope)
        if type(node) is Number:
            return Scalar(node.value, INT_TYPES.get(node.suffix, INT_TYPES["usize"]))
        if type(node) is If:
            return self.run(node.then if self.decide(self.run(node.condition, scope)) else node.otherwise, scope)
        if type(node) is Match:
            return self._match(node, scope)
        if type(node) is Build:
            base = self.run(node.base, scope).fields if node.base else {}
            return Struct(base | {name: self.run(value, scope) for name, value in node.fields})
        assert type(node) is Lambda
        return self._closure(node, dict(scope))

    def iterate(self, loop: Definition, scope: Scope) -> tuple[Value, bool]:
        """One iteration: the changed variables and False, or the loop's result and True."""
        assert loop.loop is not None
        step, state = loop.loop
        inner = dict(scope)
        self.bind(step.pattern, self.run(state, scope), inner)
        flow = self.run(step.body, inner)
        if flow.constructor == "done":
            return flow.fields[0], True
        changed: Scope = {}
        self.bind(state, flow.fields[0], changed)
        return changed, False

    def bind(self, pattern: Node, value: Value, scope: Scope) -> bool:
        """Whether the value fits the pattern."""
        if type(pattern) is Name and "." not in pattern.text and pattern.text not in ("none", "true", "false"):
            scope[pattern.text] = value
            return True
        match pattern:
            case Apply(",", (first, second)):
                return self.bind(first, value.fields["1"], scope) and self.bind(second, value.fields["2"], scope)
            case Name("true" | "false" as truth):
                return self.decide(value) == (truth == "true")
            case Name("none"):
                return not self.decide(le(1, value.length))
            case Apply("some", (inner,)):
                return self.decide(le(1, value.length)) and self.bind(inner, value.at(0), scope)
            case Number(number):
                return self.decide(eq(value.term, number))
            case Name(head) | Apply(head) if isinstance(value, Data):
                fields = pattern.args if isinstance(pattern, Apply) else ()
                return head.rpartition(".")[2] == value.constructor and all(
                    self.bind(inner, field, scope) for inner, field in zip(fields, value.fields, strict=True)
                )
        raise Unsupported("a pattern without a model")

    def _match(self, node: Match, scope: Scope) -> Value:
        value = self.run(node.subject, scope)
        if isinstance(value, Opaque):
            value = self.reveal(value)
            if isinstance(node.subject, Name):
                scope = scope | {node.subject.text: value}
        for pattern, body in node.arms:
            inner = dict(scope)
            if self.bind(pattern, value, inner):
                return self.run(body, inner)
        raise Unsupported("a pattern without a model")

    def _closure(self, node: Lambda, scope: Scope) -> Callable[[Value], Value]:
        def run(value: Value) -> Value:
            inner = dict(scope)
            self.bind(node.pattern, value, inner)
            return self.run(node.body, inner)

        return run

    def _named(self, name: str, scope: Scope) -> Value:
        root, *path = name.split(".")
        if root in scope:
            return reduce(_field, path, scope[root])
        if name in self.module.definitions or root in self.module.enums:
            return self._apply(name, (), scope)
        return std.constant(name)

    def _apply(self, head: str, args: Sequence[Node], scope: Scope) -> Value:
        if head in scope:
            return scope[head](self.run(args[0], scope))
        if definition := self.module.definitions.get(head):
            values = [self.run(arg, scope) for arg in args]
            if len(values) != len(definition.parameters):
                raise Unsupported("a function as a value")
            return self.call(definition, dict(zip(definition.parameters, values, strict=True)))
        owner, _, last = head.rpartition(".")
        if owner in self.module.enums:
            return Data(last, tuple(self.run(arg, scope) for arg in args))
        if head == "[]":
            return listed([self.run(arg, scope) for arg in args])
        if head[0] == "." and len(args) == 1:
            return _field(self.run(args[0], scope), last)
        arity, run = std.function(head)
        if len(args) < arity:
            raise Unsupported("a function as a value")
        return run(self, *[self.run(arg, scope) for arg in args[len(args) - arity :]])


def _field(value: Value, name: str) -> Value:
    if not isinstance(value, Struct) or name not in value.fields:
        raise Unsupported("a projection without a model")
    return value.fields[name]
