"""Keeps one of each problem that several sources hold, and gives every entry an id of its own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count

from msgspec.structs import replace

from aegis.core.base import digest
from aegis.core.drops import Drop, Reason
from aegis.core.records import Problem
from aegis.problems.sources.entry import Entry, slug


def merged(entries: Iterable[Entry]) -> list[Entry]:
    """Each later copy of a problem becomes a `Drop`, unless it is the first to have a Rust solution."""
    result: list[Entry] = []
    candidates: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    for entry in entries:
        result.append(entry)
        if isinstance(problem := entry.content, Drop):
            continue
        keys = [(problem.entry, slug(problem.id)), (problem.entry, _content(problem))]
        for position in (position for key in keys for position in candidates[key]):
            first = result[position]
            if isinstance(first.content, Problem) and _same(first.content, problem):
                kept, copy = (entry, first) if problem.rust and not first.content.rust else (first, entry)
                duplicate = Drop(Reason.DUPLICATE_PROBLEM, f"{copy.origin}: it is the same problem as {kept.origin}")
                result[position], result[-1] = _with_tests_of(kept, copy), Entry(copy.id, copy.origin, duplicate)
                break
        else:
            for key in keys:
                candidates[key].append(len(result) - 1)
    return result


def _content(problem: Problem) -> str:
    return digest(problem.statement.split(), problem.constraints, problem.rust, problem.reference)


def _same(first: Problem, second: Problem) -> bool:
    """For two problems with one entry function, and one name or one content."""
    if _content(first) == _content(second):
        return bool(first.statement or first.rust or first.reference) or first.examples == second.examples
    if first.rust and second.rust:
        return False
    # A name alone may be a coincidence. Versions of a statement differ, but they keep an example.
    return any(example in second.examples for example in first.examples[:5]) or (
        bool(first.statement) and first.statement.split() == second.statement.split()
    )


def _with_tests_of(kept: Entry, copy: Entry) -> Entry:
    """Tests are pooled only where they are of one solution, and under one licence."""
    ours, theirs = kept.content, copy.content
    assert isinstance(ours, Problem) and isinstance(theirs, Problem)
    if (ours.license, ours.rust, _solution(ours)) != (theirs.license, theirs.rust, _solution(theirs)):
        return kept
    known = {repr(example.args) for example in ours.examples}
    more = tuple(example for example in theirs.examples if repr(example.args) not in known)
    return replace(kept, content=replace(ours, examples=ours.examples + more))


def _solution(problem: Problem) -> str:
    """The reference without LeetCodeDataset's header, which differs between versions."""
    return (problem.reference or "").rpartition("class Solution")[2].strip()


def with_unique_ids(entries: Iterable[Entry]) -> Iterator[Entry]:
    """A problem whose id is taken gets a hash of its content after it; a drop gets a number."""
    taken: set[str] = set()
    for entry in entries:
        if entry.id in taken:
            stem = f"{entry.id}-{_content(entry.content)[:6]}" if isinstance(entry.content, Problem) else entry.id
            id_ = next(name for n in count(1) if (name := stem if n == 1 else f"{stem}~{n}") not in taken)
            content = replace(entry.content, id=id_) if isinstance(entry.content, Problem) else entry.content
            entry = replace(entry, id=id_, content=content)
        taken.add(entry.id)
        yield entry
