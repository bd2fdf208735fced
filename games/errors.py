"""Refusals: errors whose message is written for the person who caused them."""

from collections.abc import Iterable, Mapping
from typing import Any


class Refusal(Exception):
    """Bad input. The API answers with `status`; a socket or a command shows the message."""

    status = 400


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


class TooMany(Refusal):
    status = 429


class Unavailable(Refusal):
    """Nothing is wrong with the request: it may succeed in a moment."""

    status = 503


class DatabaseDown(Unavailable):
    def __init__(self) -> None:
        super().__init__("The server cannot use its database. Try again in a moment.")


def explain_invalid(errors: Iterable[Mapping[str, Any]]) -> str:
    """Pydantic's first complaint as one sentence, which names the field and what it allows."""
    error = next(iter(errors))
    field = [part for part in error["loc"] if isinstance(part, str)][-1:]
    return ": ".join([*field, error["msg"][:300]]) + "."
