"""The problems of a build, in the order in which it takes them."""

from collections.abc import Iterator
from itertools import chain

from aegis.core.base import AegisError, digest
from aegis.core.drops import Drop
from aegis.pipeline.settings import Settings
from aegis.problems.generated.generator import generate
from aegis.problems.sources.load import BUNDLED, Entry, load_all

GENERATED = "generated"


def supply(settings: Settings) -> tuple[Iterator[Entry], int | None]:
    """The entries, and their number unless there is no end to them. Generated problems come after all others."""
    sources = settings.sources or ((BUNDLED,) if settings.n is None else (GENERATED,))
    if GENERATED in sources and settings.n is None:
        raise AegisError(f"there is no end to the `{GENERATED}` problems: say with --n how many tasks you want")
    # Unreadable entries come first, so that a build which stops early still reports them.
    entries = sorted(
        load_all([source for source in sources if source != GENERATED]),
        key=lambda entry: (not isinstance(entry.content, Drop), digest(settings.seed, entry.id)),
    )
    if GENERATED not in sources:
        return iter(entries), len(entries)
    return chain(entries, (Entry(problem.id, GENERATED, problem) for problem in generate(settings.seed))), None
