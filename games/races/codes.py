"""Room codes: short, with no look-alike characters and no vowels to spell words with."""

import secrets

from games.typed_text import squeeze

ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"
LENGTH = 6


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def clean_code(typed: str) -> str | None:
    """The code that someone meant, or None if that cannot be one."""
    code = "".join(filter(str.isalnum, squeeze(typed))).upper()
    return code if len(code) == LENGTH and set(code) <= set(ALPHABET) else None
