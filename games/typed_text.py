"""Makes text compare equal however it was typed."""

import unicodedata

import regex

_ACCENTS = regex.compile(r"[\u0300-\u036f]")
_TRIMMINGS = regex.compile(r"[\p{P}\p{S}\p{Default_Ignorable_Code_Point}]")
_PLAIN_LETTERS = str.maketrans(
    {"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "\u0131": "i"}
)


def fold(text: str) -> str:
    """Drop differences of case, character width and spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def squeeze(text: str) -> str:
    """Fold text in which spaces mean nothing, such as a move or a code."""
    return fold(text).replace(" ", "")


def without_accents(folded: str) -> str:
    letters = _ACCENTS.sub("", unicodedata.normalize("NFD", folded))
    return unicodedata.normalize("NFC", letters).translate(_PLAIN_LETTERS)


def bare_letters(name: str) -> str:
    """Drop spaces, accents, punctuation and emoji, unless a name has nothing else."""
    return _TRIMMINGS.sub("", without_accents(squeeze(name))) or squeeze(name)


def quote(text: str) -> str:
    """Show a user's text in a message, short and with nothing unprintable."""
    return repr(text if len(text) <= 40 else text[:40] + "…")


def any_case(value: object) -> object:
    """A validator that lets a choice from a list be typed in any case."""
    return fold(value) if isinstance(value, str) else value
