"""Builds a program's units, by running each along all of its paths on unknown values."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from aegis.core.lean_text import fresh_name
from aegis.core.types import USIZE
from aegis.labels.dialect.syntax import Apply, Definition, If, Match, Module, Name, Number, Unsupported, items, walk
from aegis.labels.model.machine import Machine, Scope
from aegis.labels.model.shapes import INTEGER, Fields, Many, Shape, fresh, shape
from aegis.labels.model.slots import LENGTH, ZERO, Place, Slot, follow, read, slots
from aegis.labels.model.terms import Formula, Term, between, eq, for_each, le, negate, unknown
from aegis.labels.model.units import RESULT, Assume, Call, Check, Continue, Event, Return, Step, Unit, initial
from aegis.labels.model.values import Data, Opaque, Scalar, Seq, Struct, Value, elements

_MAX_UNFOLDED_PATHS = 24
"""Past this, a unit's branching helpers get lemmas of their own."""

_MAX_PATHS = 100
_MAX_UNITS = 24


class _TooManyPaths(Exception):
    pass


class _Ended(Exception):
    """The path cannot go on."""


def build(module: Module, entry: str, names: Sequence[str]) -> Unit:
    """The root unit, which calls `entry` on unknown arguments. Statements know those by `names`."""
    if entry not in module.definitions:
        raise Unsupported("Lean outside the dialect")
    root = _declare(module.definitions[entry], None, module)
    root.inputs = {name: Place(own, ()) for name, own in zip(names, root.definition.parameters, strict=True)}
    pending, fixed = [root], _fixed_indices(module)
    for unit in pending:
        if len(pending) > _MAX_UNITS:
            raise Unsupported("too many loops")
        _list_slots(unit, module, fixed)
        try:
            _Paths(module, unit, unfold_all=True).explore(_MAX_UNFOLDED_PATHS)
        except _TooManyPaths:
            try:
                _Paths(module, unit, unfold_all=False).explore(_MAX_PATHS)
            except _TooManyPaths:
                raise Unsupported("too many paths") from None
        pending += unit.callees.values()
    return root


def _fixed_indices(module: Module) -> int:
    """How many of a row's first elements the program reads by a literal index."""
    found = [
        node.args[-1].value
        for definition in module.definitions.values()
        for node in walk(definition.body)
        if isinstance(node, Apply) and ".index" in node.head and isinstance(node.args[-1], Number)
    ]
    return min(max(found, default=-1) + 1, 5) if any(found) else 0


def _declare(definition: Definition, parent: Unit | None, module: Module) -> Unit:
    unit = Unit(definition, parent, {name: shape(of, module) for name, of in definition.parameters.items()})
    if parent and definition.loop:
        parts = items(definition.loop[1])
        unit.state = tuple(part.text for part in parts if isinstance(part, Name) and part.text in unit.shapes)
        if len(unit.state) != len(parts) and parts != [Name("()")]:
            raise Unsupported("Lean outside the dialect")
        unit.shapes |= {initial(root): unit.shapes[root] for root in unit.state}
    elif parent and definition.recursive:
        unit.state = tuple(definition.parameters)
    unit.scope = {root: fresh(of, root, module) for root, of in unit.shapes.items()}
    unit.shapes[RESULT] = shape(definition.returns, module)
    for root in unit.state if unit.is_loop else ():
        for path in _frozen(unit.shapes[root]):
            unit.frozen.append((root, path))
            unit.scope[root] = _put(unit.scope[root], path, follow(unit.scope[initial(root)], path, ()))
    return unit


def _frozen(of: Shape, backward: bool = False) -> Iterator[tuple[str, ...]]:
    """The end of an iterator that it does not take items from."""
    names = list(of.fields) if isinstance(of, Fields) else []
    if names in (["start", "end"], ["start", "end", "exhausted"]):
        yield ("start" if backward else "end",)
    elif names == ["slice", "i"]:
        yield ("i" if backward else "slice",)
    elif isinstance(of, Fields) and names[:1] == ["iter"]:
        yield from [("step_by",)] if "step_by" in names else []
        yield from (("iter", *path) for path in _frozen(of.fields["iter"], backward != (names == ["iter"])))


def _put(whole: Value, path: tuple[str, ...], part: Value) -> Value:
    return Struct(whole.fields | {path[0]: _put(whole.fields[path[0]], path[1:], part)}) if path else part


