"""Builds the Lean library and the worker into the user's cache, once for each version of their sources."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from aegis.core.base import AegisError, digest
from aegis.toolchain.cache import cache_dir, console, is_made, made
from aegis.toolchain.install import LEAN_VERSION, TOOLCHAIN, prefix
from aegis.toolchain.sandbox import Sandbox

LIBRARY = Path(__file__).with_name("library")

_WORKER = Path(__file__).with_name("worker")
_DEFINITIONS = ("Aeneas/Std/", "Aeneas/Extra/")
_C_FLAGS = ("-O1", "-DNDEBUG", "-fPIC", "-fstack-clash-protection")
_MODULES = (
    "Trusted/Decode",
    "Trusted/Plain",
    "Trusted/Check",
    "Worker/Process",
    "Worker/Gate",
    "Worker/Encode",
    "Worker/Elaborate",
    "Worker/Submission",
    "Main",
)
"""The worker's modules, each after those that it imports."""


@dataclass(frozen=True)
class Library:
    """A built Lake package."""

    folder: Path

    @property
    def oleans(self) -> Path:
        """The `LEAN_PATH` under which stock Lean finds it."""
        return self.folder / ".lake/build/lib/lean"

    @property
    def native(self) -> Path:
        return next((self.folder / ".lake/build/lib").glob("*Aeneas.so"))


def sources(folder: Path) -> dict[str, bytes]:
    """The content of each source file, by its path in `folder`."""
    files = (file.relative_to(folder) for file in sorted(folder.rglob("*")) if file.is_file())
    return {
        file.as_posix(): (folder / file).read_bytes()
        for file in files
        if file.suffix in (".lean", ".toml", ".json", ".c", ".txt") and file.parts[0] != ".lake"
    }


@cache
def library_hash(source: Path = LIBRARY) -> str:
    """Changes with any of the library's files."""
    return digest(sources(source))[:16]


@cache
def environment(source: Path = LIBRARY) -> str:
    """Names all that a statement's meaning rests on: Lean, and the library's definitions but not its lemmas."""
    definitions = {path: text for path, text in sources(source).items() if path.startswith(_DEFINITIONS)}
    return f"lean-{LEAN_VERSION}-aeneas-{digest(definitions)[:12]}"


def is_built() -> bool:
    return is_made(_library_name(LIBRARY)) and is_made(_worker_name())


def library(source: Path = LIBRARY) -> Library:
    def build(folder: Path) -> None:
        console.print("Building the Lean library (once)")
        files = sources(source)
        _write(files, folder)
        # Lake keeps each module whose source and imports have the same hashes as in the earlier build.
        if earlier := _most_alike(files):
            shutil.copytree(earlier / ".lake", folder / ".lake")
        _run("the Lean library", folder, ["lake", "build", "Aeneas", "Aeneas:shared"])

    return Library(made(_library_name(source), build))


def worker() -> Path:
    """The worker's executable. It loads a library when it starts, so one build serves them all."""

    def build(folder: Path) -> None:
        console.print("Building the Lean worker (once)")
        _write(sources(_WORKER), folder)
        for module in _MODULES:
            _run("the worker", folder, ["lean", f"{module}.lean", "-o", f"{module}.olean", "-c", f"{module}.c"])
        runtime = prefix() / "lib/lean"
        code = ["process.c", *(f"{module}.c" for module in _MODULES), f"-I{prefix()}/include"]
        link = [f"-L{runtime}", "-lleanshared", f"-Wl,-rpath,{runtime}", "-Wl,--allow-shlib-undefined", "-pthread"]
        _run("the worker", folder, ["cc", *_C_FLAGS, "-o", "worker", *code, *link])

    return made(_worker_name(), build) / "worker"


def _library_name(source: Path) -> str:
    return f"{TOOLCHAIN}/library-{library_hash(source)}"


@cache
def _worker_name() -> str:
    return f"{TOOLCHAIN}/worker-{digest(sources(_WORKER))[:16]}"


def _most_alike(files: dict[str, bytes]) -> Path | None:
    builds = [path for path in (cache_dir() / TOOLCHAIN).glob("library-*") if is_made(f"{TOOLCHAIN}/{path.name}")]
    return max(builds, key=lambda build: len(sources(build).items() & files.items()), default=None)


def _write(files: dict[str, bytes], folder: Path) -> None:
    for path, content in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def _run(what: str, folder: Path, command: Sequence[str]) -> None:
    sandbox = Sandbox(
        profile="tool",
        scratch=folder,
        environment={"LEAN_PATH": str(folder)} if command[0] == "lean" else {},
        cpu_seconds=0,
        wall_seconds=0,
        memory_bytes=0,
        output_bytes=0,
    )
    done = sandbox.run([prefix() / "bin" / command[0], *command[1:]])
    if done.status:
        raise AegisError(f"could not build {what}:\n{done.stdout.decode(errors='replace')}{done.stderr}")
