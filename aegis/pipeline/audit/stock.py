"""Checks a claim with the plain `lean` command, in the sandbox."""

import re
from dataclasses import replace

import msgspec

from aegis.lean import build
from aegis.lean.pool import ALLOWED_AXIOMS
from aegis.pipeline.audit.checker import PASSED, THEOREM, Claim, Finding
from aegis.toolchain.install import prefix
from aegis.toolchain.sandbox import MB, Finished, Sandbox

SANDBOX = Sandbox(profile="tool", cpu_seconds=600, wall_seconds=3600, memory_bytes=16384 * MB)

_AXIOMS = re.compile(rf"'{THEOREM}' (?:does not depend on any axioms|depends on axioms: \[(.*)\])\s*", re.DOTALL)


class _Position(msgspec.Struct):
    line: int


class _Message(msgspec.Struct):
    severity: str
    pos: _Position
    data: str


def run_lean(text: str) -> Finished:
    library = build.library()
    environment = {"LEAN_PATH": str(library.oleans), "LEAN_SYSROOT": str(prefix())}
    sandbox = replace(SANDBOX, read=[library.folder], environment=environment)
    return sandbox.run([prefix() / "bin/lean", "--json", "--threads=1", "--stdin"], text.encode())


class StockLean:
    """A metaprogram could forge its report, so it is asked only about text that the judge's gate has passed."""

    name = "stock Lean"

    def check(self, claim: Claim) -> Finding:
        text = claim.task + claim.ending()
        done = run_lean(text)
        try:
            messages = msgspec.json.Decoder(_Message).decode_lines(done.stdout)
        except msgspec.DecodeError:
            messages = []
        errors = [message for message in messages if message.severity == "error"]
        if errors and done.status == 1:
            return Finding("failed", f"line {errors[0].pos.line}: {errors[0].data[:500]}")
        if done.status:
            return Finding("unchecked", done.limit or f"status {done.status}: {done.stderr[-500:]}")
        reports = (_AXIOMS.fullmatch(message.data) for message in messages if message.pos.line == text.count("\n"))
        if not (report := next(filter(None, reports), None)):
            return Finding("failed", "Lean did not reach the end of the file")
        if forbidden := set(re.findall(r"[^,\s]+", report[1] or "")) - ALLOWED_AXIOMS:
            return Finding("failed", f"it depends on {', '.join(sorted(forbidden))}")
        return PASSED
