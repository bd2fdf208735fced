"""Refusals: errors whose message is written for the person who caused them."""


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
