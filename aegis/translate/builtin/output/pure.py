"""Lean's `do` blocks as a tree, and the pass that tidies one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from aegis.translate.builtin.ir import (
    Apply,
    Call,
    Construct,
    Effect,
    Fail,
    Function,
    Term,
    Var,
    map_arguments,
    variables,
)
from aegis.translate.builtin.source.types import Type


@dataclass
class Line:
    targets: tuple[Var, ...]
    value: Term | Do
    effect: Effect


@dataclass
class Last:
    """The block's result: a value, or a term that is itself a `Result`."""

    term: Term
    is_value: bool = True


@dataclass
class Cases:
    term: Term
    type: Type
    arms: list[tuple[int | None, tuple[Var, ...], Do]]


End: TypeAlias = Last | Cases | Fail


@dataclass
class Do:
    lines: list[Line]
    end: End

    def terms(self) -> Iterator[Term]:
        pending = [self]
        while pending:
            block = pending.pop()
            inner = [line.value for line in block.lines if isinstance(line.value, Do)]
            yield from (line.value for line in block.lines if not isinstance(line.value, Do))
            if not isinstance(block.end, Fail):
                yield block.end.term
            if isinstance(block.end, Cases):
                inner += [arm for _, _, arm in block.end.arms]
            pending += reversed(inner)


@dataclass
class Definition:
    function: Function
    parameters: list[Var]
    returns: Type
    body: Do
    attribute: str = ""


def tidy(block: Do) -> Counter[Var]:
    """Removes what is not used, and names only what is worth a line. Gives the uses of each variable."""
    uses: Counter[Var] = Counter()
    _count(block, uses)
    _inline(block, uses, {})
    return uses


def _count(block: Do, uses: Counter[Var]) -> None:
    if isinstance(block.end, Cases):
        for _, _, arm in block.end.arms:
            _count(arm, uses)
    if not isinstance(block.end, Fail):
        uses.update(variables(block.end.term))
    kept = []
    for line in reversed(block.lines):
        if line.effect == "partial" or any(uses[target] for target in line.targets):
            kept.append(line)
            if isinstance(line.value, Do):
                _count(line.value, uses)
            else:
                uses.update(variables(line.value))
    block.lines = kept[::-1]


def _is_call(term: Term) -> bool:
    return isinstance(term, Call) or (isinstance(term, Apply) and (term.template == "{} {}" or "." in term.template))


def _inline(block: Do, uses: Counter[Var], inlined: dict[Var, Term]) -> None:
    def expand(term: Term) -> Term:
        return inlined.get(term, term) if isinstance(term, Var) else map_arguments(term, expand)

    lines: list[Line] = []
    for line in block.lines:
        if isinstance(line.value, Do):
            _inline(line.value, uses, inlined)
            lines.append(line)
            continue
        line.value = value = expand(line.value)
        once = line.effect == "pure" and len(line.targets) == 1 and uses[line.targets[0]] == 1
        if once and (isinstance(value, Construct) or not (_is_call(value) or line.targets[0].name)):
            inlined[line.targets[0]] = value
        elif line.effect == "pure" and lines and lines[-1].targets == (value,) and uses[lines[-1].targets[0]] == 1:
            lines[-1].targets = line.targets
        else:
            lines.append(line)
    block.lines = lines
    if not isinstance(block.end, Fail):
        block.end.term = expand(block.end.term)
    if isinstance(block.end, Cases):
        for _, _, arm in block.end.arms:
            _inline(arm, uses, inlined)
    elif isinstance(block.end, Last) and block.end.is_value and lines and _is_all(block.end.term, lines[-1].targets):
        last = lines.pop()
        if isinstance(last.value, Do):
            lines += last.value.lines
        block.end = (
            last.value.end if isinstance(last.value, Do) else Last(last.value, last.effect in ("pure", "lifted"))
        )


def _is_all(term: Term, targets: tuple[Var, ...]) -> bool:
    if len(targets) == 1:
        return term is targets[0]
    return isinstance(term, Construct) and term.type.name == "tuple" and term.args == targets
