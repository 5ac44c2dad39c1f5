"""z3 over the model's formulas. Quantifiers are instantiated here, at the indices that occur, as in `verify`."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field

import z3

from aegis.labels.dialect.syntax import Unsupported
from aegis.labels.model.operations import OPERATIONS, product_order
from aegis.labels.model.terms import (
    AtMostZero,
    Atom,
    Cell,
    Formula,
    Junction,
    Operation,
    Quantifier,
    Sum,
    Term,
    atoms,
    between,
    implies,
    unknown,
)

_RLIMIT = 1_000_000
"""z3's own count of steps, for one query."""

_MAX_COMPARISONS = 40_000
_MAX_QUERIES = 1500
_MAX_PRODUCTS = 12
"""Only so many products are compared with each other."""

_PROBE, _INNER_PROBE = unknown("probe"), unknown("inner probe")
_TRUE = re.compile(r"\((\w+) true\)")


@dataclass
class _Universal:
    literal: str
    quantifier: Quantifier
    triggers: list[tuple[str, int, int, Term]]
    """A cell's name, and the position of an index that is `sign * probe + offset`."""
    used: dict[Term, None] = field(default_factory=dict)


class Solver:
    def __init__(self) -> None:
        self._context = z3.Context()
        self._pending = [f"(set-option :produce-unsat-cores true)(set-option :rlimit {_RLIMIT})(set-logic QF_UFLIA)"]
        self._names: dict[Atom, str] = {}
        self._functions: dict[tuple[Hashable, int], str] = {}
        self._unfolded: set[Atom] = set()
        self._is_unfolding = False
        self._cells: dict[str, list[tuple[Term, ...]]] = {}
        self._universals: list[_Universal] = []
        self._count = self._comparisons = self._queries = 0
        self._saturated = 0
        self.operations: list[Operation] = []
        self.on_operation: Callable[[Operation], None] = lambda _: None

    def literal(self) -> str:
        self._count += 1
        self._pending.append(f"(declare-const b{self._count} Bool)")
        return f"b{self._count}"

    def require(self, formula: Formula | str, *conditions: str) -> None:
        """Asserts the formula, or literal, wherever all of the literals `conditions` hold."""
        if formula is not True:
            text = formula if isinstance(formula, str) else self._formula(formula, None)
            self._pending.append(f"(assert (=> {' '.join(conditions)} {text}))" if conditions else f"(assert {text})")

    def goal(self, failure: Formula, condition: str, shares_witness: bool) -> str:
        """A literal for `condition` and `failure`. Goals with one quantifier a level may share its witness."""
        literal, text = self.literal(), self._formula(failure, 0 if shares_witness else None)
        self._pending.append(f"(assert (= {literal} (and {condition} {text})))")
        return literal

    def failing(self, goals: Sequence[str], assumptions: Iterable[str]) -> list[str]:
        """Those of `goals` that hold in one model where any does; all of them, if z3 gives up."""
        answer = self._check(goals, assumptions)
        found = _TRUE.findall(self._run(f"(get-value ({' '.join(goals)}))")) if answer == "sat" else []
        return [] if answer == "unsat" else found or list(goals)

    def core(self, goals: Sequence[str], assumptions: Iterable[str]) -> list[str] | None:
        """Assumptions that rule out all of `goals`, or None."""
        if self._check(goals, assumptions) != "unsat":
            return None
        return re.findall(r"\w+", self._run("(get-unsat-core)"))

    def _check(self, goals: Sequence[str], assumptions: Iterable[str]) -> str:
        self._queries += 1
        if self._queries > _MAX_QUERIES:
            raise Unsupported("past the search's budget")
        self._saturate()
        query = self.literal()
        self.require(f"(or false {' '.join(goals)})", query)
        return self._run(f"(check-sat-assuming ({query} {' '.join(assumptions)}))")

    def _run(self, command: str) -> str:
        text, self._pending = "".join([*self._pending, command]), []
        try:
            answer: str = z3.Z3_eval_smtlib2_string(self._context.ref(), text)
        except z3.Z3Exception:
            raise Unsupported("z3 gave up") from None
        return answer.strip()

    def _formula(self, formula: Formula, depth: int | None) -> str:
        match formula:
            case AtMostZero(term):
                self._comparisons += 1
                if self._comparisons > _MAX_COMPARISONS:
                    raise Unsupported("past the search's budget")
                return f"(<= {self._sum(term)} {_number(-term.constant)})"
            case Junction(conjunctive, parts):
                return f"({'and' if conjunctive else 'or'} {' '.join([self._formula(part, depth) for part in parts])})"
            case Quantifier(True):
                self._universals.append(_Universal(self.literal(), formula, _triggers(formula)))
                return self._universals[-1].literal
            case Quantifier(False, length, body):
                self._count += 1
                witness = unknown(f"witness {self._count}" if depth is None else f"element {depth}")
                inside = self._formula(body(witness), None if depth is None else depth + 1)
                return f"(and {self._formula(between(0, witness, length - 1), None)} {inside})"
        return "true" if formula else "false"

    def _sum(self, term: Sum) -> str:
        parts = [
            self._atom(atom) if weight == 1 else f"(* {_number(weight)} {self._atom(atom)})"
            for atom, weight in term.parts.items()
        ]
        return parts[0] if len(parts) == 1 else f"(+ {' '.join(parts)})"

    def _term(self, term: Term) -> str:
        if isinstance(term, int):
            return _number(term)
        return f"(+ {self._sum(term)} {_number(term.constant)})" if term.constant else self._sum(term)

    def _atom(self, atom: Atom) -> str:
        if isinstance(atom, Operation) and atom.name == "fold":
            return self._fold(atom)
        if name := self._names.get(atom):
            return name
        if isinstance(atom, Cell):
            name = self._names[atom] = self._application(atom.name, atom.indices)
            self._cells.setdefault(atom.name, []).append(atom.indices)
            for relation, limit in ((">=", atom.low), ("<=", atom.high)):
                if limit is not None and abs(limit) < 1 << 128:
                    self.require(f"({relation} {name} {_number(limit)})")
        elif atom.name == "if":
            condition, then, otherwise = atom.args
            value = f"(ite {self._formula(condition, None)} {self._term(then)} {self._term(otherwise)})"
            name = self._names[atom] = f"t{len(self._names)}"
            self._pending.append(f"(define-fun {name} () Int {value})")
        else:
            name = self._names[atom] = self._application(atom.name, atom.args)
            self.require(OPERATIONS[atom.name].law(Sum({atom: 1}), *atom.args))
            products = [other for other in self.operations if other.name == "*" == atom.name]
            for other in products if len(products) < _MAX_PRODUCTS else ():
                self.require(product_order(atom, other))
            self.operations.append(atom)
            self.on_operation(atom)
        return name

    def _fold(self, atom: Operation) -> str:
        """A fold is unfolded once, and what that brings is not unfolded again."""
        folding, *args = atom.args
        if atom not in self._names:
            self._names[atom] = self._application(folding, args)
        if atom not in self._unfolded and not self._is_unfolding:
            self._unfolded.add(atom)
            self._is_unfolding = True
            self.require(folding.law(Sum({atom: 1}), *args))
            self._is_unfolding = False
        return self._names[atom]

    def _application(self, function: Hashable, args: Sequence[Term]) -> str:
        if (function, len(args)) not in self._functions:
            self._functions[function, len(args)] = f"f{len(self._functions)}"
            self._pending.append(f"(declare-fun f{len(self._functions) - 1} ({'Int ' * len(args)}) Int)")
        name = self._functions[function, len(args)]
        return f"({name} {' '.join(map(self._term, args))})" if args else name

    def _saturate(self) -> None:
        for _ in range(2):
            if self._saturated == len(self._names) + len(self._universals):
                return
            cells = {name: list(found) for name, found in self._cells.items()}
            for universal in self._universals:
                if not universal.triggers:
                    self._instantiate(universal, 0)
                for name, position, sign, offset in universal.triggers:
                    for indices in cells.get(name, ()):
                        self._instantiate(universal, (indices[position] - offset) * sign)
        self._saturated = len(self._names) + len(self._universals)

    def _instantiate(self, universal: _Universal, index: Term) -> None:
        if index not in universal.used:
            universal.used[index] = None
            inside = between(0, index, universal.quantifier.length - 1)
            self.require(inside is False or implies(inside, universal.quantifier.body(index)), universal.literal)


def _triggers(quantifier: Quantifier) -> list[tuple[str, int, int, Term]]:
    (probe,) = _PROBE.parts
    found: dict[tuple[str, int, int, Term], None] = {}
    for atom in atoms(quantifier.body(_PROBE), _INNER_PROBE):
        for position, index in enumerate(atom.indices if isinstance(atom, Cell) else ()):
            if isinstance(index, Sum) and (sign := index.parts.get(probe, 0)) in (1, -1):
                offset = index - _PROBE * sign
                if not any(inner.name in ("probe", "inner probe") for inner in atoms(offset)):
                    found[atom.name, position, sign, offset] = None
    return list(found)


def _number(value: int) -> str:
    return str(int(value)) if value >= 0 else f"(- {-value})"
