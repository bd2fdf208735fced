"""The deals that tests play. They are stored in pinned/, so no change to the solver alters them.

A variant's file has `wins` (seeds with their winning lines), the `bots`' games on the first of
those, and whatever else its tests need. A game with no file gets deals from fixed seeds.
"""

import json
import random
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

from games.engine.moves import parse_move
from games.engine.shuffle import deal_cards
from games.solver.bots import play_as_bot
from games.solver.proving import ProvenDeal, prove_random_deal


@cache
def winnable_deals(variant):
    if wins := _stored(variant).get("wins"):
        return [
            ProvenDeal(seed, deal_cards(variant, seed), _moves(variant, line))
            for seed, line in wins.items()
        ]
    with same_deals_each_time():
        return [prove_random_deal(variant)]


def pooled_deal(variant):
    """Every deal in a test's pool is a copy of this, so it does not matter which were taken."""
    return winnable_deals(variant)[0]


def proven(variant):
    """The pooled deal's opening and its winning line."""
    deal = pooled_deal(variant)
    return deal.opening, deal.line


def bot_moves(variant, strength):
    """That bot's game on the pooled deal."""
    if bots := _stored(variant).get("bots"):
        return _moves(variant, bots[strength])
    return play_as_bot(variant, pooled_deal(variant).opening, strength, random.Random(0))


def winnable_openings(variant):
    """Enough to compare rates of winning, so they are stored without their lines."""
    return [deal_cards(variant, seed) for seed in _stored(variant)["winnable"]]


def spend_the_last_card(variant):
    """A seed, and winning moves on it until one that takes away the only possible last card."""
    [(seed, moves)] = _stored(variant)["last_card_spent"].items()
    return seed, _moves(variant, moves)


@contextmanager
def same_deals_each_time():
    """For a test of code that has the solver find its own deals."""
    rng = random.Random(0)
    with patch("games.solver.proving.random_seed", lambda: rng.randbytes(16).hex()):
        yield


@cache
def _stored(variant):
    file = Path(__file__).with_name("pinned") / f"{variant.slug}.json"
    return json.loads(file.read_text()) if file.exists() else {}


def _moves(variant, written):
    return [parse_move(variant, move) for move in written.split()]
