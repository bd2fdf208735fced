"""Refusals: errors whose message is written for the person who caused them."""

from collections.abc import Iterable, Mapping
from typing import Any


class Refusal(Exception):
    """Bad input. The API answers with `status`; a socket or a command shows the message."""

    status = 400
    retry_after: int | None = None
    """Seconds after which the same request may succeed."""

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.retry_after)} if self.retry_after else {}


class SignInNeeded(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class Conflict(Refusal):
    status = 409


class Gone(Refusal):
    status = 410


class TooLarge(Refusal):
    status = 413


class TooMany(Refusal):
    status = 429

    def __init__(self, message: str, retry_after: int = 5) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Unavailable(Refusal):
    """Nothing is wrong with the request: it may succeed in a moment."""

    status = 503
    retry_after = 5


class DatabaseDown(Unavailable):
    def __init__(self) -> None:
        super().__init__("The server cannot use its database. Try again in a moment.")


def explain_invalid(errors: Iterable[Mapping[str, Any]]) -> str:
    """Pydantic's first complaint as one sentence, which names the field and what it allows."""
    error = next(iter(errors))
    field = [part for part in error["loc"] if isinstance(part, str)][-1:]
    return ": ".join([*field, error["msg"][:300]]) + "."
