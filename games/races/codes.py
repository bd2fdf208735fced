"""Room codes: short, with no look-alike characters and no vowels to spell words with."""

import re
import secrets

from games.typed_text import fold

ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"
LENGTH = 6
SCREEN_LENGTH = 8
"""A big screen's link is typed with a remote control, but in a club it lasts for years."""


def new_code(length: int = LENGTH) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def clean_code(typed: str, length: int = LENGTH) -> str | None:
    """The code that someone meant, alone or in a pasted invitation; None if there is none."""
    code, text = f"[{ALPHABET}]{{{length}}}", fold(typed).upper()
    letters = "".join(filter(str.isalnum, text))
    if re.fullmatch(code, letters):
        return letters
    # A field of one line may join the link to the next line's first word.
    found = re.findall(f"/R/({code})", text) or re.findall(rf"\b{code}\b", text)
    return str(found[0]) if len(set(found)) == 1 else None
