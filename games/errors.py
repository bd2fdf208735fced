"""Refusals and messages, as codes and values. Their sentences are in games/sentences."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(init=False)
class Message:
    """Something to tell a player that is not a refusal, such as the reason for a hint."""

    code: str
    values: dict[str, Any]

    def __init__(self, code: str, /, **values: Any) -> None:
        self.code, self.values = code, values


class OperatorError(Exception):
    """Stops a command, or the server's start. Only an operator reads it, so it is plain English."""


class Refusal(Exception):
    """Bad input. HTTP answers with `status`, and `values` fill in the sentence for `code`."""

    status = 400
    retry_after: int | None = None
    """Seconds after which the same request may succeed."""

    def __init__(self, code: str, /, **values: Any) -> None:
        self.code, self.values = code, values

    def __str__(self) -> str:
        """For logs. A player is sent `word(refusal)`."""
        return f"{self.code} {self.values}"

    @property
    def headers(self) -> dict[str, str]:
        return {"Retry-After": str(self.retry_after)} if self.retry_after else {}


class SignInNeeded(Refusal):
    status = 401


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404


class WrongMethod(Refusal):
    status = 405


class Conflict(Refusal):
    status = 409


class Gone(Refusal):
    status = 410


class TooLarge(Refusal):
    status = 413


class TooMany(Refusal):
    status = 429

    def __init__(self, code: str, /, retry_after: int = 5, **values: Any) -> None:
        super().__init__(code, **values)
        self.retry_after = retry_after


class ServerError(Refusal):
    status = 500


class Unavailable(Refusal):
    """Nothing is wrong with the request: it may succeed in a moment."""

    status = 503
    retry_after = 5


class DatabaseDown(Unavailable):
    def __init__(self) -> None:
        super().__init__("database_down")


class Invalid(Refusal):
    in_english = ""
    """Pydantic says more than our sentence does, but in no other language."""


def invalid(errors: Iterable[Mapping[str, Any]]) -> Refusal:
    """Pydantic's first complaint, which names the field and what it allows."""
    error = next(iter(errors))
    fields = [part for part in error["loc"] if isinstance(part, str)][-1:]
    refusal = Invalid("invalid_field", field=fields[0]) if fields else Invalid("invalid_input")
    refusal.in_english = ": ".join([*fields, error["msg"][:300]]) + "."
    return refusal
