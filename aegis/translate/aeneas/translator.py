"""Runs Charon and Aeneas, rewriting the Rust until their Lean elaborates or no rewrite is left to try."""

from pathlib import Path

from aegis.core.drops import Drop, Reason
from aegis.core.lean_text import NAMESPACE
from aegis.core.records import Translation
from aegis.lean.pool import ALLOWED_AXIOMS, Lean
from aegis.rust.rustc import check
from aegis.rust.syntax import field, parse
from aegis.translate.aeneas.complaints import Complaint, explain, from_lean
from aegis.translate.aeneas.equivalence import difference
from aegis.translate.aeneas.installation import Installation
from aegis.translate.aeneas.names import Names, name_of
from aegis.translate.aeneas.rewrites.table import Attempt, repair
from aegis.translate.aeneas.run import Output, run
from aegis.translate.lean_file import lean_file

_MAX_ATTEMPTS = 12


def translate(rust: str, entry: str | None, tools: Installation, lean: Lean) -> Translation | Drop:
    """Without an `entry`, it translates every public function, and the last is the entry."""
    if drop := check(rust):
        return drop
    functions = _functions(rust)
    public = [name for name, is_public in functions.items() if is_public]
    entries = [entry] if entry is not None else public or list(functions)
    if not entries or entries[0] not in functions:
        missing = f"top-level `fn {entry}`" if entry is not None else "top-level function"
        return Drop(Reason.MISSING_ENTRY, f"there is no {missing} (found: {', '.join(functions) or 'none'})")
    attempt = Attempt(rust)
    for remaining in reversed(range(_MAX_ATTEMPTS)):
        result = _try(attempt, entries, tools, lean)
        if isinstance(result, Translation) and result.rust != rust:
            return _check_rewrites(rust, result.rust, entries) or result
        if not isinstance(result, list):
            return result
        repaired = repair(attempt, result) if remaining else result[0]
        if isinstance(repaired, Complaint):
            break
        attempt = repaired
    assert isinstance(repaired, Complaint)
    if repaired.lines is None:  # Nothing shows yet that the tools work at all.
        check_installation(tools, lean)
    return Drop(Reason.NOT_TRANSLATED, explain(repaired, attempt.rust))


def check_installation(tools: Installation, lean: Lean) -> None:
    """Raises unless the tools translate a program that they certainly support."""
    rust = Path(__file__).with_name("probe.rs").read_text()
    result = _try(Attempt(rust), ["probe"], tools, lean)
    if not isinstance(result, Translation):
        raise tools.broken(result.detail if isinstance(result, Drop) else result[0].message)


def _try(attempt: Attempt, entries: list[str], tools: Installation, lean: Lean) -> Translation | list[Complaint] | Drop:
    names, entry = Names(attempt.rust), entries[-1]
    output = run(tools, names.source, [names.alias(name) for name in entries], attempt.options)
    if not isinstance(output, Output):
        return output
    # The templates are left out, so an external is either the library's or an error in Lean.
    if opaque := [path for path in output.externals.values() if path.startswith(f"{NAMESPACE}::")]:
        return [Complaint(f"`{opaque[0]}` has no body")]
    text = lean_file(names.in_lean(output.definitions))
    name = f"{NAMESPACE}.{names.in_lean(names.alias(entry))}"
    done = lean.elaborate(context=[text], axioms_of=name)
    if done.errors:
        return [from_lean(done.errors, output.externals)]
    if done.axioms is None:
        return [Complaint(f"it wrote no definition of `{entry}`")]
    if not ALLOWED_AXIOMS.issuperset(done.axioms) or any("sorry" in message.text for message in done.messages):
        return [Complaint("it left a `sorry` in place of some code")]
    return Translation(rust=attempt.rust, lean=text, entry=name, translator=tools.name)


def _functions(rust: str) -> dict[str, bool]:
    """Whether each top-level function is public."""
    functions = (node for node in parse(rust).named_children if node.type == "function_item")
    return {name_of(field(node, "name")): node.children[0].type == "visibility_modifier" for node in functions}


def _check_rewrites(original: str, rewritten: str, entries: list[str]) -> Drop | None:
    """A function whose signature the harness cannot call goes untested here, and so never becomes a task."""
    for entry in entries:
        found = difference(original, rewritten, entry)
        if isinstance(found, tuple):
            cause = f"the rewrite that Aeneas needs changes what `{entry}` does on {str(found)[:200]}"
            return Drop(Reason.NOT_TRANSLATED, f"{cause}. Use plain `while` loops with no early exits.")
        if found and found.reason is not Reason.UNSUPPORTED_SIGNATURE:
            return found
    return None
