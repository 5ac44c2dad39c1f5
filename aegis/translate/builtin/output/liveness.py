"""Which variables matter at each label, and which of those change on the way there."""

from collections import defaultdict
from collections.abc import Iterable

from aegis.translate.builtin.ir import Exit, Label, Let, Var, variables
from aegis.translate.builtin.output.flow import Branch, Code, Region, straight


class Liveness:
    def __init__(self, code: Code, end: Label, results: Iterable[Var]) -> None:
        self.live: dict[Label, set[Var]] = defaultdict(set, {end: set(results)})
        self.needed: set[Let] = set()
        self._changed: dict[Region, dict[Label, set[Var]]] = {}
        self._grew = True
        while self._grew:
            self._grew = False
            self._before(code)

    def _before(self, code: Code) -> set[Var]:
        lets, end = straight(code)
        live: set[Var] = set()
        match end:
            case Exit(label):
                live = set(self.live[label])
            case Branch(term, arms):
                live.update(variables(term))
                for _, fields, arm in arms:
                    live |= self._before(arm).difference(fields)
            case Region(body, exits, head):
                for label, after in exits.items():
                    self.live[label] = self._before(after)
                live = self._before(body)
                if head and not live <= self.live[head]:
                    self.live[head] |= live
                    self._grew = True
        for let in reversed(lets):
            if let.effect == "partial" or not live.isdisjoint(let.targets):
                self.needed.add(let)
                live.difference_update(let.targets)
                live.update(variables(let.term))
        return live

    def carried(self, region: Region, label: Label) -> list[Var]:
        """What the region hands to one of its labels: a loop's iterator first, then in order of declaration."""
        return sorted(self._in_region(region).get(label, ()), key=lambda var: (var.name != "iter", var.age))

    def _in_region(self, region: Region) -> dict[Label, set[Var]]:
        if region not in self._changed:
            found = self._changes(region.body)
            state = found.get(region.head, set()) if region.head else set()
            self._changed[region] = {label: (changed | state) & self.live[label] for label, changed in found.items()}
        return self._changed[region]

    def _changes(self, code: Code) -> dict[Label, set[Var]]:
        lets, end = straight(code)
        found: dict[Label, set[Var]] = defaultdict(set)
        ways: list[tuple[Iterable[Var], Code]] = []
        match end:
            case Exit(label):
                found[label] = set()
            case Branch(_, arms):
                ways = [(fields, arm) for _, fields, arm in arms]
            case Region(_, exits, _):
                ways = [(self._in_region(end).get(label, ()), after) for label, after in exits.items()]
        for assigned, rest in ways:
            for label, changed in self._changes(rest).items():
                found[label] |= changed | self.live[label].intersection(assigned)
        targets = [target for let in lets for target in let.targets]
        return {label: changed | self.live[label].intersection(targets) for label, changed in found.items()}
