"""Replaces assignment by new variables, joins by their results, and loops by Aeneas's pair of body and driver."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from aegis.translate.builtin import ir
from aegis.translate.builtin.ir import Apply, Call, Construct, Field, Function, Label, Let, Literal, Term, Var, pack
from aegis.translate.builtin.output.flow import Branch, Code, Region, straight, structure
from aegis.translate.builtin.output.liveness import Liveness
from aegis.translate.builtin.output.pure import Cases, Definition, Do, End, Last, Line, tidy
from aegis.translate.builtin.refusal import Unsupported
from aegis.translate.builtin.source.types import BOOL, UNIT, Type, option


@dataclass
class _Scope:
    values: dict[Var, Term]
    """The atom that each variable of the statements now stands for."""
    shapes: dict[Term, Construct | Field] = field(default_factory=dict)
    """How an atom was built, or what a `match` found it to be."""
    lines: list[Line] = field(default_factory=list)

    def branch(self) -> _Scope:
        return _Scope(dict(self.values), dict(self.shapes))

    def fresh(self, variables: Sequence[Var]) -> tuple[Var, ...]:
        made = tuple(Var(variable.type, variable.name) for variable in variables)
        self.values.update(zip(variables, made, strict=True))
        return made

    def resolve(self, term: Term) -> Term:
        if isinstance(term, Var):
            if term not in self.values:
                raise Unsupported(
                    f"initialising `{term.name or 'a value'}` on only some paths", "give it a first value"
                )
            return self.values[term]
        if isinstance(term, ir.Lambda):
            self.values.update((parameter, parameter) for parameter in term.parameters)
        term = ir.map_arguments(term, self.resolve)
        match term:
            case Apply("{}", (same,)) if not isinstance(same, Type):
                return same
            case Construct(_, (same,), type_) if type_.name in ("tuple", "Reverse"):
                return same
            case Field(index, (whole,), type_):
                while isinstance(shape := self.shapes.get(whole), Field) and shape.index != index:
                    whole = shape.args[0]
                return shape.args[1 if isinstance(shape, Field) else index] if shape else Field(index, (whole,), type_)
        return term

    def atom(self, term: Term) -> Term:
        """A term that costs nothing to repeat."""
        if isinstance(term, Var | Literal) or all(isinstance(argument, Type) for argument in term.args):
            return term
        if isinstance(term, Construct | Field):
            term = ir.map_arguments(term, self.atom)
        if isinstance(term, Field) and len(term.args) == 1:
            return term
        variable = Var(term.type)
        self.lines.append(Line((variable,), term, "pure"))
        if isinstance(term, Construct | Field):
            self.shapes[variable] = term
        return variable

    def set(self, variables: Sequence[Var], atoms: Sequence[Term]) -> None:
        for variable, atom in zip(variables, atoms, strict=True):
            if isinstance(atom, Var):
                atom.name = atom.name or variable.name
            self.values[variable] = atom

    def shape(self, atom: Term) -> Construct | None:
        found = atom if isinstance(atom, Construct) else self.shapes.get(atom)
        return found if isinstance(found, Construct) else None

    def let(self, let: Let) -> None:
        term = self.resolve(let.term)
        if let.effect != "pure":
            self.lines.append(Line(self.fresh(let.targets), term, let.effect))
        elif len(let.targets) == 1:
            self.set(let.targets, [self.atom(term)])
        elif shape := self.shape(atom := self.atom(term)):
            self.set(let.targets, shape.args)
        else:
            self.lines.append(Line(items := self.fresh(let.targets), atom, "pure"))
            self.shapes[atom] = Construct(0, items, term.type)


Jumps = dict[Label, Callable[[_Scope], Term]]
"""The value with which the current block ends, for each label."""


def definitions(function: Function) -> list[Definition]:
    """The function's loops, then the function."""
    end = Label()
    code = structure(function.body, end)
    writer = _Writer(Liveness(code, end, ir.variables(function.result)), function)
    scope = _Scope({})
    parameters = scope.fresh(function.parameters)
    body = writer.block(code, scope, {end: lambda scope: scope.resolve(function.result)})
    tidy(body)
    return [*writer.loops, Definition(function, list(parameters), function.result.type, body)]


def _sum(types: Sequence[Type]) -> Type:
    """One of several exits: the usual one is `none` or `cont`."""
    if len(types) < 2:
        return types[0] if types else UNIT
    return option(_sum(types[1:])) if types[0] == UNIT else Type("ControlFlow", (types[0], _sum(types[1:])))


def _inject(types: Sequence[Type], index: int, value: Term) -> Term:
    if len(types) == 1:
        return value
    if index:
        return Construct(1, (_inject(types[1:], index - 1, value),), _sum(types))
    return Construct(0, () if types[0] == UNIT else (value,), _sum(types))


