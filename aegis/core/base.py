"""What every record shares: immutability, a JSON form and a content hash."""

import hashlib

import msgspec


class Record(msgspec.Struct, frozen=True, tag=True, tag_field="record"):
    """An immutable value. Its JSON form names its class, so unions of records decode unambiguously."""


def digest(*parts: object) -> str:
    """A hash of records, text and plain data that is the same in every process."""
    return hashlib.sha256(msgspec.json.encode(parts, order="deterministic")).hexdigest()[:32]


class AegisError(Exception):
    """Stops a command with a message for its user. It is never the fault of one problem or one proof."""
