"""Checks the types of spec expressions, and prints them as Lean."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from aegis.core.lean_text import NAMESPACE, escape, fresh_name, lean_type
from aegis.core.linked import as_linked
from aegis.core.spec.operators import ATOM, BINDER, CALL, OPERATORS, POWER, Operator, rows
from aegis.core.spec.syntax import RESULT, Each, Expr, Fold, Lit, Op, SpecError, Var
from aegis.core.spec.terms import (
    INT,
    NAT,
    PROP,
    ListOf,
    Product,
    Sort,
    Term,
    common,
    component,
    convert,
    lambda_,
    mathematical,
    plain,
    sort_text,
)  # fmt: skip
from aegis.core.templating import templates
from aegis.core.types import BOOL, AdtType, OptionType, Signature

Scope = Mapping[str, Term]

_TEMPLATES = templates("aegis.core.spec", "definitions")

_RESERVED = frozenset(
    {NAMESPACE, "Statement", "Std", "List", "Int", "Nat", "Option", "Slice", "Bool", "alloc"}
    | {"min", "max", "decide", "true", "false", "True", "False"}
    | {row.definition for row in OPERATORS if row.definition}
)
"""Names that a statement uses, so that no variable may hide them."""


class Printer:
    """Prints expressions over one signature's parameters and `result`. An ill-typed one is a `SpecError`."""

    def __init__(self, signature: Signature) -> None:
        self.signature = signature
        self.scope: dict[str, Term] = {}
        self.definitions: dict[tuple[str, Sort], tuple[str, str]] = {}
        """The name and the text of each helper that the expressions printed so far use."""
        for parameter in signature.parameters:
            self.scope[parameter.name] = self._variable(parameter.name, parameter.type, self.scope)
        self.scope[RESULT] = self._variable("r", signature.output, self.scope)

    def proposition(self, expr: Expr) -> Term:
        return convert(self.term(expr, self.scope), PROP)

    def term(self, expr: Expr, scope: Scope) -> Term:
        match expr:
            case Lit(bool(value)):
                return Term(str(value), PROP)
            case Lit(value):
                return Term(str(value), INT if value < 0 else NAT, POWER if value < 0 else ATOM, literal=True)
            case Var(name):
                if name not in scope:
                    raise SpecError(f"unknown variable `{name}`")
                return scope[name]
            case Op("index", (whole, Lit(index))) if isinstance(
                (product := plain(self.term(whole, scope))).sort, Product
            ):
                if not 0 <= index < len(product.sort.items):
                    raise SpecError(f"`{product.text}` has no item {index}")
                return component(product, index)
            case Op(name, args):
                return self._operation(name, [self.term(arg, scope) for arg in args])
            case Each():
                return self._each(expr, scope)
            case Fold(accumulator, variable, initial, domain, body):
                items, element = _list(self.term(domain, scope))
                start = self.term(initial, scope)
                sort = mathematical(start.sort, INT)
                total = self._variable(accumulator, sort, scope)
                item = self._variable(variable, element, {**scope, accumulator: total})
                step = convert(self.term(body, {**scope, accumulator: total, variable: item}), sort)
                function = lambda_(total.text, sort, lambda_(item.text, element, step))
                return Term(f"{items}.foldl {function} {convert(start, sort).anchored()}", sort, CALL)

    def _variable(self, name: str, sort: Sort, scope: Scope) -> Term:
        if not (name.isascii() and name.isidentifier()) or name == "_":
            name = "x"
        return Term(fresh_name(name, _RESERVED | {term.text for term in scope.values()}), sort)

    def _each(self, each: Each, scope: Scope) -> Term:
        items, element = _list(self.term(each.domain, scope))
        item = self._variable(each.variable, element, scope)
        body = self.term(each.body, {**scope, each.variable: item})
        if each.kind == "map":
            body = convert(body, common([body.sort]))
            return Term(f"{items}.map {lambda_(item.text, element, body)}", ListOf(body.sort), CALL)
        if each.kind == "filter":
            return Term(f"{items}.filter {lambda_(item.text, element, convert(body, BOOL))}", items.sort, CALL)
        quantifier, joint = ("∀", "→") if each.kind == "all" else ("∃", "∧")
        claim = convert(body, PROP)
        if isinstance(each.domain, Op) and each.domain.name == "range" and element == NAT:
            *low, high = (convert(self.term(bound, scope), NAT) for bound in each.domain.args)
            guards = [f"{item} < {high:51}", *(f"{bound:51} ≤ {item}" for bound in low)]
            last = claim.text if each.kind == "all" else f"{claim:35}"
            return Term(f"{quantifier} {item} : Nat, {f' {joint} '.join([*guards, last])}", PROP, BINDER)
        return Term(f"{quantifier} {item} ∈ {items:51}, {claim.text}", PROP, BINDER)

    def _operation(self, name: str, args: list[Term]) -> Term:
        if name == "list":
            sort = common([plain(arg).sort for arg in args]) if args else INT
            parts = [convert(arg, sort) for arg in args]
            literal = all(part.literal for part in parts)
            return Term(f"[{', '.join(part.text for part in parts)}]", ListOf(sort), literal=literal)
        if name == "tuple":
            parts = [convert(arg, common([arg.sort])).anchored() for arg in args]
            return Term(f"({', '.join(p.text for p in parts)})", Product(tuple(p.sort for p in parts)))
        if name == "range" and len(args) == 2:
            return self._range(plain(args[0]), args[1])
        for row in rows(name, len(args)):
            with suppress(SpecError):
                return self._apply(row, args)
        raise SpecError(f"`{name}` does not apply to {', '.join(f'`{arg.text}`' for arg in args)}")

    def _range(self, low: Term, high: Term) -> Term:
        length = convert(self._operation("-", [high, low]), NAT)
        if low.sort == NAT:
            return Term(f"List.range' {low} {length}", ListOf(NAT), CALL)
        shift = Term(f"fun (k' : Nat) => {convert(low, INT):65} + (k' : Int)", INT, BINDER)
        return Term(f"(List.range {length}).map {shift}", ListOf(INT), CALL)

    def _apply(self, row: Operator, args: list[Term]) -> Term:
        kinds = row.arguments.split()
        sorts = self._sorts(kinds, args)
        parts = [convert(arg, sorts.get(kind, arg.sort)) for kind, arg in zip(kinds, args, strict=True)]
        # Lean needs one typed term among the operands that share a type, and the type of each list.
        shared = [i for i, kind in enumerate(kinds) if kind == kinds[-1 if row.name == "if" else 0]]
        for i, part in zip(shared, _anchor([parts[i] for i in shared]), strict=True):
            parts[i] = part
        parts = [p.anchored() if kind in ("L", "M") else p for kind, p in zip(kinds, parts, strict=True)]
        if row.name == "if":
            parts[0] = parts[0].settled()
        name = self._define(row.definition, parts[0].sort) if row.definition else ""
        term = Term(row.lean.format(*parts, name=name), sorts[row.result], row.precedence)
        if row.name == "-" and all(plain(arg).sort == NAT for arg in args):
            left, right = _anchor([plain(arg) for arg in args])
            return replace(term, truncated=f"{left:65} - {right:66}")
        return term

    def _sorts(self, kinds: Sequence[str], args: Sequence[Term]) -> dict[str, Sort]:
        """What each of the table's sorts stands for in one application."""
        elements: list[Sort] = []
        numbers: list[Sort] = []
        for kind, arg in zip(kinds, args, strict=True):
            if kind == "e":
                elements.append(arg.sort if kinds.count("e") == 1 else plain(arg).sort)
            elif kind in ("L", "LL", "M"):
                element = _list(arg)[1]
                (numbers if kind == "M" else elements).append(element if kind != "LL" else _list(Term("", element))[1])
            elif kind == "N":
                numbers.append(arg.sort)
            elif kind == "o" and isinstance(arg.sort, OptionType):
                elements.append(arg.sort.inner)
            elif kind == "T" and isinstance(arg.sort, AdtType | OptionType):
                if not (linked := as_linked(arg.sort, self.signature)):
                    raise SpecError("not a list or a tree")
                elements.append(linked.payload)
            elif kind in ("o", "T"):
                raise SpecError("not an option, a list or a tree")
        number = NAT if all(mathematical(sort) == NAT for sort in numbers) else INT
        element = common(elements) if elements else INT
        if "e" in kinds and isinstance(mathematical(element), AdtType | OptionType) and "P" not in kinds:
            raise SpecError("options, structs and enums cannot be compared")
        return {
            "P": PROP, "N": number, "Z": INT, "n": NAT, "M": ListOf(number), "Ln": ListOf(NAT),
            "e": element, "L": ListOf(element), "LL": ListOf(ListOf(element)),
        }  # fmt: skip

    def _define(self, template: str, sort: Sort) -> str:
        if (template, sort) not in self.definitions:
            name = template + "'" * sum(known == template for known, _ in self.definitions)
            shape = self._linked_shape(sort) if isinstance(sort, AdtType | OptionType) else {}
            text = _TEMPLATES.get_template(f"{template}.lean.jinja").render(shape, name=name, type=sort_text(sort))
            self.definitions[template, sort] = name, text.strip()
        return self.definitions[template, sort][0]

    def _linked_shape(self, sort: AdtType | OptionType) -> dict[str, object]:
        linked = as_linked(sort, self.signature)
        assert linked is not None
        fields = ["left", "right"] if linked.links == 2 else ["rest"]
        constructors = [escape(c.name) for c in self.signature.constructors(sort)]
        return {
            "node_type": lean_type(sort.inner) if isinstance(sort, OptionType) else None,
            "payload": lean_type(linked.payload),
            "empty": constructors[linked.empty.tag],
            "node": "mk" if linked.node_tag is None else constructors[linked.node_tag],
            "fields": " ".join([*fields[: linked.payload_at], "value", *fields[linked.payload_at :]]),
            "is_tree": linked.links == 2,
        }


def _list(term: Term) -> tuple[Term, Sort]:
    term = plain(term)
    if not isinstance(term.sort, ListOf):
        raise SpecError(f"`{term.text}` is not a sequence")
    return term.anchored(), term.sort.element


def _anchor(terms: list[Term]) -> list[Term]:
    """Terms of one type, of which at least one shows that type."""
    if terms and all(term.literal for term in terms):
        return [terms[0].anchored(), *terms[1:]]
    return terms
