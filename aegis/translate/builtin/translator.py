"""Translates safe Rust to Lean, in the dialect of Aeneas."""

import sys

from aegis.core.drops import Drop, Reason
from aegis.core.lean_text import NAMESPACE
from aegis.core.records import Translation
from aegis.rust.syntax import parse
from aegis.translate.builtin.lowering.program import Program
from aegis.translate.builtin.output.module import module_text
from aegis.translate.builtin.refusal import Unsupported, too_large
from aegis.translate.builtin.source.crate import read_crate
from aegis.translate.builtin.source.items import with_stable_sorts

NAME = "builtin 1"

_FRAMES = 20_000
"""The passes recurse once for each level of nesting, and for each branch that follows another."""


def translate(rust: str, entry: str | None) -> Translation | Drop:
    """Without an `entry`, it translates every public function, and the last is the entry."""
    sys.setrecursionlimit(max(_FRAMES, sys.getrecursionlimit()))
    try:
        return _translate(with_stable_sorts(rust, parse(rust)), entry)
    except Unsupported as refusal:
        return refusal.drop()
    except RecursionError:
        return too_large("this much nesting").drop()


def _translate(rust: str, entry: str | None) -> Translation | Drop:
    crate = read_crate(rust)
    if isinstance(crate, Drop):
        return crate
    functions = crate.functions()
    public = [name for name, is_public in functions.items() if is_public]
    wanted = [entry] if entry is not None else public or list(functions)
    if not wanted or wanted[0] not in functions:
        missing = f"top-level `fn {entry}`" if entry is not None else "top-level function"
        return Drop(Reason.MISSING_ENTRY, f"there is no {missing} (found: {', '.join(functions) or 'none'})")
    program = Program(crate)
    lean, names = module_text(crate, [program.entry(name) for name in wanted])
    return Translation(rust=rust, lean=lean, entry=f"{NAMESPACE}.{names[-1]}", translator=NAME)
