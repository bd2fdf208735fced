"""From a seed to an opening layout. Stored seeds rely on every step here staying as it is."""

import hashlib
import secrets
import unicodedata

from games.engine.cards import Card
from games.engine.variant import Variant
from games.errors import Refusal
from games.typed_text import fold

Opening = tuple[bytes, ...]
"""Every pile's cards as dealt, bottom first, in the order of `Variant.piles`."""

MAX_SEED_LENGTH = 64
_BYTES_PER_DRAW = 8  # So wide that taking a remainder favours no card measurably.


def random_seed() -> str:
    return secrets.token_hex(16)


def clean_seed(text: str) -> str:
    seed = unicodedata.normalize("NFC", " ".join(text.split()))
    if not 1 <= len(seed) <= MAX_SEED_LENGTH:
        raise Refusal("seed_length", most=MAX_SEED_LENGTH, length=len(seed))
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in seed):
        raise Refusal("seed_characters")
    return seed


def deal_cards(variant: Variant, seed: str) -> Opening:
    """Shuffle the cards that are not bases, and fill the piles with them one after another."""
    cards = list(variant.pack)
    for pile in variant.piles:
        if pile.base is not None:
            cards.remove(pile.base)
    _shuffle(cards, f"shuffle:{variant.slug}:{fold(seed)}")
    remaining = iter(cards)
    return tuple(
        bytes(
            ([] if pile.base is None else [pile.base])
            + [next(remaining) for _ in range(pile.dealt)]
        )
        for pile in variant.piles
    )


def fingerprint(variant: Variant, seed: str) -> str:
    """Commits the server to a deal before a race without revealing it."""
    return hashlib.sha256(f"{variant.slug}:{fold(seed)}".encode()).hexdigest()


def _shuffle(cards: list[Card], key: str) -> None:
    # Fisher-Yates over a hash stream, because `random` may change between Pythons.
    stream = hashlib.shake_256(key.encode()).digest(_BYTES_PER_DRAW * len(cards))
    for last in range(len(cards) - 1, 0, -1):
        draw = stream[last * _BYTES_PER_DRAW : (last + 1) * _BYTES_PER_DRAW]
        other = int.from_bytes(draw, "big") % (last + 1)
        cards[last], cards[other] = cards[other], cards[last]
