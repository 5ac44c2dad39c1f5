"""Mines bounds and lengths from runs: those that every run bears out, and those that only a few break.

Both kinds come from one family of forms, so that they look alike.
"""

from collections.abc import Iterator
from itertools import starmap
from typing import NamedTuple

from aegis.core.records import Claim
from aegis.core.spec.evaluate import evaluator
from aegis.core.spec.parse import parse
from aegis.core.values import Value
from aegis.specgen.observations import Observer
from aegis.specgen.quantities import Bound, Subject, bounds, subjects

_MAX_BROKEN_SHARE = 0.35
"""A claim that more runs break is too plainly false."""

_MIN_TIGHTNESS = 0.25
"""A bound that no run comes within this share of says little."""


class _Mined(NamedTuple):
    text: str
    subject: Subject
    relation: str
    broken: bool
    rank: float


def mine(observer: Observer) -> tuple[list[Claim], list[Claim]]:
    """Claims that no run broke, and claims that some did. In each, the better ones come first."""
    program, variables = observer.program, observer.variables
    runs = [(*arguments, result) for arguments, result in observer.under(program.precondition)]

    def in_each_run(text: str) -> list[Value]:
        return list(starmap(evaluator(parse(text), variables), runs))

    # Of bounds that are equal in every run, only the simplest; and a constant is written as one.
    limits: dict[tuple[Value, ...], Bound] = {}
    for bound in sorted(bounds(program), key=lambda bound: bound.complexity):
        limit = tuple(in_each_run(bound.text))
        if bound.complexity == 0 or len(set(limit)) > 1:
            limits.setdefault(limit, bound)
    mined: list[_Mined] = []
    for subject in subjects(program.signature):
        values = in_each_run(f"[{subject.value} {subject.loops}]")
        for limit, bound in limits.items():
            cases = [(min(v), max(v), at) for v, at in zip(values, limit, strict=True) if v and at is not None]
            if cases:
                mined += _relations(subject, bound, cases)
    # A little noise, so that programs of one kind do not all get the same claims.
    mined.sort(key=lambda claim: claim.rank + observer.rng.random())
    unbroken, broken = (_varied([claim for claim in mined if claim.broken == kind]) for kind in (False, True))
    return (
        [Claim(claim.subject.category, program.precondition, parse(claim.text)) for claim in unbroken[:8]],
        [Claim(claim.subject.category, program.precondition, parse(claim.text)) for claim in broken[:8]],
    )


def _relations(subject: Subject, bound: Bound, cases: list[tuple[int, int, int]]) -> Iterator[_Mined]:
    """`cases` holds, for each run, the subject's least and greatest value and the bound's value."""
    if all(low == high == limit for low, high, limit in cases):
        yield _claim(subject, "==", bound, 0, False, -1)
        return
    for offset in (0, -1, 1):
        misses = sum(not low == high == limit + offset for low, high, limit in cases) / len(cases)
        if misses <= _MAX_BROKEN_SHARE:
            yield _claim(subject, "==", bound, offset, misses > 0, 3 * misses - 1)
        for relation, slacks in (
            ("<=", [limit + offset - high for _, high, limit in cases]),
            (">=", [low - limit - offset for low, _, limit in cases]),
        ):
            if 0 < (misses := sum(slack < 0 for slack in slacks) / len(cases)) <= _MAX_BROKEN_SHARE:
                yield _claim(subject, relation, bound, offset, True, 3 * misses)
            elif misses == 0 and min(slacks) == 0:
                yield _claim(subject, relation, bound, offset, False, 0)
            elif min(slacks) > 1 and offset == 0 and bound.complexity and _is_close(cases, slacks):
                yield _claim(subject, relation, bound, offset, False, 1)


def _is_close(cases: list[tuple[int, int, int]], slacks: list[int]) -> bool:
    return any(slack <= (1 - _MIN_TIGHTNESS) * abs(case[2]) for case, slack in zip(cases, slacks, strict=True))


def _claim(subject: Subject, relation: str, bound: Bound, offset: int, broken: bool, penalty: float) -> _Mined:
    written, limit = relation, bound.text
    if bound.complexity == 0:
        limit = str(int(limit) + offset)
    elif (relation, offset) in (("<=", -1), (">=", 1)):
        written = relation[0]
    elif offset:
        limit += " + 1" if offset > 0 else " - 1"
    text = (
        f"{limit} {written.replace('>', '<')} {subject.value}"
        if ">" in written
        else f"{subject.value} {written} {limit}"
    )
    rank = max(bound.complexity, 1) + abs(offset) / 2 + penalty
    return _Mined(subject.everywhere(text), subject, relation, broken, rank)


def _varied(mined: list[_Mined]) -> list[_Mined]:
    """The best claim of each subject and relation, then the second best of each, and so on."""
    groups: dict[tuple[Subject, str], list[_Mined]] = {}
    for claim in {claim.text: claim for claim in mined}.values():
        groups.setdefault((claim.subject, claim.relation), []).append(claim)
    turns = [(turn, claim) for group in groups.values() for turn, claim in enumerate(group[:3])]
    return [claim for _, claim in sorted(turns, key=lambda item: item[0])]
