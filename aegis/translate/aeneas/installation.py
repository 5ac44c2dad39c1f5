"""Finds the user's Charon and Aeneas, and the few files that a sandbox must show them."""

import os
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from aegis.core.base import AegisError
from aegis.toolchain.sandbox import Sandbox

SETTING = "AEGIS_AENEAS"
"""The environment variable that names the folder of `charon` and `aeneas`. With `off`, PATH is not searched."""

TESTED_RELEASE = "nightly-2026.08.18-daa85d7"

HOW_TO_GET = (
    f"Unpack a release from https://github.com/AeneasVerif/aeneas/releases (aegis is tested with {TESTED_RELEASE}), "
    f"and put its folder on PATH or in {SETTING}."
)

_NO_RUSTUP = {"CHARON_TOOLCHAIN_IS_IN_PATH": "1"}
"""Keeps Charon from starting rustup, which would need the user's home, and would download what it misses."""
_SYSTEM_PATH = "/usr/bin:/bin"
_NIX_STORE = Path("/nix/store")
_CPU_SECONDS = 60


@dataclass(frozen=True)
class Installation:
    name: str
    """Both versions, as in `aeneas daa85d7e charon 0.1.232`."""
    charon: Path
    aeneas: Path
    toolchain: str
    """The name of the Rust toolchain that this Charon was built for."""
    sysroot: Path
    readable: tuple[Path, ...]
    """Files, not their folder: a release may have been unpacked among the user's own."""

    def sandbox(self, scratch: Path | None = None) -> Sandbox:
        paths = {"PATH": f"{self.sysroot}/bin:{_SYSTEM_PATH}", "LD_LIBRARY_PATH": f"{self.sysroot}/lib"}
        return Sandbox(
            profile="tool",
            read=self.readable,
            scratch=scratch,
            environment={**_NO_RUSTUP, **paths},
            cpu_seconds=_CPU_SECONDS,
        )

    def broken(self, cause: str) -> AegisError:
        return _broken(self.charon, self.toolchain, cause)


def find() -> Installation | None:
    """None if PATH lacks either tool. A setting that leads nowhere is an error."""
    setting = os.environ.get(SETTING)
    if setting == "off":
        return None
    folder = os.path.expanduser(setting) if setting else None  # noqa: PTH111 (Path's own raises on an unknown user)
    charon, aeneas = (shutil.which(tool, path=folder) for tool in ("charon", "aeneas"))
    if charon and aeneas:
        return _inspect(Path(charon).resolve(), Path(aeneas).resolve())
    if setting:
        raise AegisError(f"{SETTING} names {setting}, which has no `{'aeneas' if charon else 'charon'}`. {HOW_TO_GET}")
    return None


def require() -> Installation:
    if found := find():
        return found
    cause = f"{SETTING} is `off`" if os.environ.get(SETTING) else "`charon` and `aeneas` are not both on PATH"
    raise AegisError(f"the Aeneas translator is not available: {cause}. {HOW_TO_GET}")


@cache
def _inspect(charon: Path, aeneas: Path) -> Installation:
    """What runs here, outside the sandbox, is the user's own tools with no input."""
    toolchain = _ask([charon, "toolchain-version"]).strip()
    if not re.fullmatch(r"[\w.-]+", toolchain):
        raise AegisError(f"{charon} does not run, or is not AeneasVerif's Charon. {HOW_TO_GET}")
    name = f"{_ask([aeneas, '-version']).strip()} charon {_ask([charon, 'version']).strip()}"
    if not re.fullmatch(r"aeneas \S+ charon \d.*", name):
        raise _broken(charon, toolchain, "`aeneas -version` or `charon version` gives no version")
    # Charon asks the first `rustc` on PATH. A wrapper around it, such as Nix's, puts its own toolchain before ours.
    path = os.environ.get("PATH", "") if _NO_RUSTUP.keys() <= os.environ.keys() else _SYSTEM_PATH
    if managed := _ask(["rustup", "run", toolchain, "rustc", "--print=sysroot"]).strip():
        path = f"{managed}/bin:{path}"
    sysroot = Path(_ask([charon, "toolchain-path"], {**_NO_RUSTUP, "PATH": path}).strip())
    if not sysroot.is_absolute() or not (sysroot / "lib" / "rustlib").is_dir():
        raise _broken(charon, toolchain, "Charon's Rust toolchain is not installed")
    tools = [charon, charon.with_name("charon-driver").resolve(), aeneas]
    libraries = [Path(found) for found in re.findall(r"=> (/.+) \(0x", _ask(["ldd", *tools], anyway=True))]
    store = [_NIX_STORE] if any(tool.is_relative_to(_NIX_STORE) for tool in tools) else []
    readable = (*tools, *libraries, sysroot / "bin", sysroot / "lib", *store)
    return Installation(name, charon, aeneas, toolchain, sysroot, readable)


def _ask(command: Sequence[str | Path], environment: Mapping[str, str] | None = None, anyway: bool = False) -> str:
    """What the command prints; nothing if it cannot run, or (unless `anyway`) if it fails."""
    variables = {**os.environ, "RUSTUP_AUTO_INSTALL": "0", **(environment or {})}
    try:
        done = subprocess.run(
            command, env=variables, stdin=subprocess.DEVNULL, capture_output=True, timeout=60, check=not anyway
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return os.fsdecode(done.stdout)


def _broken(charon: Path, toolchain: str, cause: str) -> AegisError:
    return AegisError(
        f"the installation of Charon and Aeneas ({charon.parent}) does not work: {cause.strip()}\n"
        f"Both must come from one release, which needs `rustup toolchain install {toolchain} --component rustc-dev`. "
        f"{HOW_TO_GET} Or use --translator builtin."
    )
