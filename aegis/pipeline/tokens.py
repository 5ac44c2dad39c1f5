"""What a reader who does no reasoning sees in a text."""

import re
from itertools import pairwise

_TOKEN = re.compile(r"\w+|\S")


def terms(text: str) -> set[str]:
    """Its words, numerals and symbols, alone and in adjacent pairs."""
    tokens = _TOKEN.findall(text)
    return {*tokens, *map(" ".join, pairwise(tokens))}