class _Writer:
    def __init__(self, liveness: Liveness, function: Function) -> None:
        self.liveness = liveness
        self.function = function
        self.loops: list[Definition] = []

    def block(self, code: Code, scope: _Scope, jumps: Jumps) -> Do:
        return Do(scope.lines, self._end(code, scope, jumps))

    def _end(self, code: Code, scope: _Scope, jumps: Jumps) -> End:
        lets, end = straight(code)
        for let in lets:
            if let in self.liveness.needed:
                scope.let(let)
        match end:
            case ir.Exit(label):
                return Last(jumps[label](scope))
            case Branch():
                return self._branch(end, scope, jumps)
            case Region():
                return self._region(end, scope, jumps)
        return end

    def _branch(self, branch: Branch, scope: _Scope, jumps: Jumps) -> End:
        term = scope.resolve(branch.term)
        term = term if branch.term.type == BOOL else scope.atom(term)
        shape = Construct(term.value, (), BOOL) if isinstance(term, Literal) else scope.shape(term)
        if shape:
            variant, fields, code = next(arm for arm in branch.arms if arm[0] in (shape.variant, None))
            scope.set(fields, () if variant is None else shape.args)
            return self._end(code, scope, jumps)
        arms = []
        for variant, fields, code in branch.arms:
            inner = scope.branch()
            found = inner.fresh(fields)
            if variant is not None and branch.term.type != BOOL:
                inner.shapes[term] = Construct(variant, found, branch.term.type)
            arms.append((variant, found, self.block(code, inner, jumps)))
        return Cases(term, branch.term.type, arms)

    def _region(self, region: Region, scope: _Scope, jumps: Jumps) -> End:
        carried = [self.liveness.carried(region, label) for label in region.exits]
        types = [pack(variables).type for variables in carried]
        reached = set()

        def leave(index: int, inner: _Scope) -> Term:
            reached.add(index)
            return _inject(types, index, inner.resolve(pack(carried[index])))

        exits: Jumps = {label: partial(leave, index) for index, label in enumerate(region.exits)}
        value = (
            self._loop(region, scope, exits, _sum(types))
            if region.head
            else self.block(region.body, scope.branch(), exits)
        )
        if isinstance(value, Do) and not reached:
            scope.lines += value.lines
            return value.end
        if len(types) < 2:
            scope.lines.append(Line(scope.fresh(carried[0]) if carried else (), value, "partial"))
            return self._end(next(iter(region.exits.values())), scope, jumps) if carried else ir.Fail()
        outcome = Var(_sum(types), "flow")
        scope.lines.append(Line((outcome,), value, "partial"))
        return self._dispatch(outcome, list(zip(carried, region.exits.values(), strict=True)), scope, jumps)

    def _dispatch(self, outcome: Var, exits: Sequence[tuple[list[Var], Code]], scope: _Scope, jumps: Jumps) -> End:
        def arm(variables: list[Var], code: Code) -> tuple[Var, Do]:
            inner = scope.branch()
            made = inner.fresh(variables)
            whole = made[0] if len(made) == 1 else Var(pack(made).type)
            inner.lines += [Line(made, whole, "pure")] * (len(made) > 1)
            return whole, self.block(code, inner, jumps)

        if len(exits) == 2:
            other, early = arm(*exits[1])
        else:
            other, rest = Var(outcome.type.args[-1], "flow"), scope.branch()
            early = Do(rest.lines, self._dispatch(other, exits[1:], rest, jumps))
        usual, later = arm(*exits[0])
        return Cases(outcome, outcome.type, [(1, (other,), early), (0, (usual,) * (usual.type != UNIT), later)])

    def _loop(self, region: Region, scope: _Scope, exits: Jumps, returns: Type) -> Term:
        assert region.head
        changing = self.liveness.carried(region, region.head)
        inner = _Scope({})
        fixed: dict[Term, Var] = {}
        for variable in sorted(self.liveness.live[region.head].difference(changing), key=lambda var: var.age):
            atom = scope.resolve(variable)
            if ir.variables(atom):
                name = variable.name or (atom.name if isinstance(atom, Var) else None)
                atom = fixed.setdefault(atom, Var(variable.type, name))
            inner.values[variable] = atom
        state = inner.fresh(changing)
        flow = Type("ControlFlow", (pack(state).type, returns))

        def done(leave: Callable[[_Scope], Term], at: _Scope) -> Term:
            return Construct(1, (leave(at),), flow)

        jumps: Jumps = {label: partial(done, leave) for label, leave in exits.items()}
        jumps[region.head] = lambda at: Construct(0, (at.resolve(pack(changing)),), flow)
        outer, self.function = self.function, Function("loop", parent=self.function)
        body = self.block(region.body, inner, jumps)
        driver, self.function = self.function, outer
        uses = tidy(body)
        fixed = {atom: parameter for atom, parameter in fixed.items() if uses[parameter]}
        parameters, step = [*fixed.values(), *state], Function("body", parent=driver)
        current = tuple(Var(variable.type, variable.name) for variable in state)
        run = ir.Lambda(current, (Call(step, (*fixed.values(), *current), flow),), flow)
        self.loops += [
            Definition(step, parameters, flow, body, "rust_loop_body"),
            Definition(
                driver,
                parameters,
                returns,
                Do([], Last(Apply("loop {} {}", (run, pack(state)), returns), False)),
                "rust_loop",
            ),
        ]
        return Call(driver, (*fixed, *map(scope.resolve, changing)), returns)
