"""Compiles a solution with its harness, and runs it on inputs in the sandbox."""

import re
import signal
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory

from aegis.core.base import AegisError
from aegis.core.drops import Drop, Reason
from aegis.core.outcomes import Failed, Inconclusive, Outcome, Returned
from aegis.core.templating import templates
from aegis.core.types import Signature
from aegis.core.values import Input, to_wire
from aegis.rust.rustc import check, rustc
from aegis.rust.steps import counting_steps
from aegis.toolchain.cache import files_hash, made
from aegis.toolchain.install import TOOLCHAIN, prefix
from aegis.toolchain.sandbox import MB, Sandbox

STEPS = 200_000
"""The default budget of one call: loop iterations, calls and words allocated."""

_SOURCES = Path(__file__).with_name("harness")
_DYNAMIC = ("-Cprefer-dynamic", "-Ccodegen-units=1", "-Cdebug-assertions=off")
_MAX_CLOCK_STOPS = 3
"""After this many calls of one batch were stopped by the clock, the rest are not tried."""


class Executable:
    """A compiled solution. Its files last as long as it does."""

    def __init__(self, signature: Signature) -> None:
        self.signature = signature
        self._directory = TemporaryDirectory(prefix="aegis-")
        self.folder = Path(self._directory.name)

    def run(self, inputs: Sequence[Input], steps: int = STEPS) -> list[Outcome]:
        """One outcome for each input. An input that ends the process does not lose the others."""
        lines = [to_wire(arguments, self.signature.inputs, self.signature) + "\n" for arguments in inputs]
        std = prefix() / "lib" / "rustlib" / "x86_64-unknown-linux-gnu" / "lib"
        sandbox = Sandbox(
            profile="program",
            read=[harness(), self.folder],
            environment={"LD_LIBRARY_PATH": f"{harness()}:{std}"},
            cpu_seconds=0,  # The harness limits each call.
            memory_bytes=1024 * MB,
            stack_bytes=256 * MB,
        )
        command: list[Path | str] = [harness() / "runner", self.folder / "libsolution.so", str(steps)]
        outcomes: list[Outcome] = []
        while len(outcomes) < len(lines):
            if outcomes.count(Inconclusive("time")) == _MAX_CLOCK_STOPS:
                return outcomes + [Inconclusive("time")] * (len(lines) - len(outcomes))
            done = sandbox.run(command, "".join(lines[len(outcomes) :]).encode())
            if done.stderr or done.status == 128 + signal.SIGKILL:
                raise AegisError(f"the Rust harness failed (status {done.status}): {done.stderr[-2000:]}")
            outcomes += map(_outcome, done.stdout.decode(errors="replace").split("\n")[:-1])
            if len(outcomes) < len(lines):
                outcomes.append(Inconclusive(_DEATHS.get(done.status, done.limit or "exit")))
        return outcomes[: len(lines)]


_ENDED = re.compile(r"(ok|panic) (\d{1,20}) (\d{1,20}) ?(.*)")
_DEATHS = {128 + signal.SIGPROF: "time", 128 + signal.SIGSEGV: "memory", 128 + signal.SIGABRT: "memory"}


def _outcome(line: str) -> Outcome:
    if ended := _ENDED.fullmatch(line):
        return (Returned if ended[1] == "ok" else Failed)(ended[4], int(ended[2]), int(ended[3]))
    return Inconclusive(line.removeprefix("exceeded ")[:20])


@lru_cache(maxsize=8)
def compile_program(rust: str, signature: Signature) -> Executable | Drop:
    """Recent results are kept, since each stage asks for the same program."""
    executable = Executable(signature)
    call = templates("aegis.rust", "harness").get_template("call.rs.jinja").render(signature=signature)
    source = f"{counting_steps(rust)}\n{call}"
    arguments = ["--crate-type=cdylib", *_DYNAMIC, f"--extern=aegis_harness={harness()}/libaegis_harness.so"]
    done = rustc(source, executable.folder, arguments, read=[harness()])
    if not isinstance(done, Drop):
        return executable
    if done.reason is Reason.EXCEEDS_LIMITS:
        return done
    return check(rust) or Drop(Reason.UNSUPPORTED_SIGNATURE, f"cannot call `{signature.entry}`:\n{done.detail}")


def harness_name() -> str:
    return f"{TOOLCHAIN}/harness-{files_hash(_SOURCES.glob('*.rs'))}"


@cache
def harness() -> Path:
    def build(folder: Path) -> None:
        sandbox = Sandbox(profile="tool", read=[_SOURCES], scratch=folder)
        for source, *arguments in (
            ("harness.rs", "--crate-name=aegis_harness", "--crate-type=dylib"),
            ("runner.rs", "--extern=aegis_harness=libaegis_harness.so"),
        ):
            command = [prefix() / "bin" / "rustc", _SOURCES / source, "--edition=2021", "-O", *_DYNAMIC, *arguments]
            done = sandbox.run([str(word) for word in command])
            if done.status:
                raise AegisError(f"could not compile the Rust harness:\n{done.stderr}")

    return made(harness_name(), build)
