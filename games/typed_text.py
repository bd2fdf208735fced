"""Makes text compare equal however it was typed."""

import unicodedata


def fold(text: str) -> str:
    """Drop differences of case, character width and spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def squeeze(text: str) -> str:
    """Fold text in which spaces mean nothing, such as a move or a code."""
    return fold(text).replace(" ", "")


def quote(text: str) -> str:
    """Show a user's text in a message, short and with nothing unprintable."""
    return repr(text if len(text) <= 40 else text[:40] + "…")


def any_case(value: object) -> object:
    """A validator that lets a choice from a list be typed in any case."""
    return fold(value) if isinstance(value, str) else value
