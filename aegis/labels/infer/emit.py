"""Writes a plan as a proof: a lemma for each unit, with its contract, invariant and measure, then `solution`."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from aegis.core.lean_text import NAMESPACE, escape, fresh_name, lean_type
from aegis.core.records import Claim
from aegis.core.spec.to_lean import Printer
from aegis.core.templating import templates
from aegis.core.types import Signature
from aegis.labels.dialect.syntax import Module, Name, walk
from aegis.labels.infer.facts import Bound, Hint, Holds
from aegis.labels.infer.search import Plan
from aegis.labels.infer.wording import Wording
from aegis.labels.model.claims import mentions
from aegis.labels.model.shapes import type_text
from aegis.labels.model.slots import ZERO, Place, Spec
from aegis.labels.model.units import RESULT, Unit, initial

_WIDTH = 112


@dataclass
class _Lemma:
    name: str
    function: str
    parameters: list[str]
    binders: list[str]
    call: str
    result: str
    post: list[str]
    given: list[str]
    folds: list[str]
    measure: str | None
    state: str | None = None
    invariant: list[str] = field(default_factory=list)


def proof(module: Module, root: Unit, plan: Plan, claim: Claim, signature: Signature) -> str:
    printer = Printer(signature)
    for expr in (*claim.pre, claim.post):
        printer.proposition(expr)
    stated = list(printer.definitions)
    writer = _Writer(module, plan, printer, ["List.Nodup"] if mentions(claim.post, "distinct") else [])
    wording = Wording(root, printer)
    given = writer.given(wording, writer.callees(wording)) + writer.folds()
    hypotheses = [f"h{number}" for number in range(1, len(claim.pre) + 1)]
    parameters = [wording.names[name] for name in root.definition.parameters]
    template = templates("aegis.labels", "templates").get_template("proof.lean.jinja")
    return template.render(
        definitions=[
            *_defaults(module),
            *(text for key, (_, text) in printer.definitions.items() if key not in stated),
        ],
        lemmas=writer.lemmas,
        introduced=parameters + [fresh_name(name, parameters) for name in hypotheses],
        given=given,
    )


def _qualified(name: str) -> str:
    return ".".join([NAMESPACE, *map(escape, name.split("."))])


def _defaults(module: Module) -> Iterator[str]:
    """`v[i]!` needs a default element."""
    held = {
        node.text
        for definition in module.definitions.values()
        for of in definition.parameters.values()
        if not isinstance(of, Name)
        for node in walk(of)
        if isinstance(node, Name)
    }
    for name in [*module.structures, *module.enums] if held & {*module.structures, *module.enums} else ():
        yield f"deriving instance Inhabited for {_qualified(name)}"


class _Writer:
    def __init__(self, module: Module, plan: Plan, printer: Printer, opened: list[str]) -> None:
        self.module, self.plan, self.printer, self.opened = module, plan, printer, opened
        self.lemmas: list[_Lemma] = []

    def callees(self, wording: Wording) -> list[tuple[str, Unit, list[str]]]:
        """Writes the lemma of each callee, and gives its name and the ghosts that it uses."""
        return [self._lemma(callee) for callee in wording.unit.callees.values()]

    def given(self, wording: Wording, callees: Sequence[tuple[str, Unit, list[str]]]) -> list[str]:
        unit = wording.unit
        found = [_qualified(name) for name in unit.unfolded]
        for name, callee, ghosts in callees:
            sources = [callee.ghosts[ghost] for ghost in ghosts]
            arguments = [wording.place(*s)[0] if isinstance(s, Place) else wording.number(s, False) for s in sources]
            found.append(" ".join([name, *arguments]))
        for fact in self.plan.facts:
            if fact.unit is unit and isinstance(fact.content, Hint):
                constants = (f"({constant})" if constant < 0 else str(constant) for constant in fact.content.constants)
                found.append(" ".join([fact.content.law, *constants]))
        return found

    def folds(self) -> list[str]:
        """The statement's definitions that `verify` is to unfold."""
        return self.opened + [name for (kind, _), (name, _) in self.printer.definitions.items() if kind == "values"]

    def _bounds(self, unit: Unit, where: str) -> list[Bound | Holds]:
        return [f.content for f in self.plan.facts if f[:2] == (unit, where) and not isinstance(f.content, Hint)]

    def _lemma(self, unit: Unit) -> tuple[str, Unit, list[str]]:
        wording, definition = Wording(unit, self.printer), unit.definition
        callees = self.callees(wording)
        before, after = self._bounds(unit, "before"), self._bounds(unit, "after")
        measure = self.plan.measures.get(unit)
        used = [root for fact in before + after for root in fact.roots] + [s.root for s, _ in (measure or ZERO).terms]
        used += [callee.ghosts[ghost].root for _, callee, ghosts in callees for ghost in ghosts]
        ghosts = [ghost for ghost in unit.ghosts if ghost in used]
        roots = {root: initial(root) if unit.is_loop and root in unit.state else root for root in definition.parameters}
        parameters = [wording.names[root] for root in roots.values()]
        types = {
            place.root: lean_type(p.type)
            for place, p in zip(unit.inputs.values(), self.printer.signature.parameters, strict=True)
        }
        binders = [f"({wording.names[ghost]} : {types.get(ghost, 'Int')})".replace(" ", "\0") for ghost in ghosts]
        for name, of in zip(parameters, definition.parameters.values(), strict=True):
            binders.append(f"({name} : {type_text(of, self.module)})".replace(" ", "\0"))
        lines = [line.replace("\0", " ") for line in textwrap.wrap(" ".join(binders), _WIDTH, break_long_words=False)]
        taken = set(wording.names.values())
        for number, text in enumerate(wording.conjuncts(_on_entry(unit, before) if unit.is_loop else before), 1):
            bare = text[1:-1] if text.startswith(("(∀", "(∃")) else text
            lines.append(f"({fresh_name(f'h{number}', taken)} : {bare})")
        lemma = _Lemma(
            name="",
            function=_qualified(definition.name),
            parameters=parameters,
            binders=lines,
            call=" ".join([_qualified(definition.name), *parameters]),
            result=wording.names[RESULT],
            post=wording.conjuncts(after),
            measure=wording.measure(measure) if measure else "0" if unit.is_loop else None,
            given=[],
            folds=[],
        )
        if unit.is_loop:
            state = [wording.names[root] for root in unit.state]
            lemma.state = state[0] if len(state) == 1 else f"({', '.join(state)})"
            frozen = [(wording.place(root, path), wording.place(initial(root), path)) for root, path in unit.frozen]
            lemma.invariant = [f"{now[0]} = {then[0]}" for now, then in frozen]
            lemma.invariant += wording.conjuncts([fact for fact in before if set(fact.roots) & set(unit.state)])
        lemma.folds = self.folds()
        lemma.given = self.given(wording, callees) + lemma.folds
        same = next((other for other in self.lemmas if replace(other, name="") == lemma), None)
        if same is None:
            lemma.name = fresh_name(f"{definition.name.replace('.', '_')}_spec", {other.name for other in self.lemmas})
            self.lemmas.append(lemma)
        return (same or lemma).name, unit, ghosts


