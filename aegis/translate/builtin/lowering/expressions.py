"""Lowers one body's expressions and statements, in Rust's order of evaluation."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NoReturn

from aegis.translate.builtin.ir import FALSE, NOTHING, TRUE, Let, Term, Var
from aegis.translate.builtin.lowering import arithmetic, data, places
from aegis.translate.builtin.lowering.builder import Jump, relation
from aegis.translate.builtin.lowering.patterns import Matcher, Row, Subject
from aegis.translate.builtin.lowering.steps import Element, Member
from aegis.translate.builtin.lowering.values import (
    Closure,
    Give,
    Iter,
    Maybe,
    Place,
    Reference,
    Value,
    as_closure,
    group,
    term,
)
from aegis.translate.builtin.refusal import Unsupported
from aegis.translate.builtin.source.thir import Body, Node
from aegis.translate.builtin.source.types import Type, item_path
from aegis.translate.builtin.std import iterators, options

if TYPE_CHECKING:
    from aegis.translate.builtin.lowering.program import Program

_PLACES = ("VarRef", "UpvarRef", "Deref", "Field", "Index")


class Lowering:
    def __init__(self, program: Program, body: Body, variables: ChainMap[str, Place]) -> None:
        self.program = program
        self.b = program.builder
        self.body = body
        self.variables = variables
        self.matcher = Matcher(self.b, self._declare)
        self.breaks: dict[str, Give] = {}
        """By the scope that is left. That of `return` is the empty one."""
        self.continues: dict[str, Jump] = {}

    def run(self, arguments: Sequence[Value]) -> Value:
        def body(give: Give) -> Value:
            self.breaks[""] = give
            for parameter, argument in zip(self.body.parameters, arguments, strict=True):
                self._bind(parameter.get("pat"), argument)
            return self.value(self.body.value)

        return places.join(self.b, body)

    def value(self, e: Node) -> Value:
        try:
            return self._value(e)
        except Unsupported as refusal:
            refusal.line = refusal.line or e.line
            raise

    def _term(self, e: Node) -> Term:
        return term(self.value(e))

    def _value(self, e: Node) -> Value:
        b = self.b
        match e.kind:
            case kind if kind in _PLACES:
                return places.read(b, self._place(e))
            case "Borrow" if e.text("borrow_kind").startswith("Mut"):
                return Reference(self._place(e["arg"]))
            case "Borrow":
                return self.value(e["arg"])
            case "Binary":
                return arithmetic.binary(b, e.text("op"), self._term(e["lhs"]), self._term(e["rhs"]))
            case "Unary":
                return arithmetic.unary(b, e.text("op"), self._term(e["arg"]))
            case "LogicalOp":
                return self._logical(e)
            case "Assign":
                value = self.value(e["rhs"])
                places.write(b, self._place(e["lhs"]), value)
            case "AssignOp":
                operand = self._term(e["rhs"])
                arithmetic.update(b, e.text("op"), self._place(e["lhs"]), operand)
            case "Block":
                return self._block(e["block"])
            case "If":
                return places.join(b, partial(self._if, e))
            case "Match":
                return self._match(e)
            case "Loop":
                return places.join(b, lambda give: b.loop(partial(self._round, e, give, e["body"])))
            case "Break" | "Return":
                value = self.value(given) if (given := e.get("value")) else NOTHING
                self.breaks[e.text("label") if e.kind == "Break" else ""](value)
            case "Continue":
                self.continues[e.text("label")]()
            case "Call":
                return self._call(e)
            case "Closure":
                return self._closure(e)
            case "Tuple":
                return group([self.value(item) for item in e.all("fields")])
            case _:
                return data.value(self.program, e, self.value)
        return NOTHING

    def _place(self, e: Node) -> Place:
        match e.kind:
            case "VarRef" | "UpvarRef":
                return self.variables[e.variable]
            case "Deref" if e["arg"].type.name == "Box":
                return self._place(e["arg"])
            case "Deref":
                pointer = self.value(e["arg"])
                if e["arg"].type.name != "&mut":
                    return Place(pointer)
                if not isinstance(pointer, Reference):
                    raise Unsupported("this use of a `&mut`", "use an index", e.position[0])
                return pointer.place
            case "Field":
                step = Member(e.number("variant_index"), e.number("name"))
                return places.project(self.b, self._place(e["lhs"]), step)
            case "Index":
                return places.project(self.b, self._place(e["lhs"]), Element(self._term(e["index"])))
        value = self.value(e)
        return Place(self.b.variable(value) if isinstance(value, Term) else value)

    def _subject(self, e: Node) -> Subject:
        place = self._place(e)
        return Subject(place, places.read(self.b, place))

    def _bind(self, pattern: Node | None, value: Value) -> None:
        assert pattern
        place = Place(self.b.variable(value) if isinstance(value, Term) else value)
        self.matcher.test(Subject(place, value), pattern, None)

    def _declare(self, binding: Node, value: Value) -> None:
        name, mutable = binding.name, binding.text("mode").endswith(",Mut,)")
        place = Place(value)
        if isinstance(value, Term):
            place = Place(self.b.variable(value, name) if mutable else self.b.bind(value, name=name))
        elif isinstance(value, Iter) and mutable:
            place = Place(value.resumable())
        elif isinstance(value, Reference) and isinstance(value.place.root, Iter):
            place = Place(Reference(Place(value.place.root.resumable())))
        elif isinstance(value, Reference | Maybe) and mutable:
            place = Place(places.new_cursor(self.b, [value], name))
            places.write(self.b, place, value)
        self.variables[binding.variable] = place

    def _block(self, block: Node) -> Value:
        def body(give: Give | None = None) -> Value:
            if give:
                self.breaks[block.text("region_scope")] = give
            for statement in block.all("stmts"):
                if statement.kind == "Let":
                    self._let(statement)
                else:
                    self.value(statement["expr"])
            return self.value(last) if (last := block.get("expr")) else NOTHING

        return places.join(self.b, body) if block.text("targeted_by_break") == "true" else body()

    def _let(self, statement: Node) -> None:
        pattern, initial, otherwise = statement["pattern"], statement.get("initializer"), statement.get("else_block")
        try:
            if initial is None:
                self._declare_only(pattern)
            elif otherwise is None:
                self.matcher.test(self._subject(initial), pattern, None)
            else:
                self.b.block(partial(self._let_else, self._subject(initial), pattern, otherwise))
        except Unsupported as refusal:
            refusal.line = refusal.line or pattern.position[0]
            raise

    def _let_else(self, subject: Subject, pattern: Node, otherwise: Node, matched: Jump) -> None:
        def attempt(failed: Jump) -> None:
            self.matcher.test(subject, pattern, failed)
            matched()

        self.b.block(attempt)
        self._block(otherwise)

    def _declare_only(self, pattern: Node) -> None:
        if pattern.kind == "Leaf":
            for item in pattern.all("subpatterns"):
                self._declare_only(item["pattern"])
        elif pattern.kind == "Binding":
            variable = Var(self.b.crate.erase(pattern.type), pattern.name, mutable=True)
            self.variables[pattern.variable] = Place(variable)

    def _logical(self, e: Node) -> Term:
        b, is_and = self.b, e.text("op") == "And"
        left = self._term(e["lhs"])
        results: list[Term] = []
        written, ends = b.scope(lambda: results.append(self._term(e["rhs"])))
        if ends and all(isinstance(s, Let) and s.effect in ("pure", "lifted") and _is_local(s) for s in written):
            b.statements += written
            return relation(left, "&&" if is_and else "||", results[0])

        def right() -> Value:
            b.statements += written
            return results[0] if ends else b.fail()

        branches = (right, lambda: FALSE) if is_and else (lambda: TRUE, right)
        return term(places.choose(b, left, *branches))

    def _test(self, e: Node, otherwise: Jump, nested: bool = False) -> None:
        """Goes on where the condition holds. If `nested`, `otherwise` is cheap enough for each side of an `&&`."""
        if e.kind == "Let":
            self.matcher.test(self._subject(e["expr"]), e["pat"], otherwise)
        elif e.kind == "LogicalOp" and e.text("op") == "And" and (nested or _has_let(e)):
            self._test(e["lhs"], otherwise, nested)
            self._test(e["rhs"], otherwise, nested)
        else:
            self.b.when(self._term(e), lambda: None, otherwise)

    def _if(self, e: Node, give: Give) -> Value:
        alternative = e.get("else_opt")

        def attempt(otherwise: Jump) -> None:
            self._test(e["cond"], otherwise, nested=alternative is not None and _is_break(alternative))
            give(self.value(e["then"]))

        self.b.block(attempt)
        return self.value(alternative) if alternative else NOTHING

    def _round(self, loop: Node, give: Give, body: Node, again: Jump) -> None:
        self.breaks[loop.scope], self.continues[loop.scope] = give, again
        self.value(body)

    def _match(self, e: Node) -> Value:
        source, arms = e.text("match_source"), e.all("arms")
        if source.startswith("TryDesugar"):
            operand = self.value(e["scrutinee"].all("args")[0])
            return options.question_mark(self.b, operand, self.body.returns, self.breaks[""])
        if source == "ForLoopDesugar":
            return self._for(self.value(e["scrutinee"]), arms[0]["body"])
        subject = self._subject(e["scrutinee"])

        def arm_body(arm: Node, give: Give, otherwise: Jump) -> NoReturn:
            if guard := arm.get("guard"):
                self._test(guard, otherwise)
            give(self.value(arm["body"]))

        def choose(give: Give) -> None:
            rows = [
                Row(((subject, a["pattern"]),), partial(arm_body, a, give), (), a is arms[-1], bool(a.get("guard")))
                for a in arms
            ]
            self.matcher.match(rows, self.b.fail)

        return places.join(self.b, choose)

    def _for(self, iterator: Value, loop: Node) -> Value:
        """rustc has made it `loop { match next(&mut iter) { None => break, Some(pattern) => body } }`."""
        arm = loop["body"]["block"].all("stmts")[0]["expr"].all("arms")[1]

        def visit(give: Give, item: Value, again: Jump) -> None:
            self._bind(arm["pattern"].all("subpatterns")[0]["pattern"], item)
            self._round(loop, give, arm["body"], again)

        items = iterators.iterate(self.b, iterator)
        return places.join(self.b, lambda give: iterators.each(self.b, items, partial(visit, give)))

    def _call(self, e: Node) -> Value:
        function, nodes = e["fun"], e.all("args")
        if function.type.name != "fn":
            return as_closure(self.value(function))(*map(self.value, nodes))
        if function.type.inner.name.startswith("core::ops::function::"):
            return as_closure(self.value(nodes[0]))(*map(self.value, nodes[1].all("fields")))
        if function.kind != "ZstLiteral":
            self.value(function)
        arguments = [self.value(node) for node in nodes]
        return self.program.call(function.type, arguments, Type("", (*(node.type for node in nodes), e.type)))

    def _closure(self, e: Node) -> Closure:
        variables = self.variables.new_child()
        for captured in e.all("upvars"):
            if captured.kind == "Borrow":
                continue
            while captured.kind not in ("VarRef", "UpvarRef"):
                captured = captured["lhs" if captured.kind == "Field" else "arg"]
            # A copy, which cannot be assigned: the closure may itself be copied.
            variables[captured.variable] = Place(self.value(captured))
        body = self.b.crate.body(item_path(e.text("closure_id")), self.body.generics)
        return Closure(lambda arguments: Lowering(self.program, body, variables.new_child()).run(arguments))


def _is_local(let: Let) -> bool:
    return not any(target.mutable for target in let.targets)


def _has_let(e: Node) -> bool:
    return e.kind == "Let" or (e.kind == "LogicalOp" and (_has_let(e["lhs"]) or _has_let(e["rhs"])))


def _is_break(e: Node) -> bool:
    """As in the `else` of a `while` loop."""
    statements = e["block"].all("stmts") if e.kind == "Block" else []
    return len(statements) == 1 and statements[0].kind == "Expr" and statements[0]["expr"].kind == "Break"
