"""Parses a translation. A declaration outside the dialect is left out, and is missed only by a proof that needs it."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import reduce
from typing import NamedTuple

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
    items,
)

_NOISE = re.compile(r"/-.*?-/|--[^\n]*|@\[[^\]]*\] *", re.DOTALL)
_WORD = r"(?:«[^»]*»|[A-Za-z_][\w'!?]*)"
_TOKEN = re.compile(
    rf"""\(-\d+\)\#\w+|\d+(?:\#\w+)?|{_WORD}(?:\.(?:{_WORD}|\d+))*|\.(?:{_WORD}|\d+)|"(?:[^"\\]|\\.)*"
    |<<<|>>>|&&&|\|\|\||\^\^\^|~~~|:=|=>|<=|>=|!=|&&|\|\||\^\^|-\.|\S""",
    re.VERBOSE,
)
_DECLARATION = re.compile(
    r"^(?=(?:def|structure|inductive|end|mutual|namespace|noncomputable|theorem)\b)", re.MULTILINE
)
_KEYWORDS = frozenset(
    {"let", "if", "then", "else", "match", "with", "do", "fun", "where", "partial_fixpoint", "deriving", "by"}
)
_PREFIX = {"¬": 40, "!": 40, "-.": 75, "~~~": 100}
_RIGHT = {"→": 25, "×": 35}
_LEFT = {
    "||": 30, "∨": 30, "^^": 33, "&&": 35, "∧": 35, "=": 50, "!=": 50, "<": 50, "<=": 50, ">": 50, ">=": 50,
    "|||": 55, "^^^": 58, "&&&": 60, "+": 65, "-": 65, "*": 70, "/": 70, "%": 70, "<<<": 75, ">>>": 75,
}  # fmt: skip


class _Token(NamedTuple):
    text: str
    column: int
    starts_line: bool
    touches: bool
    """No space parts it from the token before."""


def parse_module(text: str) -> Module:
    module = Module()
    for declaration in _DECLARATION.split(_NOISE.sub("", text)):
        with suppress(Unsupported):
            _Parser(declaration).declaration(module)
    return module


class _Parser:
    """A term ends at a line that starts at or left of `margin`."""

    def __init__(self, text: str) -> None:
        self.tokens = [
            _Token(
                found[0].replace("«", "").replace("»", "") if "." in found[0] else found[0],
                found.start(),
                not line[: found.start()].strip(),
                line[found.start() - 1 : found.start()].strip() != "",
            )
            for line in text.split("\n")
            for found in _TOKEN.finditer(line)
        ]
        self.tokens += [_Token("", -1, True, False)] * 2
        self.at = 0

    @property
    def next(self) -> _Token:
        return self.tokens[self.at]

    def take(self, expected: str | None = None) -> str:
        text = self.next.text
        if not text or expected not in (None, text):
            raise Unsupported("Lean outside the dialect")
        self.at += 1
        return text.strip("«»")

    def accept(self, text: str) -> bool:
        found = self.next.text == text
        self.at += found
        return found

    def declaration(self, module: Module) -> None:
        kind, name = self.take(), self.take()
        if kind == "def":
            parameters = self.binders()
            self.take(":")
            returns = self.term(-1)
            self.take(":=")
            body = self.term(-1)
            if isinstance(returns, Apply) and returns.head == "Result":
                returns = returns.args[0]
            recursive = self.accept("partial_fixpoint")
            if not self.next.text:
                module.definitions[name] = Definition(name, parameters, returns, body, recursive)
        elif kind == "structure":
            self.take("where")
            fields = {}
            while self.next.text not in ("", "deriving"):
                column, field, _ = self.next.column, self.take(), self.take(":")
                fields[field] = self.term(column)
            module.structures[name] = fields
        elif kind == "inductive":
            self.take("where")
            constructors = {}
            while self.accept("|"):
                constructor, _ = self.take(), self.take(":")
                constructors[constructor] = tuple(items(self.term(-1), "→")[:-1])
            module.enums[name] = constructors

    def binders(self) -> dict[str, Node]:
        found = {}
        while self.accept("("):
            name, _ = self.take(), self.take(":")
            found[name] = self.term(-1)
            self.take(")")
        return found

    def block(self) -> Node:
        """Statements that start in one column."""
        column = self.next.column
        if self.accept("let"):
            pattern = self.term(column)
            if self.accept(":"):
                self.term(column)
            self.take()
            value = self.term(column)
            self.accept(";")
            return Let(pattern, value, self.block())
        first = self.term(column)
        if self.next.column == column and (self.starts_atom() or self.next.text in ("let", "if", "match")):
            return Let(Name("_"), first, self.block())
        return first

    def term(self, margin: int, precedence: int = 0) -> Node:
        left = self.operand(margin)
        while not self.past(margin):
            operator = self.next.text
            binding = _LEFT.get(operator) or _RIGHT.get(operator, -1)
            if binding < precedence:
                break
            self.take()
            left = Apply(operator, (left, self.term(margin, binding + (operator in _LEFT))))
        return left

    def operand(self, margin: int) -> Node:
        word = self.next.text
        if word == "let" or self.accept("do"):
            return self.block()
        if self.accept("if"):
            condition, _, then, _ = self.term(-1), self.take("then"), self.block(), self.take("else")
            return If(condition, then, self.block())
        if self.accept("match"):
            subject, _, column = self.term(-1), self.take("with"), self.next.column
            arms = []
            while (self.next.column == column or not self.next.starts_line) and self.accept("|"):
                pattern, _ = self.term(-1), self.take("=>")
                arms.append((pattern, self.block()))
            return Match(subject, tuple(arms))
        if self.accept("fun"):
            pattern, _ = self.atom(), self.take("=>")
            return Lambda(pattern, self.term(margin))
        if word in _PREFIX:
            return Apply(self.take(), (self.term(margin, _PREFIX[word]),))
        head, args = self.atom(), []
        while self.starts_atom() and not self.past(margin):
            args.append(self.atom())
        if args and not isinstance(head, Name):
            raise Unsupported("Lean outside the dialect")
        return Apply(head.text, tuple(args)) if args and isinstance(head, Name) else head

    def past(self, margin: int) -> bool:
        return self.next.starts_line and self.next.column <= margin

    def starts_atom(self) -> bool:
        text = self.next.text
        return text != "" and text not in _KEYWORDS and (text[0].isalnum() or text[0] in '([{_.«"')

    def atom(self) -> Node:
        if not self.starts_atom():
            raise Unsupported("Lean outside the dialect")
        text = self.take()
        node: Node
        if text == "(":
            parts = self.separated(")", self.ascribed) or [Name("()")]
            node = reduce(lambda rest, part: Apply(",", (part, rest)), reversed(parts))
        elif text == "[":
            node = Apply("[]", tuple(self.separated("]", self.ascribed)))
        elif text == "{":
            node = self.structure()
        elif text[0].isdigit() or text[0] == "(":
            digits, _, suffix = text.partition("#")
            node = Number(int(digits.strip("()")), suffix)
        else:
            node = Name(text)
        while self.next.touches and self.next.text.startswith("."):
            node = Apply(self.take(), (node,))
        return node

    def ascribed(self) -> Node:
        node = self.term(-1)
        if self.accept(":"):
            self.term(-1)
        return node

    def separated(self, closing: str, read: Callable[[], Node]) -> list[Node]:
        found = []
        while not self.accept(closing):
            found.append(read())
            self.accept(",")
        return found

    def structure(self) -> Node:
        base = None
        if self.tokens[self.at + 1].text not in (":=", ",", "}"):
            base, _ = self.term(-1), self.take("with")
        fields = []
        while not self.accept("}"):
            name = self.take()
            fields.append((name, self.ascribed() if self.accept(":=") else Name(name)))
            self.accept(",")
        return Build(base, tuple(fields))