def _list_slots(unit: Unit, module: Module, fixed: int) -> None:
    for root, of in unit.shapes.items():
        found = [
            slot
            for slot in slots(root, of, fixed)
            if not any(root == owner and slot.path[: len(path)] == path for owner, path in unit.frozen)
            and not (slot.binder and _is_past(slot, unit))
        ]
        if unit.parent is None and root != RESULT and isinstance(of, Many) and isinstance(of.element, Many):
            found.append(Slot(root, (0, LENGTH), 0, USIZE.max))
        (unit.after if root == RESULT else unit.before).extend(found)
    if unit.parent:
        _inherit_inputs(unit, unit.parent, module)
        _inherit(unit, unit.parent, module)
    unit.after[:0] = [slot for slot in unit.before if not (unit.is_loop and unit.changes(slot))]


def _is_past(slot: Slot | Place, unit: Unit) -> bool:
    """Whether the slot is in the initial value of something that the loop changes."""
    is_kept = any(slot.root == initial(root) and slot.path[: len(path)] == path for root, path in unit.frozen)
    return slot.root in map(initial, unit.state) and not is_kept


def _inherit_inputs(unit: Unit, parent: Unit, module: Module) -> None:
    """Finds each argument of the entry function among the unit's own, or else makes it a ghost."""
    calls = parent.calls(unit)
    places = [Place(root, ()) for root in unit.scope if root not in unit.state]
    places += [Place(initial(root), path) for root, path in unit.frozen]
    for name, (root, path) in parent.inputs.items():
        value = follow(parent.scope[root], path, ())
        same = (p for p in places if all(follow(call.scope[p.root], p.path, ()) == value for call in calls))
        if (place := next((p for p in same if not _is_past(p, unit)), None)) is None:
            place = Place(fresh_name(name, unit.shapes), ())
            entry = next(ancestor for ancestor in unit.ancestors() if ancestor.parent is None)
            of = unit.shapes[place.root] = entry.shapes[entry.inputs[name].root]
            unit.ghosts[place.root], unit.scope[place.root] = Place(root, path), fresh(of, place.root, module)
            unit.before += [slot for slot in slots(place.root, of) if not slot.binder]
            for call in calls:
                call.scope[place.root] = value
        unit.inputs[name] = place


def _inherit(unit: Unit, parent: Unit, module: Module) -> None:
    """Finds each number of the parent among the unit's own, or else makes it a ghost."""
    calls = parent.calls(unit)
    given: dict[tuple[Term | None, ...], Slot] = {}
    for slot in unit.before:
        if not slot.binder and not unit.changes(slot):
            given.setdefault(tuple(read(slot, call.scope) for call in calls), slot)
    for slot in filter(unit.changes, unit.before if unit.is_loop else ()):
        first = slot._replace(root=initial(slot.root))
        starts = {None if slot.binder else read(first, call.scope) for call in calls}
        start = starts.pop() if len(starts) == 1 else None
        unit.starts[slot] = ZERO.plus(start if isinstance(start, int) else first)
    for slot in parent.before:
        term = None if slot.binder or (slot.is_flag and not parent.changes(slot)) else read(slot, parent.scope)
        if term is None or slot in parent.literals:
            continue
        if (term,) * len(calls) not in given:
            words = [str(step) for step in (slot.root, *slot.path) if step != "iter"]
            name = fresh_name("_".join(words).replace(LENGTH, "len").replace("₀", "0") or "iter", unit.shapes)
            unit.ghosts[name], unit.shapes[name], unit.scope[name] = slot, INTEGER, fresh(INTEGER, name, module)
            unit.before.append(given.setdefault((term,) * len(calls), Slot(name, (), INTEGER.min, INTEGER.max)))
            for call in calls:
                call.scope[name] = Scalar(term, INTEGER)
        unit.inherited[slot] = ZERO.plus(given[(term,) * len(calls)])


