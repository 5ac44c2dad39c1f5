"""Which model to ask, and within what limits."""

from dataclasses import dataclass

DEFAULT_MAX_COST = 10.0


@dataclass(frozen=True)
class ModelSettings:
    name: str
    max_cost: float = DEFAULT_MAX_COST
    """US dollars, for the whole run."""
    base_url: str | None = None
    batch: bool = False
    concurrency: int | None = None

    @property
    def requests(self) -> int:
        """How many may be under way at once."""
        return self.concurrency or (256 if self.batch else 8)
