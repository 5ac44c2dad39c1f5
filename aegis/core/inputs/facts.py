"""Reads from a precondition what can guide the making of an input. What it cannot read stays a test."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from aegis.core.inputs.places import EACH, LAST, Place, Quantity, type_at
from aegis.core.spec.evaluate import evaluator
from aegis.core.spec.syntax import Each, Expr, Lit, Op, Var, conjuncts, free_variables
from aegis.core.types import IntType, Signature, TupleType
from aegis.core.values import Value

MAX_ALPHABET = 256
DISTINCT_CELLS = "distinct cells"

# Each comparison, as the inequalities `sign * (left - right) + slack <= 0` that it amounts to.
_COMPARISONS = {"<=": [(1, 0)], "<": [(1, 1)], ">=": [(-1, 0)], ">": [(-1, 1)], "==": [(1, 0), (-1, 0)]}
_SHAPES = ("is_sorted", "is_increasing", "distinct")
_DERIVATIONS = ("in", "is_permutation", "is_subsequence", "==")


class Computed(NamedTuple):
    """An expression that has a value once the parameters that it `needs` are drawn."""

    evaluate: Callable[..., Value]
    """Takes every parameter, then the index of the current element, then the element itself."""
    needs: frozenset[str]
    indexed: bool


class Inequality(NamedTuple):
    """`sum(coefficient * quantity) + computed + constant <= 0`, for each element of each of `scopes`."""

    terms: Mapping[Quantity, int]
    computed: Computed | None
    constant: int
    scopes: tuple[Place, ...]


class _Scope(NamedTuple):
    places: Mapping[str, Place]
    sequences: tuple[Place, ...] = ()
    counter: str | None = None
    """A variable that runs over the indices of the parameter `sequences[0]`."""
    element: str | None = None


class Facts:
    def __init__(self, signature: Signature, precondition: Sequence[Expr]) -> None:
        self.signature = signature
        self.names = [parameter.name for parameter in signature.parameters]
        self.conjuncts = [part for conjunct in precondition for part in conjuncts(conjunct)]
        self.inequalities: list[Inequality] = []
        self.alphabets: dict[Place, frozenset[int]] = {}
        self.shapes: defaultdict[Place, set[str]] = defaultdict(set)
        self.derivations: defaultdict[Place, list[tuple[str, Computed]]] = defaultdict(list)
        """The place is in, a permutation of, a subsequence of, or equal to something computed."""
        self.tests: defaultdict[Place, list[Computed]] = defaultdict(list)
        """What else each element at a place must satisfy."""
        self.fixed: set[Place] = set()
        """The places that are named by an index."""
        for conjunct in self.conjuncts:
            self._read(conjunct, _Scope({name: (name,) for name in self.names}))

    def _read(self, expr: Expr, scope: _Scope) -> None:
        match expr:
            case Op("and", parts):
                for part in parts:
                    self._read(part, scope)
                return
            case Each("all", variable, domain, body) if variable not in scope.places and variable != scope.counter:
                self._read_each(variable, domain, body, scope)
                return
            case Op(name, (left, right)) if name in _COMPARISONS and self._compare(name, left, right, scope):
                return
            case Op("distinct", (Op("flatten", (rows,)),)) if place := self._place(rows, scope):
                self.shapes[place].add(DISTINCT_CELLS)
                return
            case Op(name, (whole,)) if name in _SHAPES:
                backwards = isinstance(whole, Op) and whole.name == "reversed"
                if place := self._place(whole.args[0] if isinstance(whole, Op) and backwards else whole, scope):
                    self.shapes[place].update([name, "reversed"] if backwards else [name])
                    return
        if self._restrict(expr, scope):
            return
        expr = _as_membership(expr)
        if isinstance(expr, Op) and expr.name in _DERIVATIONS:
            for part, whole in [expr.args, expr.args[::-1]][: 2 if expr.name in ("is_permutation", "==") else 1]:
                if (place := self._place(part, scope)) and (source := self._computed(whole, scope)):
                    self.derivations[place].append((expr.name, source))
        if scope.element and (test := self._computed(expr, scope, scope.element)):
            self.tests[scope.places[scope.element]].append(test)

    def _read_each(self, variable: str, domain: Expr, body: Expr, scope: _Scope) -> None:
        sequences: tuple[Place, ...]
        match domain:
            case Op("flatten", (rows,)) if place := self._place(rows, scope):
                sequences = (place, (*place, EACH))
            case Op("range", (Op("len", (Var(name),)),)) if not scope.sequences:
                self._read(body, _Scope(scope.places, ((name,),), variable))
                return
            case _ if place := self._place(domain, scope):
                sequences = (place,)
            case _:
                return
        places = {**scope.places, variable: (*sequences[-1], EACH)}
        self._read(body, _Scope(places, scope.sequences + sequences, scope.counter, variable))

    def _place(self, expr: Expr, scope: _Scope) -> Place | None:
        match expr:
            case Var(name):
                return scope.places.get(name)
            case Op("values" | "inorder", (linked,)):
                return self._place(linked, scope)
            case Op("index", (whole, index)) if place := self._place(whole, scope):
                if isinstance(index, Lit) or index == Op("-", (Op("len", (whole,)), Lit(1))):
                    place = (*place, index.value if isinstance(index, Lit) else LAST)
                    self.fixed.add(place)
                    return place
                if scope.counter and index == Var(scope.counter) and place == scope.sequences[0]:
                    return (*place, EACH)
        return None

    def _quantity(self, expr: Expr, scope: _Scope) -> Quantity | None:
        if isinstance(expr, Op) and expr.name == "len":
            place = self._place(expr.args[0], scope)
            return Quantity(place, True) if place else None
        place = self._place(expr, scope)
        return Quantity(place, False) if place and isinstance(type_at(place, self.signature), IntType) else None

    def _computed(self, expr: Expr, scope: _Scope, element: str | None = None) -> Computed | None:
        free = free_variables(expr)
        if not free <= {*self.names, scope.counter, element}:
            return None
        evaluate = evaluator(expr, [*self.names, scope.counter or "0", element or "1"])
        return Computed(evaluate, frozenset(free.intersection(self.names)), scope.counter in free)

    def _compare(self, name: str, left: Expr, right: Expr, scope: _Scope) -> bool:
        match name, left, right:
            case "<=" | "<", _, Op("min", (a, b)):
                return all([self._compare(name, left, a, scope), self._compare(name, left, b, scope)])
            case "<=" | "<", Op("max", (a, b)), _:
                return all([self._compare(name, a, right, scope), self._compare(name, b, right, scope)])
        terms: defaultdict[Quantity, int] = defaultdict(int)
        others: list[Expr] = []
        constant = self._linear(Op("-", (left, right)), 1, scope, terms, others)
        if constant is None or not any(terms.values()):
            return False
        for sign, slack in _COMPARISONS[name]:
            computed = None
            if others:
                total = Op("*", (Lit(sign), Op("sum", (Op("list", tuple(others)),))))
                if not (computed := self._computed(total, scope)):
                    return False
            signed = {quantity: sign * factor for quantity, factor in terms.items() if factor}
            self.inequalities.append(Inequality(signed, computed, sign * constant + slack, scope.sequences))
        if scope.counter and others and isinstance(right, Op) and right.name == "index":
            self._mirror(name, left, right, scope)
        for quantity in terms:
            self._require_index(quantity.place, scope)
        return True

    def _mirror(self, name: str, left: Expr, right: Op, scope: _Scope) -> None:
        """`a[i] <= b[i]` also guides `b`, should that be drawn second. Being computed, it sets no constant bound."""
        other = self._place(right.args[0], scope)
        if other and len(other) == 1 and other != scope.sequences[0] and scope.element is None:
            self._compare(name, left, right, _Scope(scope.places, (other,), scope.counter, ""))

    def _require_index(self, place: Place, scope: _Scope) -> None:
        for depth, step in enumerate(place):
            if isinstance(step, int) and not isinstance(type_at(place[:depth], self.signature), TupleType):
                length = {Quantity(place[:depth], True): -1}
                self.inequalities.append(Inequality(length, None, max(step, 0) + 1, scope.sequences))

    def _linear(
        self, expr: Expr, factor: int, scope: _Scope, terms: defaultdict[Quantity, int], others: list[Expr]
    ) -> int | None:
        """Adds `factor * expr` to `terms` and `others`, and returns its constant part. None if it is no number."""
        if not free_variables(expr):
            value = _constant(expr)
            return factor * value if isinstance(value, int) else None
        match expr:
            case Op("+" | "-" as name, (left, right)):
                first = self._linear(left, factor, scope, terms, others)
                second = self._linear(right, factor if name == "+" else -factor, scope, terms, others)
                return None if first is None or second is None else first + second
            case Op("neg", (inner,)):
                return self._linear(inner, -factor, scope, terms, others)
            case Op("*", (Lit(scale), inner)) | Op("*", (inner, Lit(scale))):
                return self._linear(inner, factor * scale, scope, terms, others)
        if quantity := self._quantity(expr, scope):
            terms[quantity] += factor
        else:
            others.append(Op("*", (Lit(factor), expr)))
        return 0

    def _restrict(self, expr: Expr, scope: _Scope) -> bool:
        """Reads a choice among constants and constant ranges. True if that says all that `expr` does."""
        subjects: set[Expr] = set()
        spans = _spans(expr, subjects)
        if not spans or len(subjects) != 1 or not (quantity := self._quantity(subjects.pop(), scope)):
            return False
        low, high = min(span[0] for span in spans), max(span[1] for span in spans)
        for sign, end in ((-1, low), (1, high)):
            if isinstance(end, int):
                self.inequalities.append(Inequality({quantity: sign}, None, -sign * end, scope.sequences))
        own = all(quantity.place[: len(place) + 1] == (*place, EACH) for place in scope.sequences)
        if quantity.is_length or not own or sum(b - a + 1 for a, b in spans) > MAX_ALPHABET:
            return False
        letters = frozenset(x for a, b in spans for x in range(int(a), int(b) + 1))
        self.alphabets[quantity.place] = letters & self.alphabets.get(quantity.place, letters)
        return True


def _as_membership(expr: Expr) -> Expr:
    """`x == a or x == b` as `x in [a, b]`."""
    match expr:
        case Op("or", (Op("==", (item, first)), rest)):
            match _as_membership(rest):
                case Op("==", (same, second)) if same == item:
                    return Op("in", (item, Op("list", (first, second))))
                case Op("in", (same, Op("list", others))) if same == item:
                    return Op("in", (item, Op("list", (first, *others))))
    return expr


def _constant(expr: Expr) -> Value:
    return expr.value if isinstance(expr, Lit) else evaluator(expr, ())()


def _spans(expr: Expr, subjects: set[Expr]) -> list[tuple[float, float]] | None:
    """The ranges in which `expr` holds, if it only compares `subjects` with constants."""
    if not isinstance(expr, Op) or len(expr.args) != 2:
        return None
    left, right = expr.args
    if expr.name in ("and", "or"):
        first, second = _spans(left, subjects), _spans(right, subjects)
        if first is None or second is None:
            return None
        if expr.name == "or":
            return first + second
        return [(max(a, c), min(b, d)) for a, b in first for c, d in second if max(a, c) <= min(b, d)]
    flipped = not free_variables(left)
    subject, limit = (right, left) if flipped else (left, right)
    if free_variables(limit):
        return None
    subjects.add(subject)
    value = _constant(limit)
    if expr.name == "in" and isinstance(value, tuple) and all(isinstance(x, int) for x in value):
        return [(x, x) for x in value]
    if expr.name not in _COMPARISONS or not isinstance(value, int):
        return None
    low, high = -float("inf"), float("inf")
    for sign, slack in _COMPARISONS[expr.name]:
        low, high = (low, value - slack) if (sign > 0) != flipped else (value + slack, high)
    return [(low, high)]
