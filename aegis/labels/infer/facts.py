"""What invariants and contracts are made of: linear bounds on slots, perhaps guarded, perhaps on every element."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from aegis.labels.model.slots import EACH, LENGTH, Linear, Slot, Spec, follow
from aegis.labels.model.terms import Formula, Term, between, every, for_each, implies, le
from aegis.labels.model.units import Unit
from aegis.labels.model.values import Value


class Bound(NamedTuple):
    """`linear ≤ 0`, wherever `guard ≤ 0`. All of its slots that range over elements share their binders."""

    linear: Linear
    guard: Linear | None = None

    @property
    def slots(self) -> list[Slot]:
        return [slot for linear in (self.linear, self.guard) if linear for slot, _ in linear.terms]

    @property
    def roots(self) -> list[str]:
        return [root for slot in self.slots for root in slot.roots]

    def formula(self, scope: Mapping[str, Value]) -> Formula:
        root, *path = max((slot.binder for slot in self.slots), key=len, default=()) or ("",)
        depths = [depth for depth, step in enumerate(path) if step == EACH]

        def at(indices: tuple[Term, ...]) -> Formula:
            if len(indices) < len(depths):
                length = follow(scope[str(root)], (*path[: depths[len(indices)]], LENGTH), indices)
                return length is None or for_each(length.term, lambda index: at((*indices, index)))
            value = self.linear.value(scope, indices)
            guard = self.guard.value(scope, indices) if self.guard else 0
            return value is None or guard is None or implies(le(guard, 0), le(value, 0))

        return at(())


class Holds(NamedTuple):
    """A proposition of the spec language, wherever `guard ≤ 0`."""

    spec: Spec
    guard: Linear | None = None

    @property
    def slots(self) -> list[Slot]:
        return self.spec.slots + [slot for slot, _ in (self.guard.terms if self.guard else ())]

    @property
    def roots(self) -> list[str]:
        return self.spec.roots + [slot.root for slot in self.slots]

    def formula(self, scope: Mapping[str, Value]) -> Formula:
        applies = le(self.guard.value(scope) or 0, 0) if self.guard else True
        return applies is False or implies(applies, self.spec.value(scope))


class Hint(NamedTuple):
    """A law of the library, at the constants with which it is to be used."""

    law: Literal["mul_within", "bits_below", "pow_at_most"]
    constants: tuple[int, ...]

    def formula(self, name: str, result: Term, a: Term, b: Term = 0, *_: Term) -> Formula:
        """What it says of one operation."""
        match self.law, name, self.constants:
            case "mul_within", "*", (low_a, high_a, low_b, high_b):
                within = every(between(low_a, a, high_a), between(low_b, b, high_b))
                above = (le(x * b + y * a - x * y, result) for x, y in ((low_a, low_b), (high_a, high_b)))
                below = (le(result, x * b + y * a - x * y) for x, y in ((low_a, high_b), (high_a, low_b)))
                return implies(within, every(*above, *below))
            case "bits_below", "|" | "^", (bits,):
                top = (1 << bits) - 1
                return implies(every(between(0, a, top), between(0, b, top)), le(result, top))
            case "pow_at_most", "2**", (exponent,):
                return implies(le(a, exponent), le(result, 1 << exponent))
        return True


class Fact(NamedTuple):
    """A part of a unit's invariant (or precondition) or in its postcondition, or a hint for its proof."""

    unit: Unit
    where: Literal["before", "after", "hint"]
    content: Bound | Holds | Hint
