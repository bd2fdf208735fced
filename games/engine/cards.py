"""A card is a number from 0 to 51: thirteen ranks of each suit in turn."""

from games.errors import OperatorError
from games.typed_text import quote, squeeze

Card = int

RANKS = "A23456789TJQK"
SUITS = "CDHS"
DECK = range(52)
NAMES = tuple(rank + suit for suit in SUITS for rank in RANKS)
SUIT_SYMBOLS = "♣♦♥♠"
SYMBOLS = tuple(rank.replace("T", "10") + suit for suit in SUIT_SYMBOLS for rank in RANKS)
"""Such as `10♥`, which needs no article or case, and so fits a sentence in any language."""
FACE_DOWN = "?"
EMPTY = 52
"""Stands for the top card of an empty pile."""

_BY_NAME = {name.lower(): card for card, name in enumerate(NAMES)}


def rank_of(card: Card) -> int:
    """0 for an Ace, up to 12 for a King."""
    return card % 13


def suit_of(card: Card) -> int:
    return card // 13


def is_red(card: Card) -> bool:
    return SUITS[suit_of(card)] in "DH"


def parse_card(text: str) -> Card:
    card = _BY_NAME.get(squeeze(text).replace("10", "t"))
    if card is None:
        raise OperatorError(
            f"{quote(text)} is not a card: write a rank of {RANKS} and a suit of {SUITS}"
        )
    return card
