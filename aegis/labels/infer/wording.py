"""Writes slots and bounds as Lean."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from aegis.core.lean_text import escape, fresh_name
from aegis.core.spec.operators import ATOM, SUM
from aegis.core.spec.syntax import Op, Var
from aegis.core.spec.terms import INT, NAT, PROP, Term, convert
from aegis.core.spec.to_lean import Printer
from aegis.core.types import AdtType, BoolType, IntType, SeqType
from aegis.labels.dialect.syntax import Unsupported
from aegis.labels.infer.facts import Bound, Holds
from aegis.labels.model.shapes import INTEGER, NATURAL, Enum, Fields, Many, Shape
from aegis.labels.model.slots import EACH, LENGTH, ZERO, Linear, Path, Slot, Spec
from aegis.labels.model.units import RESULT, Unit

_RESERVED = frozenset({"solution", "fuel", "enough", "ih", "invariant", "values", "loop", "min", "max", "Statement"})


@dataclass
class Wording:
    unit: Unit
    printer: Printer
    """Holds the definitions that read a list or a tree."""
    names: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for root in [*self.unit.shapes, "x", "y", "z"]:
            wanted = "r" if root == RESULT else root.replace("'", "")
            self.names.setdefault(root, fresh_name(wanted, _RESERVED | set(self.names.values())))
        taken = _RESERVED | {self.names[root] for root in self.unit.shapes}
        self.binders = [fresh_name(name, taken) for name in ("x", "y", "z", "w")]

    def place(self, root: str, path: Path) -> tuple[str, Shape]:
        """The term at a path, in terms of the binders of its `EACH` steps."""
        text, of, depth = self.names[root], self.unit.shapes[root], 0
        for step in path:
            if isinstance(of, Fields):
                text, of = f"{text}.{escape(str(step))}", of.fields[str(step)]
            elif step == LENGTH:
                text, of = f"{self._items(text, of)}.length", NATURAL
            else:
                element = of.element if isinstance(of, Many) else of.payload if isinstance(of, Enum) else None
                assert element is not None
                text, of = self.binders[depth] if step == EACH else f"{self._items(text, of)}[{step}]!", element
                depth += step == EACH
        return text, of

    def _items(self, text: str, of: Shape) -> str:
        if isinstance(of, Many):
            return f"{text}.toList" if of.is_option else f"{text}.val"
        assert isinstance(of, Enum)
        if all(adt.name != of.name for adt in self.printer.signature.adts):
            raise Unsupported("a list or tree that the entry function does not mention")
        return f"{self.printer.term(Op('values', (Var('t'),)), {'t': Term(text, AdtType(of.name))})}"

    def term(self, spec: Spec) -> Term:
        # No bound variable may hide one of the lemma's.
        scope = {f"taken {name}": Term(name, NAT) for name in self.names.values()}
        for name, place in spec.variables.items():
            text, of = self.place(*place)
            if name in self.printer.scope:
                scope[name] = Term(text, self.printer.scope[name].sort)
            else:
                number = of.element if isinstance(of, Many) else of
                assert isinstance(number, IntType)
                scope[name] = Term(text, SeqType(number) if isinstance(of, Many) else number)
        for name, count in spec.counts.items():
            text = self.measure(count)
            scope[name] = Term(text, NAT, SUM if " " in text else ATOM, literal=not count.terms)
        return self.printer.term(spec.expr, scope)

    def number(self, slot: Slot, as_int: bool) -> str:
        if slot.derived:
            return f"{convert(self.term(slot.derived), INT):70}"
        text, of = self.place(slot.root, slot.path)
        if isinstance(of, BoolType):
            text += ".toNat"
        elif of not in (INTEGER, NATURAL):
            text += ".val"
        return f"({text} : Int)" if as_int and not (isinstance(of, IntType) and of.signed) else text

    def total(self, linear: Linear, as_int: bool) -> str:
        terms = [(weight, self.number(slot, as_int)) for slot, weight in linear.terms]
        words = [(w < 0, text if abs(w) == 1 else f"{abs(w)} * {text}") for w, text in terms]
        words += [(linear.constant < 0, str(abs(linear.constant)))] if linear.constant or not terms else []
        (is_negative, first), *rest = sorted(words, key=lambda word: word[0])
        return "-" * is_negative + first + "".join(f" {'-' if minus else '+'} {word}" for minus, word in rest)

    def comparison(self, linear: Linear, relation: str = "≤") -> str:
        as_int = any(slot.low < 0 for slot, _ in linear.terms)
        left = Linear(tuple(term for term in linear.terms if term[1] > 0))
        right = ZERO.plus(left).plus(linear, -1)
        if relation == "≤" and right.constant == -1 and left.terms and right.terms:
            relation, right = "<", right.plus(1)
        if as_int and not left.terms and len(right.terms) == 2 and relation == "≤":
            smaller = Linear((max(right.terms, key=lambda term: (term[1], term[0].low)),), right.constant)
            left, right = left.plus(smaller, -1), right.plus(smaller, -1)
        elif not left.terms or (right.constant < 0 and (right.terms or not as_int)):
            moved = right.constant if as_int or right.constant < 0 else 0
            left, right = left.plus(-moved), right.plus(-moved)
        if relation == "=" and not left.terms:
            left, right = right, left
        return f"{self.total(left, as_int)} {relation} {self.total(right, as_int)}"

    def measure(self, linear: Linear) -> str:
        """A `Nat` that is the measure wherever that is positive."""
        if any(slot.low < 0 for slot, _ in linear.terms):
            return f"({self.total(linear, as_int=True)}).toNat"
        gains = Linear(tuple(term for term in linear.terms if term[1] > 0), max(linear.constant, 0))
        losses = gains.plus(linear, -1)
        text = self.total(losses, as_int=False)
        return self.total(gains, as_int=False) + (
            "" if losses == ZERO else f" - ({text})" if " " in text else f" - {text}"
        )

    def conjuncts(self, facts: Sequence[Bound | Holds]) -> list[str]:
        """Two opposite bounds make an equation, and bounds on the same elements share their quantifier."""
        bounds = [fact for fact in facts if isinstance(fact, Bound)]
        groups: dict[tuple[Path, Linear | None, int], list[Linear]] = {}
        for position, bound in enumerate(bounds):
            binder = max((slot.binder for slot in bound.slots), key=len, default=())
            opposite = Bound(ZERO.plus(bound.linear, -1), bound.guard)
            alone = (
                0
                if binder or bound.guard
                else min(position, bounds.index(opposite) if opposite in bounds else position)
            )
            groups.setdefault((binder, bound.guard, alone), []).append(bound.linear)
        found = []
        for (binder, guard, _), linears in groups.items():
            prefix = f"{self.comparison(guard)} → " if guard else ""
            prefix += "".join(self._quantifiers(binder))
            text = " ∧ ".join(self._comparisons(linears))
            found.append(f"({prefix}{text})" if prefix else text)
        for spec, guard in (fact for fact in facts if isinstance(fact, Holds)):
            claim = convert(self.term(spec), PROP)
            found.append(f"({self.comparison(guard)} → {claim:25})" if guard else f"{claim:36}")
        return found

    def _comparisons(self, linears: Sequence[Linear]) -> Iterator[str]:
        for position, linear in enumerate(linears):
            if (opposite := ZERO.plus(linear, -1)) not in linears[:position]:
                yield self.comparison(linear, "=" if opposite in linears else "≤")

    def _quantifiers(self, binder: Path) -> Iterator[str]:
        depths = [depth for depth, step in enumerate(binder) if step == EACH and depth]
        for name, depth in zip(self.binders, depths, strict=False):
            yield f"∀ {name} ∈ {self._items(*self.place(str(binder[0]), binder[1:depth]))}, "
