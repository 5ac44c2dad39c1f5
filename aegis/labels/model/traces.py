"""Runs a program's units on inputs, and records the values that their slots take."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field

from aegis.core.types import IntType
from aegis.core.values import Input, Variant
from aegis.labels.dialect.syntax import Definition, Module
from aegis.labels.model.machine import Machine, Scope
from aegis.labels.model.shapes import INTEGER, Enum, Fields, Many, Shape, shape
from aegis.labels.model.slots import EACH, LENGTH, Path, Place, Slot, follow, read
from aegis.labels.model.std import plain
from aegis.labels.model.terms import Formula
from aegis.labels.model.units import RESULT, Unit, initial
from aegis.labels.model.values import Data, Scalar, Seq, Struct, Value, elements, listed

Span = tuple[int, int]

_BUDGET = 1500
"""Iterations and calls, over all the inputs."""

_RUN_BUDGET = 400
_SAMPLES_A_RUN = 8
_MAX_ELEMENTS = 64
"""Of a longer sequence, only both ends are looked at."""


@dataclass
class Sample:
    scope: Scope
    spans: dict[Slot, Span | None]
    """The least and greatest value of each slot; None for the elements of nothing."""


@dataclass
class Trace:
    before: list[Sample] = field(default_factory=list)
    after: list[Sample] = field(default_factory=list)
    moves: list[tuple[Sample, Sample]] = field(default_factory=list)
    """Successive iterations, or a call and one that it makes to itself."""


class _Stopped(Exception):
    pass


def trace(module: Module, root: Unit, inputs: Iterable[Input]) -> dict[Unit, Trace]:
    tracer, left = _Tracer(module, root), _BUDGET
    for arguments in inputs:
        parameters = root.definition.parameters
        scope = {
            name: known(value, root.shapes[name], module) for name, value in zip(parameters, arguments, strict=True)
        }
        tracer.unit, tracer.scope, tracer.left, tracer.taken = root, scope, _RUN_BUDGET, {}
        with suppress(_Stopped, RecursionError):
            result = tracer.call(root.definition, dict(scope))
            tracer.traces[root].after.append(_sample(root.after, scope | {RESULT: result}))
        left -= _RUN_BUDGET - tracer.left
        if left <= 0:
            break
    return tracer.traces


def known(value: Value, of: Shape, module: Module) -> Value:
    """A value of `core.values`, as one of the model."""
    match of:
        case IntType():
            return Scalar(value, of)
        case Many(element, _, is_option):
            return listed([known(item, element, module) for item in (value.fields if is_option else value)])
        case Fields(fields):
            parts = value.fields if isinstance(value, Variant) else value
            parts = (parts[0], parts[1:]) if len(parts) > len(fields) else parts
            return Struct({name: known(part, fields[name], module) for name, part in zip(fields, parts, strict=True)})
        case Enum(name):
            constructor, types = list(module.enums[name].items())[value.tag]
            parts = zip(value.fields, types, strict=True)
            return Data(constructor, tuple(known(part, shape(type_, module), module) for part, type_ in parts))
    return value


def _ghost(source: Slot | Place, scope: Scope) -> Value:
    if isinstance(source, Place):
        return follow(scope[source.root], source.path, ())
    return Scalar(read(source, scope) or 0, INTEGER)


def _numbers(value: Value, path: Path) -> list[int]:
    for position, step in enumerate(path):
        if step == LENGTH:
            length = elements(value).length
            assert isinstance(length, int)
            return [length]
        if step == EACH:
            items, rest = _looked_at(elements(value)), path[position + 1 :]
            if not rest and items and isinstance(items[0], Scalar):
                return [item.term for item in items]
            return [number for item in items for number in _numbers(item, rest)]
        if isinstance(step, int) and step >= value.length:
            return []
        value = value.at(step) if isinstance(step, int) else value.fields[step]
    return [value.term if isinstance(value, Scalar) else int(value)]  # type: ignore[list-item]


def _looked_at(items: Seq) -> list[Value] | tuple[Value, ...]:
    assert isinstance(items.length, int)
    if items.length <= _MAX_ELEMENTS:
        return items.listed or [items.at(index) for index in range(items.length)]
    half = _MAX_ELEMENTS // 2
    return [items.at(index) for index in (*range(half), *range(items.length - half, items.length))]


def _sample(slots: list[Slot], scope: Scope, earlier: Sample | None = None) -> Sample:
    spans: dict[Slot, Span | None] = {}
    for slot in slots:
        if earlier and earlier.scope.get(slot.root) is scope[slot.root]:
            spans[slot] = earlier.spans[slot]
        else:
            numbers = _numbers(scope[slot.root], slot.path)
            spans[slot] = (min(numbers), max(numbers)) if numbers else None
    return Sample(scope, spans)


class _Tracer(Machine):
    def __init__(self, module: Module, root: Unit) -> None:
        super().__init__(module)
        self.traces = {unit: Trace() for unit in root.tree()}
        self.unit, self.scope = root, Scope()
        self.sample: Sample | None = None
        self.left = 0
        self.taken: dict[Unit, int] = {}

    def check(self, condition: Formula, what: str) -> None:
        if condition is not True:
            raise _Stopped

    def decide(self, condition: Formula) -> bool:
        return bool(condition)

    def guess(self, known: Callable[[], bool]) -> Formula:
        return known()

    def arrange(self, items: Seq) -> Seq:
        return listed(sorted(items.listed or (), key=plain))  # type: ignore[arg-type]

    def call(self, definition: Definition, arguments: Scope) -> Value:
        caller, outer, earlier = self.unit, self.scope, self.sample
        if definition is caller.definition and caller.parent:
            unit, scope = caller, arguments | {ghost: outer[ghost] for ghost in caller.ghosts}
        elif definition.name in caller.callees:
            unit = caller.callees[definition.name]
            ghosts = {name: _ghost(source, outer) for name, source in unit.ghosts.items()}
            scope = arguments | ghosts | {initial(root): arguments[root] for root in unit.state if unit.is_loop}
        else:
            return self.run(definition.body, arguments)
        self.unit, self.sample = unit, earlier if unit is caller else None
        self._enter(scope)
        first = self.sample
        if unit.is_loop:
            while not (outcome := self.iterate(definition, self.scope))[1]:
                self._enter(self.scope | outcome[0])
            result = outcome[0]
            if self.sample is None and first:
                self.traces[unit].before.append(_sample(unit.before, self.scope, first))
        else:
            result = self.run(definition.body, scope)
        if first or self.left % 4 == 0:
            self.traces[unit].after.append(_sample(unit.after, scope | {RESULT: result}, first))
        self.unit, self.scope, self.sample = caller, outer, earlier
        return result

    def _enter(self, scope: Scope) -> None:
        self.left -= 1
        if self.left < 0:
            raise _Stopped
        earlier, count = self.sample, self.taken.get(self.unit, 0)
        self.scope, self.sample, self.taken[self.unit] = scope, None, count + 1
        # Later iterations are sampled in pairs, ever more rarely.
        if count < _SAMPLES_A_RUN or count % (1 << count.bit_length() - 2) < 2:
            self.sample = _sample(self.unit.before, scope, earlier)
            self.traces[self.unit].before.append(self.sample)
            if earlier:
                self.traces[self.unit].moves.append((earlier, self.sample))
