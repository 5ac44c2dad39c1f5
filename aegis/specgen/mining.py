"""Mines bounds and lengths from runs: the best that every run bears out, and those that only a few break."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import starmap
from typing import NamedTuple

from aegis.core.records import Category, Claim
from aegis.core.spec.evaluate import evaluator
from aegis.core.spec.parse import parse
from aegis.core.spec.syntax import RESULT
from aegis.core.values import Value
from aegis.specgen.observations import Observer
from aegis.specgen.proposal import Proposal
from aegis.specgen.quantities import Bound, Subject, bounds, subjects

_MAX_BROKEN_SHARE = 0.2
"""A claim that more runs break is too plainly false."""

_MIN_TIGHTNESS = 0.25
"""A bound that no run comes within this share of says little."""

_PER_FORM = 3
_MIN_SIZES = 3


class _Mined(NamedTuple):
    bound: Bound
    offset: int
    slacks: Sequence[int | None]
    """In each run, by how much the claim holds: negative where it is broken, None where it says nothing."""
    misses: int

    @property
    def rank(self) -> float:
        return max(self.bound.complexity, 1) / 2 + abs(self.offset) / 4

    @property
    def oddness(self) -> float:
        """An offset is odd, and so is a number that is not round."""
        first = self.bound.text.split()[0].lstrip("-")
        if self.bound.complexity == 0:
            first = str(abs(int(self.bound.text) + self.offset))
        number = (0.5 if len(first) == 1 else 1) if first.isdecimal() and first[-1] != "0" else 0
        return number + (abs(self.offset) + 0.25 if self.bound.complexity else 0)


def mine(observer: Observer) -> Iterator[Proposal]:
    """For each subject and relation, the best few claims that hold and the best few that do not."""
    program = observer.program
    variables = [*(parameter.name for parameter in program.signature.parameters), RESULT]
    runs = [(*arguments, result) for arguments, result in observer.own]

    def in_each_run(text: str) -> list[Value]:
        return list(starmap(evaluator(parse(text), variables), runs))

    # Of bounds that are equal in every run, only the simplest; and a constant is written as one.
    limits: dict[tuple[Value, ...], Bound] = {}
    for bound in sorted(bounds(program), key=lambda bound: bound.complexity):
        limit = tuple(in_each_run(bound.text))
        if bound.complexity == 0 or len(set(limit)) > 1:
            limits.setdefault(limit, bound)
    for subject in subjects(program.signature):
        ranges = [values and (min(values), max(values)) for values in in_each_run(f"[{subject.value} {subject.loops}]")]
        found: dict[str, list[_Mined]] = {"==": [], "<=": [], ">=": []}
        fitted = {tuple(in_each_run(bound.text)): bound for bound in _fitted(ranges, limits)}
        for limit, bound in (fitted | limits).items():
            if subject.category is Category.BOUNDS or bound.is_size:
                for relation, mined in _relations(bound, limit, ranges):
                    found[relation].append(mined)
        for relation, group in found.items():
            group.sort(key=lambda mined: mined.rank)
            true = [mined for mined in group if not mined.misses]
            for mined in _unsurpassed(true)[:_PER_FORM] + [mined for mined in group if mined.misses][:_PER_FORM]:
                claim = Claim(subject.category, program.precondition, parse(_text(subject, relation, mined)))
                rank = mined.rank - (relation == "==")
                yield Proposal(claim, f"{subject.value} {relation}", rank, mined.oddness, tight_for=observer)


def _fitted(ranges: Sequence[Value], limits: Mapping[tuple[Value, ...], Bound]) -> Iterator[Bound]:
    """A constant, or a multiple of a size, that runs of several sizes reach exactly: a true limit, not a chance one."""
    for sizes, size in limits.items():
        if size.complexity != 1 or not size.text.startswith("len("):
            continue
        for sign, end in ((-1, 0), (1, 1)):
            cases = [(sign * ends[end], at) for ends, at in zip(ranges, sizes, strict=True) if ends and at]
            most = max((value for value, _ in cases), default=0)
            if most > 1 and len({at for value, at in cases if value == most}) >= _MIN_SIZES:
                yield Bound(str(sign * most), 0)
            rate = max((-(-value // at) for value, at in cases), default=0)
            if rate > 2 and len({at for value, at in cases if value == rate * at and at > 1}) >= _MIN_SIZES - 1:
                yield from (Bound(f"{sign * each} * {size.text}", 2) for each in (rate, rate - 1))


def _relations(bound: Bound, limit: Sequence[int | None], ranges: Sequence[Value]) -> Iterator[tuple[str, _Mined]]:
    """`ranges` holds the subject's least and greatest value in each run, or nothing."""
    known = [(at, ends) if ends and at is not None else None for at, ends in zip(limit, ranges, strict=True)]
    above = [case and case[0] - case[1][1] for case in known]
    below = [case and case[1][0] - case[0] for case in known]
    cases = [(up, down) for up, down in zip(above, below, strict=True) if up is not None and down is not None]
    allowed = _MAX_BROKEN_SHARE * len(cases)
    for offset in (0, -1, 1) if cases else ():
        if (misses := len(cases) - cases.count((-offset, offset))) <= allowed:
            yield "==", _Mined(bound, offset, (), misses)
        for relation, gaps, shift in (("<=", above, offset), (">=", below, -offset)) if misses else ():
            slacks = [None if gap is None else gap + shift for gap in gaps]
            mined = _Mined(bound, offset, slacks, sum(slack < 0 for slack in slacks if slack))
            if 0 < mined.misses <= allowed or (not mined.misses and _is_tight(mined, limit)):
                yield relation, mined


def _is_tight(mined: _Mined, limit: Sequence[int | None]) -> bool:
    """Some run attains it or, for a plain term of the inputs, comes close. On tiny inputs all terms are close."""
    pairs = [(s, abs(at)) for s, at in zip(mined.slacks, limit, strict=True) if s is not None and at is not None]
    if mined.bound.complexity == 0 or mined.offset:
        return any(slack == 0 and (at > 1 or mined.bound.complexity == 0) for slack, at in pairs)
    return min(pairs)[0] != 1 and any(at > 2 and slack <= (1 - _MIN_TIGHTNESS) * at for slack, at in pairs)


def _unsurpassed(true: Sequence[_Mined]) -> list[_Mined]:
    """Without the claims that a simpler one implies on every run. `true` has the simpler ones first."""
    kept: list[_Mined] = []
    for mined in true:
        others = (zip(other.slacks, mined.slacks, strict=True) for other in kept)
        if not any(all(a is None or b is None or a <= b for a, b in slacks) for slacks in others):
            kept.append(mined)
    return kept


def _text(subject: Subject, relation: str, mined: _Mined) -> str:
    limit, offset = mined.bound.text, mined.offset
    if mined.bound.complexity == 0:
        limit = str(int(limit) + offset)
    elif (relation, offset) in (("<=", -1), (">=", 1)):
        relation = relation[0]
    elif offset:
        limit += " + 1" if offset > 0 else " - 1"
    if ">" in relation:
        return subject.everywhere(f"{limit} {relation.replace('>', '<')} {subject.value}")
    return subject.everywhere(f"{subject.value} {relation} {limit}")
