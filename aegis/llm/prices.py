"""What a call costs, in US dollars, at Anthropic's list prices."""

import re
from typing import NamedTuple

from anthropic.types import Usage

_CACHE_WRITE, _CACHE_READ, _BATCH = 1.25, 0.1, 0.5
"""As shares of the price. Some models read their cache for less, so a cost may be overstated but never understated."""


class Price(NamedTuple):
    """For a million tokens."""

    input: float
    output: float

    def of(self, usage: Usage) -> float:
        written, read = usage.cache_creation_input_tokens or 0, usage.cache_read_input_tokens or 0
        tokens_in = usage.input_tokens + _CACHE_WRITE * written + _CACHE_READ * read
        return (self.input * tokens_in + self.output * usage.output_tokens) / 1e6

    def at_most(self, tokens_in: int, tokens_out: int) -> float:
        return (self.input * _CACHE_WRITE * tokens_in + self.output * tokens_out) / 1e6


PRICES = {
    "claude-fable-5-1": Price(10, 50),
    "claude-opus-5-5": Price(4, 20),
    "claude-opus-5": Price(5, 25),
    "claude-sonnet-5-5": Price(2, 10),
    "claude-haiku-5-5": Price(0.5, 2.5),  # Its rate for long prompts.
}

UNLISTED = Price(15, 75)
"""The highest price that Anthropic lists, so that the limit holds for a model that is not in the table."""


def price_of(model: str, *, batched: bool = False) -> Price:
    price = PRICES.get(re.sub(r"-\d{8}$", "", model), UNLISTED)
    return Price(price.input * _BATCH, price.output * _BATCH) if batched else price
