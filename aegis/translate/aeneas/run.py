"""One sandboxed run of Charon and then Aeneas. Neither's exit status alone is believed."""

import re
import signal
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from aegis.core.base import AegisError
from aegis.core.drops import Drop, Reason
from aegis.core.lean_text import NAMESPACE
from aegis.rust.rustc import FILE
from aegis.toolchain.sandbox import Finished, Sandbox
from aegis.translate.aeneas.complaints import Complaint, from_log
from aegis.translate.aeneas.installation import Installation

_LLBC = "solution.llbc"
_CRATE = (f"--crate-name={NAMESPACE}", "--crate-type=rlib", "--edition=2021", "-Awarnings")
_CHECKS = ("-Coverflow-checks=on", "-Cdebug-assertions=off")
_AENEAS = ("-backend", "lean", "-split-files", "-sequential", "-no-progress-bar", "-dest", ".")

_BODY = re.compile(rf"^namespace {NAMESPACE}\n(.*)^end {NAMESPACE}\n", re.MULTILINE | re.DOTALL)
_COMMENT = re.compile(r"^/--.*?-/\n", re.MULTILINE | re.DOTALL)
_AXIOM = re.compile(r"^/-- [^\[]*\[(.*?)\]:?\s+Source:.*?^axiom\s+(\S+)", re.MULTILINE | re.DOTALL)
_STRING_WITH_ESCAPE = re.compile(rb'"Str":"[^"\\]*\\')


@dataclass(frozen=True)
class Output:
    definitions: str
    """Types, then functions, without Aeneas's comments."""
    externals: dict[str, str]
    """The Rust path of each Lean name that Aeneas left for the user to define."""


def run(
    tools: Installation, rust: str, entries: Sequence[str], options: Sequence[str]
) -> Output | list[Complaint] | Drop:
    """Translates what the entries reach. Options with two dashes are Charon's, and those with one Aeneas's."""
    for_charon = [option for option in options if option.startswith("--")]
    for_aeneas = [option for option in options if option not in for_charon]
    with TemporaryDirectory(prefix="aegis-") as name:
        folder = Path(name)
        sandbox = tools.sandbox(folder)
        (folder / FILE).write_text(rust, encoding="utf-8")
        start = [f"--start-from=crate::{entry}" for entry in entries]
        settings = ["--preset=aeneas", f"--sysroot={tools.sysroot}", f"--dest-file={_LLBC}", *start, *for_charon]
        done = _run(sandbox, [tools.charon, "rustc", *settings, "--", FILE, *_CRATE, *_CHECKS])
        if isinstance(done, Drop):
            return done
        if done.status or not (folder / _LLBC).is_file():
            return [_crash("Charon", done)]
        # Aeneas copies a string into the Lean as it is, so one with a quote in it would become Lean code.
        if _STRING_WITH_ESCAPE.search((folder / _LLBC).read_bytes()):
            return Drop(Reason.UNSUPPORTED_RUST, "a string holds a quote, a backslash or a line break; use plain text")
        done = _run(sandbox, [tools.aeneas, *_AENEAS, *for_aeneas, _LLBC])
        if isinstance(done, Drop):
            return done
        files = {file.stem: file.read_text(encoding="utf-8", errors="replace") for file in folder.glob("*.lean")}
    if complaints := from_log(done.stdout.decode(errors="replace")):
        return complaints
    bodies = [found[1] for part in ("Types", "Funs") if (found := _BODY.search(files.get(part, "")))]
    if done.status or not bodies:
        return [_crash("Aeneas", done)]
    templates = "".join(text for part, text in sorted(files.items()) if part.endswith("_Template"))
    definitions = "\n\n".join(_COMMENT.sub("", body).strip() for body in bodies).strip()
    return Output(definitions, {lean: " ".join(path.split()) for path, lean in _AXIOM.findall(templates)})


def _run(sandbox: Sandbox, command: Sequence[str | Path]) -> Finished | Drop:
    done, tool = sandbox.run(command), Path(command[0]).name
    if done.limit == "wall time" or done.status == 128 + signal.SIGKILL or "No space left on device" in done.stderr:
        raise AegisError(f"{tool} could not finish (status {done.status}):\n{done.stderr[-2000:]}")
    if done.limit:
        return Drop(Reason.EXCEEDS_LIMITS, f"{tool} ran out of {done.limit}; use shorter functions with fewer branches")
    return done


def _crash(tool: str, done: Finished) -> Complaint:
    lines = (done.stderr or done.stdout.decode(errors="replace")).strip().splitlines()
    said = " ".join(line.strip() for line in lines[:2]).partition("Raised at")[0][:200]
    return Complaint(f"{tool} crashed (status {done.status}) {said}".strip())
