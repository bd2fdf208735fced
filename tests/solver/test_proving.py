import random
from dataclasses import replace

import pytest

from games.engine.cards import NAMES
from games.engine.game import Game
from games.engine.moves import format_move, parse_move
from games.engine.piles import ANY_RANK, DOWN, STOCK, UP, WASTE, Build, Piles
from games.engine.shuffle import deal_cards
from games.engine.variant import Variant
from games.engine.variants import VARIANTS
from games.engine.weights import Weights
from games.solver.bots import play_as_bot
from games.solver.proving import Solution, prove_random_deal, solve
from games.solver.shorten import shorten
from tests.engine.boards import board, dealt, every_variant
from tests.support.deals import proven, same_deals_each_time

BOX_KITE, KLONDIKE = VARIANTS["box-kite"], VARIANTS["klondike"]


@every_variant
def test_a_proven_deal_is_its_seeds_and_its_line_clears_it(variant):
    with same_deals_each_time():
        deal = prove_random_deal(variant)
    assert deal.opening == deal_cards(variant, deal.seed)
    assert Game.after(variant, deal.opening, deal.line).cleared


def test_running_out_of_budget_is_unknown_not_unwinnable():
    opening, _ = proven(BOX_KITE)
    assert solve(BOX_KITE, opening, 50) == Solution("unknown", [])
    assert Game.after(BOX_KITE, opening, solve(BOX_KITE, opening, 100_000).line).cleared


def test_box_kite_with_no_ace_or_king_at_any_bottom_is_unwinnable_without_a_search():
    for seed in range(20):
        opening = deal_cards(BOX_KITE, str(seed))
        could_end = any(NAMES[cards[0]][0] in "AK" for cards in opening[8:])
        assert solve(BOX_KITE, opening, 1).verdict == ("unknown" if could_end else "unwinnable")


def test_a_search_that_runs_out_of_positions_is_unwinnable():
    opening = board("klondike", t1="AC 2C", t2="AD 2D", stock="9H 5S").opening
    assert solve(KLONDIKE, opening, 100).verdict == "unwinnable"


FOUNDATIONS = Piles("u", "foundation", 4, starts="A", builds=Build(UP, "same"))
OPEN = Piles("t", "tableau", 10, dealt=3, starts=ANY_RANK, builds=Build(DOWN))
NEW_GAMES = {
    "one pass": ((OPEN, STOCK, WASTE), {}),
    "no stock": ((replace(OPEN, count=13, dealt=4, runs=True),), {}),
    "refills and redeals": ((replace(OPEN, refills=True), STOCK, WASTE), {"redeals": True}),
    "draws two": (
        (replace(OPEN, face_up="top", runs=True), Piles("r", "reserve", dealt=4), STOCK, WASTE),
        {"redeals": True, "draw": 2},
    ),
}


@pytest.mark.parametrize("name", NEW_GAMES)
def test_a_newly_declared_game_is_solved_and_played_with_default_weights(name):
    groups, options = NEW_GAMES[name]
    variant = Variant("new", name, "", 1, (FOUNDATIONS, *groups), (), Weights(), **options)
    opening, line = proven(variant)
    assert Game.after(variant, opening, line).cleared
    moves = play_as_bot(variant, opening, "regular", random.Random(0))
    assert Game.after(variant, opening, moves).banked > 0


@pytest.mark.parametrize(
    ("line", "straight"),
    [
        ("t1>t2 t3>t4 t2>u1", "t1>u1 t3>t4"),
        ("t1>t2 t3>u1 t2>u1", "t3>u1 t1>u1"),
        ("t1>t2 t3>t4 t2>t1", "t3>t4"),
        ("t1>t2 t2>t3 t3>t4", "t1>t4"),
        ("t1>t2 t1>u1 t2>u1", "t1>t2 t1>u1 t2>u1"),
        ("t1>t2 t3>t2 t2>u1", "t1>t2 t3>u1"),
    ],
)
def test_a_card_rests_on_a_pile_only_for_a_reason(line, straight):
    moves = shorten(dealt("box-kite"), [parse_move(BOX_KITE, move) for move in line.split()])
    assert " ".join(format_move(BOX_KITE, move) for move in moves) == straight
