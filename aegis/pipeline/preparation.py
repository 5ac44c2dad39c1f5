"""The parts that aegis installs or builds on first use."""

from collections.abc import Callable
from typing import NamedTuple

from aegis.lean import build
from aegis.rust.executable import harness, harness_name
from aegis.toolchain.cache import is_made
from aegis.toolchain.install import LEAN_VERSION, RUST_VERSION, TOOLCHAIN, check_platform, prefix
from aegis.toolchain.sandbox import check_sandbox, launcher, launcher_name


class Part(NamedTuple):
    name: str
    is_ready: Callable[[], bool]
    make: Callable[[], object]
    is_for_lean: bool = False


PARTS = (
    Part(f"Lean {LEAN_VERSION} and Rust {RUST_VERSION}", lambda: is_made(TOOLCHAIN), prefix),
    Part("sandbox launcher", lambda: is_made(launcher_name()), launcher),
    Part("Rust harness", lambda: is_made(harness_name()), harness),
    Part("Lean library and worker", build.is_built, lambda: (build.library(), build.worker()), is_for_lean=True),
)


def prepare(*, lean: bool = True) -> None:
    check_platform()
    check_sandbox()
    for part in PARTS:
        if lean or not part.is_for_lean:
            part.make()
