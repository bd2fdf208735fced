"""The techniques that games turn on. Each is explained at `/rules/<game>#<slug>`."""

from enum import StrEnum
from functools import cache

from games.engine.cards import EMPTY
from games.engine.variant import Variant


class Technique(StrEnum):
    """Links and stored reviews hold the slugs, so a slug never changes."""

    TURN_UP = "turn-up"
    CHAIN = "chain"
    RESERVES_FIRST = "reserves-first"
    SPOTS_FIRST = "spots-first"
    WASTE_FIRST = "waste-first"
    WAIT = "wait"
    PARK = "park"
    CELLS = "cells"
    WASTE_CARD = "waste-card"
    EMPTY_COLUMN = "empty-column"
    SPREAD = "spread"
    BORROW = "borrow"
    PASS = "pass"
    LAST_CARD = "last-card"


@cache
def techniques_of(variant: Variant) -> tuple[Technique, ...]:
    """Those that the variant's rules allow for, the simplest first."""
    roles = {pile.role for pile in variant.piles}
    column = next(pile for pile in variant.piles if pile.role == "tableau")
    homes = [pile.builds for pile in variant.piles if pile.role == "foundation" and pile.builds]
    applies = {
        Technique.TURN_UP: column.face_up == "top",
        Technique.CHAIN: True,
        Technique.RESERVES_FIRST: "reserve" in roles,
        Technique.SPOTS_FIRST: column.refills,
        Technique.WASTE_FIRST: "waste" in roles and not variant.redeals,
        Technique.WAIT: "waste" in roles and not variant.redeals and column.builds,
        Technique.PARK: column.builds,
        Technique.CELLS: "cell" in roles,
        Technique.WASTE_CARD: variant.redeals and column.builds,
        Technique.EMPTY_COLUMN: column.builds and column.takes[EMPTY],
        Technique.SPREAD: all(home.suits == "any" for home in homes),
        Technique.BORROW: column.builds,
        Technique.PASS: len({home.steps for home in homes}) > 1,
        Technique.LAST_CARD: not column.takes[EMPTY],
    }
    return tuple(technique for technique in Technique if applies[technique])
