"""The user's cache: folders that are made once, whoever asks first, and are never seen half made."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path
from rich.console import Console

from aegis.core.base import AegisError

console = Console(stderr=True, highlight=False)

_MARK = ".complete"


def cache_dir() -> Path:
    return Path(os.environ.get("AEGIS_CACHE") or user_cache_path("aegis")).resolve()


def is_made(name: str) -> bool:
    return (cache_dir() / name / _MARK).exists()


def made(name: str, make: Callable[[Path], None]) -> Path:
    """The cache folder `name`, which `make` fills unless an earlier call finished doing so.

    It is made in place, since compilers record their own paths; a mark, written last, says that it is whole.
    """
    folder = cache_dir() / name
    if not is_made(name):
        try:
            folder.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(folder.with_name(f"{folder.name}.lock")):
                if not is_made(name):
                    shutil.rmtree(folder, ignore_errors=True)
                    folder.mkdir()
                    make(folder)
                    (folder / _MARK).touch()
        except OSError as error:
            raise AegisError(f"cannot make {folder}: {error}. AEGIS_CACHE names another cache.") from error
    return folder


def files_hash(files: Iterable[Path]) -> str:
    """Changes when the name or the content of any of the files does."""
    state = hashlib.sha256()
    for file in sorted(files):
        state.update(file.name.encode() + hashlib.sha256(file.read_bytes()).digest())
    return state.hexdigest()[:16]
