"""Reads the rows of a data set on the Hugging Face Hub."""

from collections.abc import Iterator
from typing import Any

from aegis.core.base import AegisError


def rows(name: str) -> Iterator[tuple[str, int, Any]]:
    """The split, number and content of each row of `owner/name` or `owner/name:config`."""
    import datasets

    path, _, config = name.partition(":")
    try:
        splits = datasets.load_dataset(path, config or None)
    except Exception as error:  # `datasets` and the Hub's client have no common base for their errors.
        raise AegisError(f"{name} is not a file or a folder here, nor a data set on the Hub: {error}") from error
    for split in sorted(splits):
        for number, row in enumerate(splits[split], 1):
            yield split, number, row
