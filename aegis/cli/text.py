"""Text between the user's files, aegis and the terminal."""

from pathlib import Path

from aegis.core.base import AegisError

_MAX_BYTES = 16 * 2**20


def read_text(path: Path) -> str:
    """A UTF-8 file, or standard input for `-`, without its byte-order mark and with Unix line ends."""
    try:
        with (Path("/dev/stdin") if str(path) == "-" else path).open(encoding="utf-8-sig") as file:
            text = file.read(_MAX_BYTES + 1)
    except OSError as error:
        raise AegisError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise AegisError(f"{path} is not UTF-8 text; save it as UTF-8") from error
    if len(text) > _MAX_BYTES:
        raise AegisError(f"{path} is over the limit of {_MAX_BYTES >> 20} MB")
    return text


def printable(text: str) -> str:
    """Untrusted text, without the control characters that a terminal would obey."""
    return "".join(c if c.isprintable() or c in "\n\t" else "\ufffd" for c in text)
