"""Runs commands with no network, no secrets, no writes outside scratch, and limits on what they use."""

import ctypes
import os
import signal
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import IO, Literal

from aegis.core.base import AegisError
from aegis.toolchain.cache import files_hash, made
from aegis.toolchain.install import TOOLCHAIN, prefix

MB = 2**20

_SOURCE = Path(__file__).with_name("confine.c")
_SYSTEM = ("/usr/lib", "/usr/lib64", "/usr/bin", "/lib", "/lib64", "/bin", "/etc/ld.so.cache", "/dev/urandom")
_TIMED_OUT, _NOT_CONFINED = 124, 125
_LANDLOCK_CREATE_RULESET = 444


@dataclass(frozen=True)
class Finished:
    status: int
    """The exit status, or 128 plus the signal that ended the command."""
    stdout: bytes
    stderr: str

    @property
    def limit(self) -> Literal["wall time", "CPU time", "output"] | None:
        """The limit that ended the command. Running out of memory shows as the command's own failure."""
        if self.status == _TIMED_OUT:
            return "wall time"
        if self.status == 128 + signal.SIGXCPU:
            return "CPU time"
        return "output" if self.status == 128 + signal.SIGXFSZ else None


@dataclass(frozen=True, kw_only=True)
class Sandbox:
    """What a command may do. It can always read the toolchain and the system's libraries. 0 is no limit."""

    profile: Literal["tool", "program"]
    """A tool is a trusted compiler, which may start processes. A program is untrusted code, which may not."""
    read: Sequence[Path] = ()
    scratch: Path | None = None
    """The working directory, and the only one that can be written."""
    environment: Mapping[str, str] = field(default_factory=dict)
    cpu_seconds: int = 60
    wall_seconds: int = 600
    memory_bytes: int = 4096 * MB
    output_bytes: int = 64 * MB
    """For each file written; under `run`, also for standard output and standard error."""
    stack_bytes: int = 0

    def start(
        self,
        command: Sequence[str | Path],
        *,
        stdin: IO[bytes] | int,
        stdout: IO[bytes] | int,
        stderr: IO[bytes] | int,
    ) -> subprocess.Popen[bytes]:
        """Starts `command`, whose first word is a path. It and all that it starts end when this process does.

        To end them sooner, call `terminate`.
        """
        limits = (self.cpu_seconds, self.wall_seconds, self.memory_bytes, self.output_bytes, self.stack_bytes)
        arguments: list[object] = [launcher(), os.getpid(), self.profile, *limits, "-w", os.devnull]
        for path in (*_SYSTEM, prefix(), *self.read):
            arguments += ["-r", path]
        if self.scratch:
            arguments += ["-w", self.scratch]
        home = str(self.scratch or "/")
        return subprocess.Popen(
            [str(argument) for argument in (*arguments, "--", *command)],
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=home,
            env={"PATH": f"{prefix()}/bin:/usr/bin:/bin", "HOME": home, "TMPDIR": home, **self.environment},
        )

    def run(self, command: Sequence[str | Path], stdin: bytes = b"") -> Finished:
        # Files, not pipes: the kernel then enforces the output limit.
        with _memory_file() as given, _memory_file() as out, _memory_file() as err:
            given.write(stdin)
            given.seek(0)
            with self.start(command, stdin=given, stdout=out, stderr=err) as process:
                try:
                    process.wait()
                finally:
                    process.terminate()
            out.seek(0)
            err.seek(0)
            finished = Finished(process.returncode, out.read(), err.read().decode(errors="replace"))
        if finished.status == _NOT_CONFINED:
            check_sandbox()
            raise AegisError(f"cannot start {command[0]} in the sandbox: {finished.stderr.strip()}")
        if finished.status < 0:
            raise AegisError(f"the sandbox around {command[0]} was killed by signal {-finished.status}")
        return finished


def check_sandbox() -> None:
    """Asks the kernel for its version of Landlock, which needs no toolchain."""
    if ctypes.CDLL(None).syscall(_LANDLOCK_CREATE_RULESET, None, ctypes.c_size_t(0), 1) < 1:
        raise AegisError(
            "this kernel does not offer Landlock, and aegis runs untrusted code only in a sandbox. It needs Linux "
            "5.13 or later with `landlock` in its `lsm=` list, and a container that allows the landlock_* calls."
        )


def _memory_file() -> IO[bytes]:
    return os.fdopen(os.memfd_create("aegis"), "w+b")


def launcher_name() -> str:
    return f"{TOOLCHAIN}/sandbox-{files_hash([_SOURCE])}"


@cache
def launcher() -> Path:
    compiler = prefix() / "bin" / "cc"

    def build(folder: Path) -> None:
        done = subprocess.run(
            [compiler, "-O2", "-o", folder / "confine", _SOURCE], capture_output=True, text=True, check=False
        )
        if done.returncode:
            raise AegisError(f"could not compile the sandbox:\n{done.stderr}")

    return made(launcher_name(), build) / "confine"
