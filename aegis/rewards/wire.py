"""What `aegis serve` and its client agree on."""

from ipaddress import ip_address
from typing import Any

import msgspec

from aegis.rewards.scores import Score

TOKEN_VARIABLE = "AEGIS_TOKEN"
MAX_BODY = 16 * 2**20
"""In bytes. The longest submission fits, however JSON escapes it."""
MAX_BATCH = 1024


class Submission(msgspec.Struct, frozen=True):
    task_id: str
    completion: str | list[dict[str, Any]] | None


class Batch(msgspec.Struct, frozen=True):
    submissions: list[Submission]


class Scores(msgspec.Struct, frozen=True):
    results: list[Score]


def is_loopback(host: str) -> bool:
    """No name is looked up."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