class _Paths(Machine):
    """Runs a unit once for each path. A run repeats the choices of the one before, up to the last open branch."""

    def __init__(self, module: Module, unit: Unit, unfold_all: bool) -> None:
        super().__init__(module)
        self.unit, self.unfold_all = unit, unfold_all
        self.at = Step(0, Assume(True))
        unit.steps, unit.callees, unit.unfolded = [self.at], {}, {}
        self.choices: list[tuple[int, int]] = []
        """At each branch so far: the one taken, and how many there are."""
        self.depth = 0
        self.decided: dict[Formula, bool] = {}

    def explore(self, limit: int) -> None:
        for _ in range(limit):
            self.at, self.depth, self.decided = self.unit.steps[0], 0, {}
            with suppress(_Ended):
                self._record(self._ending())
            while self.choices and self.choices[-1][0] + 1 == self.choices[-1][1]:
                self.choices.pop()
            if not self.choices:
                return
            self.choices[-1] = self.choices[-1][0] + 1, self.choices[-1][1]
        raise _TooManyPaths

    def _ending(self) -> Event:
        unit, scope = self.unit, self.unit.scope
        if unit.parent is None:
            return Return(scope | {RESULT: self.call(unit.definition, dict(scope))})
        if not unit.is_loop:
            return Return(scope | {RESULT: self.run(unit.definition.body, scope)})
        state, finished = self.iterate(unit.definition, scope)
        return Return(scope | {RESULT: state}) if finished else Continue(scope | state)

    def _record(self, event: Event, branch: int = 0) -> None:
        if branch not in self.at.following:
            self.at.following[branch] = Step(len(self.unit.steps), event)
            self.unit.steps.append(self.at.following[branch])
        self.at = self.at.following[branch]

    def _choose(self, count: int) -> int:
        if self.depth == len(self.choices):
            self.choices.append((0, count))
        self.depth += 1
        return self.choices[self.depth - 1][0]

    def _name(self) -> str:
        """A name for the unknowns that the next step brings."""
        return f"${self.at.number}"

    def check(self, condition: Formula, what: str) -> None:
        if condition is not True:
            self._record(Check(condition, what))
        if condition is False:
            raise _Ended

    def decide(self, condition: Formula) -> bool:
        if isinstance(condition, bool):
            return condition
        if condition not in self.decided:
            branch = self._choose(2)
            self._record(Assume(negate(condition) if branch else condition), branch)
            self.decided |= {condition: not branch, negate(condition): bool(branch)}
        return self.decided[condition]

    def guess(self, known: Callable[[], bool]) -> Formula:
        self._record(Assume(True))
        return le(1, unknown(f"{self._name()}?", 0, 1))

    def arrange(self, items: Seq) -> Seq:
        name = f"{self._name()}~"
        length = items.length

        def source(index: Term) -> Term:
            return unknown(name, indices=(index,))

        self._record(Assume(for_each(length, lambda k: between(0, source(k), length - 1))))
        return Seq(length, lambda k: items.at(source(k)))

    def reveal(self, value: Opaque) -> Data:
        constructors = list(self.module.enums[value.enum])
        branch = self._choose(len(constructors))
        fields = list(value.cases(constructors[branch], f"{self._name()}.{branch}"))
        if (values := value.values) is None:
            self._record(Assume(True), branch)
            return Data(constructors[branch], tuple(fields))
        taken: Term = 1 if fields else 0
        for position, field in enumerate(fields):
            if isinstance(field, Scalar):
                fields[position] = values.at(0)
            else:
                end = taken + elements(field).length
                part = replace(values.part(taken, end), offset=values.offset + taken)
                fields[position], taken = Opaque(field.enum, field.cases, part), end
        self._record(Assume(eq(values.length, taken)), branch)
        return Data(constructors[branch], tuple(fields))

    def call(self, definition: Definition, arguments: Scope) -> Value:
        unit = self.unit
        branches = any(isinstance(node, If | Match) for node in walk(definition.body))
        is_own = (definition is unit.definition and unit.parent is None) or definition.name.endswith(".body")
        if not (definition.loop or definition.recursive) and (self.unfold_all or is_own or not branches):
            unit.unfolded[definition.name] = None
            return self.run(definition.body, arguments)
        if definition is unit.definition and unit.parent:
            callee, arguments = unit, arguments | {ghost: unit.scope[ghost] for ghost in unit.ghosts}
        else:
            callee = self._callee(definition)
        name = self._name()
        starts = {initial(root): arguments[root] for root in callee.state if callee.is_loop}
        result = fresh(callee.shapes[RESULT], name, self.module)
        self._record(Call(callee, arguments | starts | {RESULT: result}, name))
        return result

    def _callee(self, definition: Definition) -> Unit:
        if any(ancestor.parent and ancestor.definition is definition for ancestor in self.unit.ancestors()):
            raise Unsupported("recursion through a loop or another function")
        if definition.name not in self.unit.callees:
            self.unit.callees[definition.name] = _declare(definition, self.unit, self.module)
        return self.unit.callees[definition.name]
