"""What the names in a problem's constraints stand for, in terms of the Rust parameters."""

import keyword
import re
from collections.abc import Mapping, Sequence

from aegis.core.inputs.places import element_type
from aegis.core.lean_text import fresh_name
from aegis.core.linked import as_linked
from aegis.core.spec.parse import parse
from aegis.core.spec.syntax import Each, Expr, Fold, Lit, Op, SpecError, Var, free_variables
from aegis.core.types import U8, BoolType, IntType, SeqType, Signature, TupleType, Type
from aegis.problems.constraints.rewriting import map_children, replaced, shifted, simplified
from aegis.problems.constraints.text import QUOTED, as_python

INDEX = "#"
"""Starts the name of a variable that stands for every index, like the `i` of `nums[i]`."""

NODE_VALUE = "Node_val"
_ORDERINGS = ("<", "<=", ">", ">=")
_KEYWORDS = "|".join(set(keyword.kwlist) - {"and", "or", "not", "if", "else", "for", "in", "lambda", "True", "False"})


def _folded(name: str) -> str:
    return name.replace("_", "").lower()


class Scope:
    def __init__(self, signature: Signature, spellings: Sequence[Sequence[str]], index_names: str, prose: str) -> None:
        """Each of `spellings` names the parameters in order, as the statement or its reference does."""
        self.signature, self.index_names, self.prose = signature, index_names, prose
        self.types = {parameter.name: parameter.type for parameter in signature.parameters}
        self.meanings: dict[str, list[Expr]] = {}
        """A name such as `xi` may be defined for several parameters, and a constraint on it is then one on each."""
        self.choice = 0
        """Which of its meanings such a name has now."""
        self._spelt: dict[str, str] = {}
        for names in (*spellings, list(self.types)):
            if len(names) == len(self.types):
                # The position decides, so a Rust parameter that reuses another's name does not capture it.
                for name, parameter in zip(names, self.types, strict=True):
                    self._spelt.setdefault(name, parameter)
        for node in self.linked():
            self.define(NODE_VALUE, self.index(node, Var(f"{INDEX}node")))

    @property
    def parameters(self) -> list[Expr]:
        return [Var(name) for name in self.types]

    def linked(self) -> list[Expr]:
        """The lists and trees among the parameters."""
        found = [(p, self.each(p)) if isinstance(self.type_of(p), SeqType) else (p,) for p in self.parameters]
        return [expr for candidates in found for expr in candidates if self.links(expr)]

    def define(self, name: str, meaning: Expr) -> None:
        if name not in self._spelt and meaning not in self.meanings.setdefault(name, []):
            self.meanings[name].append(meaning)

    def lookup(self, name: str) -> Expr | None:
        if name in self._spelt:
            return Var(self._spelt[name])
        if meanings := self.meanings.get(name):
            return meanings[min(self.choice, len(meanings) - 1)]
        alike = {parameter for spelt, parameter in self._spelt.items() if _folded(spelt) == _folded(name)}
        if len(alike) == 1:
            return Var(alike.pop())
        if f"{name}i" in self.meanings and len(name) > 1:
            return self.lookup(f"{name}i")
        return Var(INDEX + name) if len(name) == 1 and name in self.index_names else None

    def term(self, text: str) -> Expr:
        """Reads an expression in the statement's names and notation."""
        text = re.sub(rf"({QUOTED})|\b({_KEYWORDS})\b", lambda m: m[1] or f"{m[2]}_", as_python(text))
        # Copying a page's text turns the subscript of start_{i+1} into `starti+1`.
        neighbours: dict[str, Expr] = {}
        for written, name, letter, step in re.findall(r"\b((\w+([ij]))([+-]1))\b", text):
            index = Var(INDEX + letter)
            if (meaning := self.lookup(name)) and index.name in free_variables(meaning):
                text = text.replace(written, key := f"_{len(neighbours)}")
                neighbours[key] = replaced(meaning, index, shifted(index, int(step)))
        return self.instance(text, **neighbours)

    def instance(self, template: str, **given: Expr) -> Expr:
        """Reads spec text in which `given` stand for expressions that are already read."""
        try:
            return simplified(self._resolve(parse(template), given))
        except RecursionError:
            raise SpecError("nested too deeply") from None

    def type_of(self, expr: Expr) -> Type | None:
        """The type of a part of a parameter; None for anything computed."""
        match expr:
            case Var(name):
                return self.types.get(name)
            case Op("values", (linked,)):
                return SeqType(element) if (element := element_type(self.type_of(linked), self.signature)) else None
            case Op("index", (whole, index)):
                if not isinstance(type_ := self.type_of(whole), TupleType):
                    return element_type(type_, self.signature)
                if isinstance(index, Lit) and 0 <= index.value < len(type_.items):
                    return type_.items[index.value]
        return None

    def links(self, expr: Expr) -> int:
        """1 for a list, 2 for a tree, else 0."""
        linked = as_linked(type_, self.signature) if (type_ := self.type_of(expr)) else None
        return linked.links if linked else 0

    def depth(self, expr: Expr) -> int:
        """How many sequences are nested around the integers."""
        type_, depth = self.type_of(expr), 0
        while type_ := element_type(type_, self.signature):
            depth += 1
        return depth

    def is_text(self, expr: Expr) -> bool:
        return isinstance(type_ := self.type_of(expr), SeqType) and type_.element == U8

    def sequence(self, expr: Expr) -> Expr:
        return Op("values", (expr,)) if self.links(expr) else expr

    def index(self, whole: Expr, index: Expr) -> Expr:
        return Op("index", (self.sequence(whole), index))

    def each(self, whole: Expr) -> Expr:
        """Any one element."""
        return self.index(whole, Var(f"{INDEX}{self.depth(whole)}"))

    def leaf(self, expr: Expr, down_to: int = 0) -> Expr:
        """Any one of the integers in `expr`, or of its parts that are `down_to` deep."""
        return self.leaf(self.each(expr), down_to) if self.depth(expr) > down_to else expr

    def _resolve(self, expr: Expr, bound: Mapping[str, Expr]) -> Expr:
        match expr:
            case Var(name):
                return bound.get(name) or self._named(name)
            case Each(kind, variable, domain, body):
                new = fresh_name(variable, self.types)
                inner = self._resolve(body, {**bound, variable: Var(new)})
                return Each(kind, new, self.sequence(self._resolve(domain, bound)), inner)
            case Fold(total, variable, initial, domain, body):
                first, second = fresh_name(total, self.types), fresh_name(variable, self.types)
                inner = self._resolve(body, {**bound, total: Var(first), variable: Var(second)})
                return Fold(first, second, self._resolve(initial, bound), self._resolve(domain, bound), inner)
        return self._adapted(map_children(expr, lambda child: self._resolve(child, bound)))

    def _named(self, name: str) -> Expr:
        if meaning := self.lookup(name) or self.lookup(name.removesuffix("_")):
            return meaning
        # Copying a page's text turns n² into n2.
        if len(name) == 2 and name[1] == "2" and (base := self.lookup(name[0])) and not self.depth(base):
            return Op("*", (base, base))
        raise SpecError(f"unknown name `{name}`")

    def _adapted(self, expr: Expr) -> Expr:
        """Bridges the statement's view of a value and the Rust type that holds it."""
        match expr:
            case Op("index", (whole, index)):
                return self.index(whole, index)
            case Op("len", (whole,)):
                if isinstance(type_ := self.type_of(whole), TupleType):
                    return Lit(len(type_.items))
                return Lit(1) if type_ == U8 else Op("len", (self.sequence(whole),))
            case Op("in", (item, Op("list", options))):
                return Op("in", (item, Op("list", tuple(self._like(option, item) for option in options))))
            case Op("in", (item, whole)):
                return Op("in", (item, self.sequence(whole)))
            case Op("count", (whole, item)):
                return Op("count", (self.sequence(whole), self._like(item, self.each(whole))))
            case Op("==" | "!=" as name, (left, right)):
                return Op(name, (self._like(left, right), self._like(right, left)))
            case Op(name, (left, right)) if name in _ORDERINGS and (_letter(left) or _letter(right)):
                sides = [
                    _letter(side) or (self.index(side, Lit(0)) if self.is_text(side) else side) for side in expr.args
                ]
                single = [self.instance("len(s) == 1", s=side) for side in (left, right) if self.is_text(side)]
                return Op("and", (*single, Op(name, tuple(sides)))) if single else Op(name, tuple(sides))
        return expr

    def _like(self, constant: Expr, other: Expr) -> Expr:
        """`'a'` as a byte, or `1` as `True`, where that is what it is compared with."""
        type_ = self.type_of(other)
        if isinstance(type_, BoolType) and isinstance(constant, Lit) and constant.value in (0, 1):
            return Lit(bool(constant.value))
        return (isinstance(type_, IntType) and _letter(constant)) or constant


def _letter(expr: Expr) -> Expr | None:
    is_letter = isinstance(expr, Op) and expr.name == "list" and len(expr.args) == 1
    return expr.args[0] if isinstance(expr, Op) and is_letter else None
