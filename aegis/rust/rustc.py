"""Runs the pinned rustc on a solution, in the sandbox."""

import re
import signal
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from aegis.core.base import AegisError
from aegis.core.drops import Drop, Reason
from aegis.toolchain.install import prefix
from aegis.toolchain.sandbox import MB, Finished, Sandbox

FILE = "solution.rs"
MAX_SOURCE_BYTES = 256 * 1024

_CRATE = ("--crate-name=solution", "--edition=2021", "-Coverflow-checks=on", "-Funsafe-code", "-Awarnings")
_CPU_SECONDS = 30
_MESSAGE_LINES = 30

_OUR_FAULT = re.compile(r"^error(?!\[).*(No space left on device|Disk quota exceeded|linking with)", re.MULTILINE)


def rustc(
    source: str,
    folder: Path,
    arguments: Sequence[str | Path],
    *,
    read: Sequence[Path] = (),
    environment: Mapping[str, str] | None = None,
) -> Finished | Drop:
    """Compiles `source` as `folder/solution.rs`: safe Rust of edition 2021, with overflow checks."""
    if len(source.encode()) > MAX_SOURCE_BYTES:
        return Drop(Reason.TOO_LARGE, f"the Rust is over the limit of {MAX_SOURCE_BYTES // 1024} KiB")
    (folder / FILE).write_text(source, encoding="utf-8")
    sandbox = Sandbox(
        profile="tool",
        scratch=folder,
        read=read,
        environment=environment or {},
        cpu_seconds=_CPU_SECONDS,
        memory_bytes=2048 * MB,
        output_bytes=256 * MB,
    )
    done = sandbox.run([prefix() / "bin" / "rustc", FILE, *_CRATE, *arguments])
    if done.status == 0:
        return done
    if done.limit == "wall time" or done.status == 128 + signal.SIGKILL or _OUR_FAULT.search(done.stderr):
        raise AegisError(f"rustc could not finish (status {done.status}):\n{done.stderr[-2000:]}")
    if done.limit or done.status > 128:
        return Drop(Reason.EXCEEDS_LIMITS, f"rustc ran out of {done.limit or 'memory or stack'}")
    message = "\n".join(line[:200] for line in done.stderr.strip().splitlines()[:_MESSAGE_LINES])
    if "unsafe-code" in done.stderr:
        return Drop(Reason.UNSUPPORTED_RUST, f"unsafe code is not supported; write it in safe Rust\n{message}")
    return Drop(Reason.DOES_NOT_COMPILE, message)


def check(source: str) -> Drop | None:
    """rustc's own complaint about the source as it stands, if it has one."""
    with TemporaryDirectory(prefix="aegis-") as folder:
        done = rustc(source, Path(folder), ["--crate-type=lib", "--emit=metadata"])
    return done if isinstance(done, Drop) else None
