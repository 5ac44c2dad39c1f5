"""Prunes candidate facts to the largest inductive set, then finds the few of them that a goal needs."""

from collections.abc import Iterable, Iterator, Sequence

from aegis.labels.infer.facts import Bound, Fact, Hint, Holds
from aegis.labels.infer.smt import Solver
from aegis.labels.model.machine import Scope
from aegis.labels.model.terms import Formula, Operation, Sum, negate
from aegis.labels.model.units import Assume, Call, Check, Continue, Return, Step, Unit


class _Theory:
    """One unit's paths in a solver, with a literal for each fact that it may assume and for each that it must show."""

    def __init__(self, unit: Unit, precondition: Formula) -> None:
        self.unit, self.solver = unit, Solver()
        self.assumed: dict[Fact, str] = {}
        self.shown: dict[Fact, list[str]] = {}
        self.reached = {unit.steps[0]: "true"}
        """For each step: that the run gets as far as it."""
        self.passed: dict[Step, str] = {}
        self.solver.on_operation = self._apply_hints
        self.solver.require(precondition)
        for step in unit.steps:
            passed = self.passed[step] = self.reached[step]
            if isinstance(step.event, Assume | Check | Call):
                passed = self.passed[step] = self.solver.literal()
                self.solver.require(self.reached[step], passed)
                self.solver.require(isinstance(step.event, Call) or step.event.condition, passed)
            self.reached |= dict.fromkeys(step.following.values(), passed)

    def goal(self, step: Step, formula: Formula, shares_witness: bool = False) -> list[str]:
        return [] if formula is True else [self.solver.goal(negate(formula), self.reached[step], shares_witness)]

    def add(self, fact: Fact) -> None:
        content = fact.content
        if isinstance(content, Hint):
            if fact.unit is self.unit:
                self.assumed[fact] = self.solver.literal()
                for operation in list(self.solver.operations):
                    self._apply_hint(fact, operation)
            return
        for condition, scope in self._holding(fact):
            if fact not in self.assumed:
                self.assumed[fact] = self.solver.literal()
            self.solver.require(content.formula(scope), self.assumed[fact], condition)
        for step, scope in self._due(fact, content):
            self.shown.setdefault(fact, []).extend(self.goal(step, content.formula(scope), isinstance(content, Bound)))

    def _holding(self, fact: Fact) -> Iterator[tuple[str, Scope]]:
        if fact.where == "before" and fact.unit is self.unit:
            yield "true", self.unit.scope
        for step in self.unit.steps if fact.where == "after" else ():
            if isinstance(step.event, Call) and step.event.unit is fact.unit:
                yield self.passed[step], step.event.scope

    def _due(self, fact: Fact, content: Bound | Holds) -> Iterator[tuple[Step, Scope]]:
        own = fact.unit is self.unit
        for step in self.unit.steps:
            match step.event, fact.where:
                case Call(unit, scope), "before" if unit is fact.unit:
                    yield step, scope
                case Continue(scope), "before" if own:
                    if any(scope[root] is not self.unit.scope[root] for root in content.roots):
                        yield step, scope
                case Return(scope), "after" if own:
                    yield step, scope

    def _apply_hints(self, operation: Operation) -> None:
        for fact in [fact for fact in self.assumed if fact.where == "hint"]:
            self._apply_hint(fact, operation)

    def _apply_hint(self, fact: Fact, operation: Operation) -> None:
        assert isinstance(fact.content, Hint)
        law = fact.content.formula(operation.name, Sum({operation: 1}), *operation.args)
        self.solver.require(law, self.assumed[fact])


Goals = dict[Unit, list[str]]


class Houdini:
    def __init__(self, root: Unit, precondition: Formula) -> None:
        self._theories = {unit: _Theory(unit, unit is not root or precondition) for unit in root.tree()}
        self.known: dict[Fact, None] = {}
        self.live: dict[Fact, None] = {}

    def goal(self, unit: Unit, step: Step, formula: Formula) -> list[str]:
        return self._theories[unit].goal(step, formula)

    def prune(self, candidates: Iterable[Fact]) -> None:
        """Adds to `live` the most of `candidates` that, with it, imply themselves."""
        trial = dict.fromkeys(fact for fact in candidates if fact not in self.live)
        for fact in trial:
            if fact not in self.known:
                self.known[fact] = None
                for unit in (fact.unit, fact.unit.parent):
                    if unit:
                        self._theories[unit].add(fact)
        stale = dict.fromkeys(self._theories.values())
        while stale:
            theory = next(iter(stale))
            goals = {goal: fact for fact, due in theory.shown.items() if fact in trial for goal in due}
            failing = theory.solver.failing(list(goals), self._literals(theory, self.live | trial)) if goals else []
            if not failing:
                del stale[theory]
            for fact in dict.fromkeys(goals[goal] for goal in failing):
                del trial[fact]
                user = fact.unit if fact.where == "before" else fact.unit.parent
                stale |= dict.fromkeys(self._theories[unit] for unit in (user, fact.unit) if unit)
        self.live |= trial

    def failing(self, unit: Unit, goals: Sequence[str]) -> list[str]:
        theory = self._theories[unit]
        return theory.solver.failing(goals, self._literals(theory, self.live)) if goals else []

    def support(self, goals: Goals, base: Iterable[Fact] = ()) -> dict[Fact, None] | None:
        """`base`, which is inductive, and few more live facts, that together are inductive and imply the goals."""
        needed = dict.fromkeys(base)
        pending = {unit: list(due) for unit, due in goals.items() if due}
        while pending:
            # Callees last, as what they must show grows with what their callers need.
            unit = next(unit for unit in self._theories if unit in pending)
            if (added := self._core(self._theories[unit], pending.pop(unit), needed)) is None:
                return None
            needed |= dict.fromkeys(added)
            for fact in added:
                for other in (fact.unit, fact.unit.parent):
                    if other and (due := self._theories[other].shown.get(fact)):
                        pending.setdefault(other, []).extend(due)
        return needed

    def _core(self, theory: _Theory, goals: list[str], free: dict[Fact, None]) -> list[Fact] | None:
        given = self._literals(theory, free)
        facts = {literal: fact for fact, literal in theory.assumed.items() if fact in self.live and fact not in free}

        def enough(literals: Sequence[str]) -> list[str] | None:
            core = theory.solver.core(goals, [*given, *literals])
            return None if core is None else [literal for literal in literals if literal in core]

        if enough([]) is not None:
            return []
        ranked = sorted(facts, key=lambda literal: _cost(facts[literal]))
        plain = [literal for literal in ranked if _cost(facts[literal])[0] == 0]
        core = enough(plain) if 0 < len(plain) < len(ranked) else None
        if (core := core or enough(ranked)) is None:
            return None
        for literal in core[::-1] if len(core) > 1 else ():
            if literal in core:
                core = enough([other for other in core if other != literal]) or core
        return [facts[literal] for literal in core]

    @staticmethod
    def _literals(theory: _Theory, facts: dict[Fact, None]) -> list[str]:
        return [literal for fact, literal in theory.assumed.items() if fact in facts]


def _cost(fact: Fact) -> tuple[int, int]:
    """How much a fact adds to a proof. Those of the first rank are tried alone first."""
    if isinstance(fact.content, Hint):
        return 0, 0
    slots = fact.content.slots
    ghosts = sum(root in fact.unit.ghosts for root in fact.content.roots)
    size = len(fact.content.roots) + sum(bool(slot.binder) for slot in slots)
    return ghosts + (len(slots) > 2) + bool(fact.content.guard), size