def _on_entry(unit: Unit, invariant: Sequence[Bound | Holds]) -> list[Bound | Holds]:
    """What a loop's caller must show: the invariant at the first state, with the numerals of that state put in."""
    found: dict[Bound | Holds, None] = {}
    starts = dict(unit.starts)
    for fact in invariant:
        for slot in [inner for own in fact.slots for inner in (own.derived.slots if own.derived else [own])]:
            if slot in starts and not starts[slot].terms:
                zero = ZERO.plus(slot._replace(root=initial(slot.root))).plus(starts[slot], -1)
                found |= dict.fromkeys([Bound(zero), Bound(ZERO.plus(zero, -1))])
        for slot in fact.slots:
            if slot.derived and slot not in starts:
                starts[slot] = ZERO.plus(slot._replace(derived=_started(slot.derived, unit)))
        guard = fact.guard and fact.guard.renamed(starts, partial=True)
        if guard and not guard.terms and guard.constant > 0:
            continue
        guard = guard if guard and guard.terms else None
        if isinstance(fact, Holds):
            found[Holds(_started(fact.spec, unit), guard)] = None
        elif (linear := fact.linear.renamed(starts, partial=True)) and (
            linear.terms or (guard and linear.constant > 0)
        ):
            found[Bound(linear, guard)] = None
    return list(found)


def _started(spec: Spec, unit: Unit) -> Spec:
    places = {
        name: Place(initial(root) if root in unit.state else root, path) for name, (root, path) in spec.places.items()
    }
    return Spec(spec.expr, places, {name: n.renamed(unit.starts, partial=True) or n for name, n in spec.counts.items()})
