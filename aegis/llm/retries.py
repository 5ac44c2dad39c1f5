"""Which failures of the API are worth another try, and how long to wait for it."""

import random

import anthropic
import httpx2

from aegis.llm.ledger import ModelStopped

ATTEMPTS = 8

FAILURES = (anthropic.APIError, httpx2.TransportError)
"""The SDK wraps a transport's errors only until a stream has begun."""

_LONGEST_WAIT = 60.0


def was_free(error: Exception) -> bool:
    """Whether the request surely never reached a model."""
    if isinstance(error, anthropic.APIStatusError):
        return error.status_code >= 400
    return isinstance(error.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout)


def is_too_long(message: str) -> bool:
    return "prompt is too long" in message or "request_too_large" in message


def wait_after(error: Exception, attempt: int) -> float:
    """Seconds until the next try. Raises `ModelStopped` if there should be none."""
    asked = ""
    if isinstance(error, anthropic.APIStatusError):
        # An error in mid-stream has the status of the stream, 200.
        if 400 <= error.status_code < 500 and error.status_code not in (408, 409, 429):
            advice = " Check ANTHROPIC_API_KEY." if error.status_code in (401, 403) else ""
            raise ModelStopped(f"the API refused the request: {error.message}{advice}") from error
        asked = error.response.headers.get("retry-after", "")
    if attempt + 1 == ATTEMPTS:
        raise ModelStopped(f"the API failed {ATTEMPTS} times in a row, last with: {error}") from error
    return min(float(asked) if asked.isdecimal() else 2**attempt * random.uniform(0.25, 0.5), _LONGEST_WAIT)
