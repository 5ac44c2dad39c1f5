"""Reads one line of constraints: spec text, one of the forms, or several clauses that each are one."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TypeAlias

from aegis.core.spec.evaluate import evaluator
from aegis.core.spec.parse import conjunction, parse
from aegis.core.spec.statement import check_precondition
from aegis.core.spec.syntax import Each, Expr, Lit, Op, SpecError, free_variables
from aegis.problems.constraints.forms import readings
from aegis.problems.constraints.quantify import for_all
from aegis.problems.constraints.rewriting import simplified
from aegis.problems.constraints.scope import Scope
from aegis.problems.constraints.text import POWER, QUOTED, split_outside

Upheld: TypeAlias = Callable[[Expr], bool]

MAX_LINE = 2000
"""A longer line is not read; nor is prose longer than `MAX_PROSE`."""
MAX_PROSE = 300
_MAX_CLAUSES = 6

# Wordings that add nothing, and the plain ones that the forms expect.
_PLAIN = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"^(?:It is|It's) guaranteed that |^You (?:may|can) assume that ", ""),
        (
            r"^(?:The )?(?:input|test ?cases|test data|tests) (?:is|are|will be) generated (?:such|so|in a way) that ",
            "",
        ),
        (r"^The graph is generated such that it ", "The graph "),
        (r"\b(is|are) guaranteed to be\b", r"\1"),
        (r"\b(?:is|are) guaranteed to (represent|contain|have|exist)\b", r"\1s"),
        (r"\b(?:will|should|must) (?:always )?be\b", "is"),
        (r"\bwill not be\b", "is not"),
        (r"\bwill not\b", "does not"),
        (r"\bwill have\b", "has"),
        (r"\bwill (only )?(contain|consist|exist)\b", r"\1\2s"),
        (
            r"^(?:Each|Every) node's value|^The value of (?:each|every) node(?: in the (?:linked )?(?:tree|list))?",
            "Node.val",
        ),
        (r"^Each node in the (?:linked )?(?:tree|list) has (?=-?\d)", ""),
        (r"\bThere is no (?=repeated|duplicate)", "There are no "),
        (r"\.? \((?:i\.e\.,[^()]*|0-indexed)\)\.?$|(?<!\.)[.;]$", ""),
    )
]


def plain(line: str) -> str:
    for pattern, replacement in _PLAIN:
        line = pattern.sub(replacement, line)
    return line.strip()


def read_spec(line: str, scope: Scope) -> Expr | None:
    """The line as the spec language's own text, if it is that."""
    if len(line) > MAX_LINE or re.search(POWER, re.sub(QUOTED, "", line)):
        return None
    try:
        expr = simplified(parse(line))
        check_precondition(expr, scope.signature)
    except (SpecError, RecursionError):
        return None
    return expr


def read_line(line: str, scope: Scope, upheld: Upheld) -> tuple[list[Expr], bool]:
    """The well-typed conjuncts of a plain line, and whether they say all that it does."""
    if len(line) > MAX_PROSE:
        return [], False
    found: list[Expr] = []
    complete = True
    several = [len(meanings) for name, meanings in scope.meanings.items() if name in line or "ode" in line]
    for scope.choice in range(max(several, default=1)):
        conjuncts, whole = _clauses(line, scope, upheld)
        found, complete = found + conjuncts, complete and whole
    scope.choice = 0
    return found, complete


def closed(facts: list[Expr], scope: Scope) -> list[Expr]:
    """The facts as well-typed conjuncts, without those that hold of every input."""
    conjuncts = [for_all(fact, scope) for fact in facts]
    for conjunct in conjuncts:
        check_precondition(conjunct, scope.signature)
    return [kept for conjunct in conjuncts if (kept := _informative(conjunct))]


def _informative(expr: Expr) -> Expr | None:
    match expr:
        case Op("==", (left, right)) if left == right:
            return None
        case Op("<=", (Lit(0), Op("len"))):
            return None
        case Op("and", parts):
            kept = [part for part in map(_informative, parts) if part]
            return conjunction(kept) if kept else None
        case Each("all", variable, domain, body):
            return Each("all", variable, domain, inner) if (inner := _informative(body)) else None
    return None if not free_variables(expr) and evaluator(expr, ())() is True else expr


def _clause(line: str, scope: Scope, upheld: Upheld) -> list[Expr] | None:
    """Where the words allow several readings, the first that the examples allow too."""
    first = None
    for facts in readings(line, scope):
        with suppress(SpecError):
            conjuncts = closed(facts, scope)
            if all(map(upheld, conjuncts)):
                return conjuncts
            first = first or conjuncts
    return first


def _clauses(line: str, scope: Scope, upheld: Upheld) -> tuple[list[Expr], bool]:
    if (whole := _clause(line, scope, upheld)) is not None:
        return whole, True
    partial: list[Expr] = []
    for first, separator, rest in _splits(line):
        if (head := _clause(first, scope, upheld)) is None:
            continue
        for candidate in (rest, *_with_subject(first, rest)):
            tail, complete = _clauses(plain(candidate), scope, upheld)
            if complete:
                return head + tail, True
        # A whole sentence holds whatever follows it. A clause may be the start of a longer list or condition.
        if separator == ".":
            partial = head
    return partial, False


def _splits(line: str) -> Iterator[tuple[str, str, str]]:
    parts = split_outside(line, r"\. |; |,? and | && |, |(?<=values) (?=sorted)")
    if len(parts) > 2 * _MAX_CLAUSES:
        return
    for at in range(1, len(parts), 2):
        first, rest = (
            re.sub(r" (?=[,.;] )", "", " ".join(filter(None, side))) for side in (parts[:at], parts[at + 1 :])
        )
        yield first, parts[at], rest


def _with_subject(first: str, rest: str) -> Iterator[str]:
    """ "s is sorted and has no duplicates": the second clause borrows the subject, and perhaps the verb."""
    if match := re.match(r"(.+?) (?:only )?(is|are|consists?|contains?|has|have|does|do)\b", first):
        yield f"{match[1]} {rest}"
        yield f"{match[1]} is {rest}"
        if elements := re.fullmatch(r"all (?:the|its) (\w+) (are .*)", rest):
            yield f"all {elements[1]} of {match[1]} {elements[2]}"
