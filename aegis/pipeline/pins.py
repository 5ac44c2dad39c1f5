"""Holds a run to the translator and the toolchain that it started with."""

from aegis.core.base import AegisError
from aegis.pipeline.settings import Backend, Settings
from aegis.pipeline.store import Store
from aegis.pipeline.translators import choose
from aegis.toolchain.install import TOOLCHAIN


def pin(store: Store, settings: Settings) -> str:
    """Returns the translator. Without `--translator`, a resumed run keeps its own."""
    earlier = store.pinned("translator")
    translator = choose(settings.translator or (Backend(earlier.split()[0]) if earlier else None))
    for name, value in (("translator", translator), ("toolchain", TOOLCHAIN)):
        if (pinned := store.pinned(name) or store.pin(name, value)) != value:
            raise AegisError(f"the {name} of {settings.out} is {pinned}, not {value}. Give --out a new folder.")
    return translator
