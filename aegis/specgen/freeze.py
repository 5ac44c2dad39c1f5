"""Proposes claims about a validated program, and freezes those that pass the filters."""

from collections.abc import Iterator, Sequence
from itertools import islice, zip_longest
from random import Random

from aegis.core.base import Record, digest
from aegis.core.drops import Drop
from aegis.core.records import Category, Claim, Pair, Task
from aegis.core.spec.parse import parse
from aegis.core.values import Input
from aegis.lean.build import environment
from aegis.lean.pool import Lean
from aegis.specgen.filters import Filters
from aegis.specgen.mining import mine
from aegis.specgen.observations import Observer
from aegis.specgen.totality import totality

MAX_STATEMENTS = 14


class Frozen(Record, frozen=True):
    tasks: tuple[Task, ...]
    """In the order of their ids, which says nothing about them."""
    drops: tuple[Drop, ...]


def specify(
    pair: Pair, specification: str | None, seeds: Sequence[Input], lean: Lean, seed: int, limit: int | None = None
) -> Frozen:
    """Up to `limit` statements, half of them broken by some run, and the problem's `specification` if it has one."""
    observer = Observer(pair.program, Random(digest(seed, pair.id)), seeds)
    filters = Filters(pair, observer, lean)
    drops: list[Drop] = []

    def passing(claims: Sequence[Claim]) -> Iterator[Claim]:
        for claim in claims:
            if drop := filters.check(claim):
                drops.append(drop)
            else:
                yield claim

    pre = pair.program.precondition
    # Where the program fails on allowed inputs, every other claim is false for that same reason.
    returns = all(result is not None for _, result in observer.under(pre))
    kept = list(passing([Claim(Category.FUNCTIONAL, pre, parse(specification))] if specification and returns else []))
    for total, mined in zip(totality(observer), mine(observer) if returns else ([], []), strict=True):
        first, later = passing(total), passing(mined)
        # One claim of totality, two others, and so on while both last.
        turns = (claim for turn in zip_longest(first, later, later) for claim in turn if claim)
        kept += islice(turns, (limit or MAX_STATEMENTS) // 2)
    tasks = [_task(claim, filters) for claim in kept]
    return Frozen(tuple(sorted(tasks, key=lambda task: task.id)), tuple(drops))


def _task(claim: Claim, filters: Filters) -> Task:
    text = filters.text(claim)
    task_id = digest(text, filters.pair.translation.lean, environment())[:20]
    return Task(id=task_id, claim=claim, statement=text, strength=filters.strength(claim))
