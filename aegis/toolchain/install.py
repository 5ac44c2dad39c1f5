"""Installs the pinned Lean and Rust, with the C compiler that they link through, from conda-forge."""

import platform
import shutil
from pathlib import Path

from aegis.core.base import AegisError
from aegis.toolchain.cache import console, made

LEAN_VERSION = "4.33.0"
RUST_VERSION = "1.96.0"
TOOLCHAIN = f"lean-{LEAN_VERSION}-rust-{RUST_VERSION}"

_DISK_NEEDED = 6 * 2**30


def prefix() -> Path:
    """The folder whose `bin` holds `lean`, `lake`, `rustc` and `cc`. The first call installs them."""
    return made(TOOLCHAIN, _install) / "prefix"


def check_platform() -> None:
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        raise AegisError(f"aegis runs on x86-64 Linux, and this is {platform.machine()} {platform.system()}.")


def _install(folder: Path) -> None:
    import asyncio

    import rattler

    check_platform()
    if shutil.disk_usage(folder).free < _DISK_NEEDED:
        raise AegisError(f"Lean and Rust need 6 GB free in {folder.parent}. AEGIS_CACHE names another cache.")
    console.print(
        f"Installing Lean {LEAN_VERSION} and Rust {RUST_VERSION} into {folder} (once; 1 GB to download)", soft_wrap=True
    )
    packages = folder / "packages"

    async def install() -> None:
        records = await rattler.solve(
            ["conda-forge"],
            [f"lean4=={LEAN_VERSION}", f"rust=={RUST_VERSION}", "sysroot_linux-64==2.17"],
            gateway=rattler.Gateway(cache_dir=packages),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, folder / "prefix", cache_dir=packages, show_progress=console.is_terminal)

    try:
        asyncio.run(install())
    except Exception as error:  # rattler's errors share no base class.
        raise AegisError(f"could not install Lean and Rust from conda-forge: {error}") from error
    shutil.rmtree(packages)
