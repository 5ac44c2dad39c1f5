"""Finds, for the claims of one precondition, the contracts and measures that prove each."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from aegis.core.spec.syntax import RESULT as SPEC_RESULT
from aegis.core.spec.syntax import Expr
from aegis.core.values import Input
from aegis.labels.dialect.syntax import Module, Number, Unsupported, walk
from aegis.labels.infer import claimed, growth, templates
from aegis.labels.infer.facts import Bound, Fact, Holds
from aegis.labels.infer.houdini import Goals, Houdini
from aegis.labels.infer.measures import measures, value
from aegis.labels.infer.ranges import ANY
from aegis.labels.infer.samples import Samples
from aegis.labels.infer.templates import Site
from aegis.labels.model.claims import mentions, translate
from aegis.labels.model.machine import Scope
from aegis.labels.model.shapes import fresh
from aegis.labels.model.slots import ZERO, Linear, read
from aegis.labels.model.terms import Formula, Sum, atoms, comparisons, every, le, lt
from aegis.labels.model.traces import trace
from aegis.labels.model.units import RESULT, Check, Return, Unit


class Plan(NamedTuple):
    facts: Sequence[Fact]
    measures: Mapping[Unit, Linear]


class Search:
    """Raises `Unsupported` where it cannot show that the program returns."""

    def __init__(
        self,
        module: Module,
        root: Unit,
        pre: Sequence[Expr],
        posts: Sequence[Expr],
        inputs: Iterable[Input],
    ) -> None:
        self.root, self.pre, self.units = root, pre, list(root.tree())
        # `verify` opens `distinct` only where the postcondition asks for it.
        self.precondition = every(*self._translated([c for c in pre if not mentions(c, "distinct")], root.scope))
        self.traces = trace(module, root, inputs)
        self.measures = {u: measures(u, self.traces[u]) for u in self.units if any(u.repeats())}
        if not all(self.measures.values()):
            raise Unsupported("no measure")
        self.houdini = Houdini(root, self.precondition)
        self.literals = sorted(
            {n.value for d in module.definitions.values() for n in walk(d.body) if type(n) is Number}
        )
        self.sites = self._sites(module, posts)
        self.checks = {
            unit: {
                goal: step.event.what
                for step in unit.steps
                if isinstance(step.event, Check)
                for goal in self.houdini.goal(unit, step, step.event.condition)
            }
            for unit in self.units
        }
        self.is_widened = False
        self._infer()
        try:
            self.total = self._totality()
        except Unsupported:
            self._widen()
            self.total = self._totality()

    def plan(self, post: Expr) -> Plan:
        if claimed.is_nested(post):
            raise Unsupported("nested folds in the statement")
        ends = [(step, step.event.scope) for step in self.root.steps if isinstance(step.event, Return)]
        goals = [g for step, scope in ends for g in self.houdini.goal(self.root, step, self._formula(post, scope))]
        needed = self.houdini.support({self.root: goals}, self.total.facts)
        if needed is None:
            output = self.root.shapes[RESULT]
            own = [f for site in self.sites for f in _facts(site, claimed.candidates(site, post, self.pre, output))]
            self.houdini.prune(own)
            if not self.is_widened and self.houdini.failing(self.root, goals):
                self._widen()
            if (needed := self.houdini.support({self.root: goals}, self.total.facts)) is None:
                raise Unsupported("no invariant gives the postcondition")
        return Plan([fact for fact in self.houdini.live if fact in needed], self.total.measures)

    def _formula(self, expr: Expr, scope: Scope) -> Formula:
        variables = {name: scope[place.root] for name, place in self.root.inputs.items()}
        formula: Formula = translate(expr, variables | {SPEC_RESULT: scope.get(RESULT)})
        # A quantifier's body is translated late, so what has no model must be met here.
        list(atoms(formula, ANY))
        return formula

    def _translated(self, exprs: Sequence[Expr], scope: Scope) -> Iterator[Formula]:
        for expr in exprs:
            with suppress(Unsupported):
                yield self._formula(expr, scope)

    def _sites(self, module: Module, posts: Sequence[Expr]) -> list[Site]:
        constants = {-1, 0, 1, *self.literals, *(literal - 1 for literal in self.literals if literal > 2)}
        constants |= {sign * term.constant for term in comparisons(self.precondition, ANY) for sign in (1, -1)}
        asked = {self.root: list(dict.fromkeys(self._claimed(module, posts)))}
        sites, clocks = [], {self.root: list[Linear]()}
        for unit in self.units[1:]:
            assert unit.parent is not None
            inherited = ((sign, limit.renamed(unit.inherited)) for sign, limit in asked[unit.parent])
            asked[unit] = [(sign, limit) for sign, limit in inherited if limit]
            outer = [clock for each in clocks[unit.parent] if (clock := each.renamed(unit.inherited))]
            clocks[unit] = outer + [clock for clock in [self._clock(unit, is_end=False)] if clock]
            for is_end, slots, samples in (
                (False, unit.before, self.traces[unit].before),
                (True, unit.after, self.traces[unit].after),
            ):
                clock = self._clock(unit, is_end)
                sites.append(Site(unit, Samples(slots, samples), is_end, clock, outer, sorted(constants), asked[unit]))
        return sites

    def _claimed(self, module: Module, posts: Sequence[Expr]) -> Iterator[tuple[int, Linear]]:
        """The comparisons of one number of the result with the inputs."""
        scope = self.root.scope | {RESULT: fresh(self.root.shapes[RESULT], RESULT, module)}
        terms = {slot: read(slot, scope) for slot in self.root.before if not slot.binder}
        named = {next(iter(term.parts)): slot for slot, term in terms.items() if isinstance(term, Sum)}
        for formula in self._translated(posts, scope):
            for term in comparisons(formula, ANY):
                signs = [weight for atom, weight in term.parts.items() if atom not in named]
                if signs in ([1], [-1]):
                    inputs = tuple((named[atom], weight) for atom, weight in term.parts.items() if atom in named)
                    yield signs[0], ZERO.plus(Linear(inputs, term.constant))

    def _clock(self, unit: Unit, is_end: bool) -> Linear | None:
        """How far a loop's measure has fallen; at its end, all of it. A recursive call goes through its measure."""
        if unit not in self.measures:
            return None
        measure = self.measures[unit][0]
        if not unit.is_loop:
            return measure if is_end else None
        start = measure.renamed(unit.starts, partial=True)
        return start if is_end or start is None else start.plus(measure, -1)

    def _infer(self) -> None:
        relations = [_facts(site, templates.relations(site)) for site in self.sites]
        others = [_facts(site, [*templates.limits(site), *templates.guarded(site)]) for site in self.sites]
        trusted = [fact for facts in relations for fact in facts]
        candidates = trusted + [fact for facts in others for fact in facts]
        self.houdini.prune([*candidates, *self._magnitudes(trusted)])

    def _widen(self) -> None:
        """Tries once more, with looser relations, and with magnitudes that rest only on what z3 confirmed."""
        self.is_widened = True
        for more in (self._looser, lambda: self._magnitudes(list(self.houdini.live))):
            if added := [fact for fact in more() if fact not in self.houdini.known]:
                self.houdini.prune([*self.houdini.known, *added])

    def _looser(self) -> Iterator[Fact]:
        for site in self.sites:
            generous = replace(site, is_generous=True)
            yield from _facts(site, [*templates.relations(generous), *templates.guarded(generous)])

    def _magnitudes(self, trusted: Sequence[Fact]) -> Iterator[Fact]:
        known = {}
        for unit in self.units:
            before, after = (
                [fact.content for fact in trusted if fact[:2] == (unit, where) and isinstance(fact.content, Bound)]
                for where in ("before", "after")
            )
            measure = self.measures[unit][0] if unit in self.measures else None
            overshoot = max([0, *(-value(measure, sample) for _, sample in self.traces[unit].moves if measure)])
            known[unit] = growth.Known(before, after, measure, min(overshoot, 16))
        guesses = growth.guess(self.root, self.precondition, known, [n for n in self.literals if n > 16][-3:])
        slacks: dict[Unit, list[Linear]] = {self.root: []}
        for site in self.sites:
            unit, found = site.unit, guesses[site.unit]
            assert unit.parent is not None
            outer = [slack for each in slacks[unit.parent] if (slack := each.renamed(unit.inherited))]
            clock = site.clock
            own = [Linear((), rate * count).plus(clock, -rate) for rate, count in found.rates if clock]
            if unit in self.measures and not unit.is_loop and not site.is_end:
                own = [ZERO.plus(self.measures[unit][0], rate) for rate, _ in found.rates]
            here = outer + own + [slack.plus(other) for slack in own for other in outer]
            slacks.setdefault(unit, here)
            if box := found.after if site.is_end else found.before:
                yield from _facts(site, templates.magnitudes(site, box, here))
        yield from (Fact(unit, "hint", hint) for unit, found in guesses.items() for hint in found.hints)

    def _totality(self) -> Plan:
        goals: Goals = {}
        chosen = {}
        for unit in self.units:
            goals[unit] = list(self.checks[unit])
            if failing := self.houdini.failing(unit, goals[unit]):
                raise Unsupported(f"no invariant rules out a failure ({self.checks[unit][failing[0]]})")
        for unit, proposed in self.measures.items():
            for measure in proposed:
                now = measure.value(unit.scope) or 0
                falls = [
                    goal
                    for step, scope in unit.repeats()
                    for goal in self.houdini.goal(unit, step, every(lt(measure.value(scope) or 0, now), le(1, now)))
                ]
                if not self.houdini.failing(unit, falls):
                    chosen[unit] = measure
                    goals[unit] += falls
                    break
            else:
                raise Unsupported("no measure")
        if (needed := self.houdini.support(goals)) is None:
            raise Unsupported("z3 gave up")
        return Plan(list(needed), chosen)


def _facts(site: Site, bounds: Iterable[Bound | Holds]) -> list[Fact]:
    return [Fact(site.unit, "after" if site.is_end else "before", bound) for bound in bounds]
