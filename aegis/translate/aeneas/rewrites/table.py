"""Which rewrite answers which complaint."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from aegis.rust.rustc import check
from aegis.rust.syntax import edited, parse, walk
from aegis.translate.aeneas.complaints import Complaint, functions_of
from aegis.translate.aeneas.rewrites.editing import Rewrite, Site
from aegis.translate.aeneas.rewrites.exits import flags_for_labels, flags_for_returns
from aegis.translate.aeneas.rewrites.expressions import (
    arrays_for_vec_literals,
    bind_stored_values,
    extend_from_slices,
    half_open_slices,
    matches_for_question_marks,
    stable_sorts,
)
from aegis.translate.aeneas.rewrites.indices import (
    indices_for_adapters,
    indices_for_all_loops,
    indices_for_broken_loops,
)
from aegis.translate.aeneas.rewrites.loops import (
    hide_initial_values,
    hide_loop_state,
    while_for_all_loops,
    while_for_broken_loops,
)

_CONTEXTS = r"match the contexts|[Nn]ested borrows|Internal error|Unreachable|[Cc]ould not join"
_EXITS = r"[Rr]eturns inside|to outer loops"
_ITERATORS = r"\biter\b|Iter|Windows"
_BREAKS = (indices_for_broken_loops, while_for_broken_loops)

REWRITES: tuple[tuple[str, tuple[Rewrite, ...]], ...] = (
    (r"Unimplemented binary operation|Invalid input for unop", (bind_stored_values,)),
    (r"MaybeUninit|new_uninit", (arrays_for_vec_literals,)),
    (r"RangeFull|Range\w*Inclusive|slice_index|SliceIndex", (half_open_slices,)),
    (r"sort_unstable", (stable_sorts,)),
    (r"IntoIterator|Extend", (extend_from_slices,)),
    (r"try_trait", (matches_for_question_marks,)),
    (r"fixed point", (hide_initial_values,)),
    (r"fixed point", (hide_loop_state,)),
    (r"to outer loops", (flags_for_labels, *_BREAKS)),
    (_CONTEXTS, _BREAKS),
    (_CONTEXTS, (while_for_broken_loops,)),
    (f"{_EXITS}|{_CONTEXTS}", (flags_for_returns, *_BREAKS)),
    (f"{_ITERATORS}|{_CONTEXTS}", (indices_for_adapters,)),
    (f"{_ITERATORS}|{_CONTEXTS}|fixed point", (indices_for_all_loops,)),
    (_CONTEXTS, (while_for_all_loops,)),
)
"""The first row that matches a complaint and changes its function is taken. Later steps mend what the first adds."""

OPTIONS = (
    # Aeneas needs all of a recursive type's derived traits, and cannot take its `Debug`.
    (r"^Internal error$", ("--start-from=crate", "--exclude={impl core::fmt::Debug for _}")),
    (r"Internal error|crashed", ("-loops-no-rec",)),
)
"""The tools' options that answer a complaint. They leave the Rust alone, so they are tried first."""


class Attempt(NamedTuple):
    rust: str
    options: tuple[str, ...] = ()


def repair(attempt: Attempt, complaints: Sequence[Complaint]) -> Attempt | Complaint:
    """The next thing to try, or a complaint that nothing answers."""
    for cause, options in OPTIONS:
        if options[0] not in attempt.options and any(re.search(cause, complaint.message) for complaint in complaints):
            return Attempt(attempt.rust, attempt.options + options)
    rust, root = attempt.rust, parse(attempt.rust)
    starts = {complaint: {node.start_byte for node in functions_of(complaint, root)} for complaint in complaints}
    changed: set[int] = set()
    # From the end of the file up, so that no rewrite moves a function that is still to come.
    for start in sorted(set().union(*starts.values()), reverse=True):
        for complaint in complaints:
            if start in starts[complaint] - changed and (rewritten := _answer(complaint, rust, start)):
                rust = rewritten
                changed.add(start)
    unanswered = (complaint for complaint in complaints if not starts[complaint] & changed)
    return next(unanswered, Attempt(rust, attempt.options))


def _answer(complaint: Complaint, rust: str, start: int) -> str | None:
    line = complaint.lines[1] if complaint.lines else None
    for cause, (first, *later) in REWRITES:
        if re.search(cause, complaint.message) and (rewritten := apply(first, rust, start, line)):
            for step in later:
                rewritten = apply(step, rewritten, start, None) or rewritten
            return rewritten
    return None


def apply(rewrite: Rewrite, rust: str, start: int, line: int | None) -> str | None:
    """Rewrites the function that starts at that byte. None if nothing changes, or the result does not compile."""
    function = next(node for node in walk(parse(rust)) if node.type == "function_item" and node.start_byte == start)
    edits = list(rewrite(Site(rust, function, line)))
    try:
        rewritten = edited(rust, edits)
    except ValueError:  # One site lies inside another, such as a `return` in a returned value.
        return None
    return rewritten if rewritten != rust and not check(rewritten) else None
