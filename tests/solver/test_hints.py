import random

import pytest

from games.engine.game import Game
from games.engine.moves import RESTART, UNDO, format_move, parse_move
from games.engine.shuffle import deal_cards
from games.engine.variants import VARIANTS
from games.sentences import word
from games.solver import hints
from games.solver.hints import suggest
from tests.engine.boards import board, every_variant, never_seen, reshuffle, wander
from tests.support.deals import proven, spend_the_last_card


def hint(game, *moves):
    log = [parse_move(game.variant, move) for move in moves]
    move = suggest(game.variant, game.opening, log).move
    return move and format_move(game.variant, move)


@every_variant
def test_reshuffling_unseen_cards_never_changes_a_hint(variant):
    (opening, line), rng = proven(variant), random.Random(1)
    given = []
    for made in range(0, 60, 10):
        log = [*line[: made + 1], UNDO]
        twin = reshuffle(opening, never_seen(variant, opening, log), rng)
        given.append(suggest(variant, opening, log))
        assert suggest(variant, twin, log) == given[-1]
    assert any(each.move for each in given)


@pytest.mark.parametrize("slug", ["deuces-and-queens", "klondike-3", "aces-and-kings"])
def test_following_hints_makes_progress_and_ends(slug, monkeypatch):
    monkeypatch.setattr(hints, "_SIGHT", 10)  # Quicker, and more likely to change its mind.
    variant = VARIANTS[slug]
    game = Game(variant, proven(variant)[0])
    log = list(wander(game, random.Random(2), 8))
    while move := suggest(variant, game.opening, log).move:
        game.play(move)
        log.append(move)
        assert len(log) < 400
    assert game.banked >= 5


def test_a_hint_follows_the_moves_that_still_stand():
    opening, line = proven(VARIANTS["box-kite"])
    log = [*line[:9], RESTART, *line[:5], UNDO, UNDO]
    assert suggest(VARIANTS["box-kite"], opening, log) == suggest(
        VARIANTS["box-kite"], opening, line[:3]
    )


def test_a_hint_looks_ahead_to_turn_a_card():
    game = board("klondike", t1="2C 7H", t2="9H", stock="8S")
    assert hint(game, "stock>waste") == "waste>t2"


def test_a_hint_goes_back_when_that_is_the_only_way_on(monkeypatch):
    monkeypatch.setattr(hints, "_why_lost", lambda *_: None)  # So few cards cannot be a win.
    game = board("deuces-and-queens", t1="3C", t2="KH 2H", t3="KD")
    assert hint(game, "t2>u1", "u1>t1") == "t1>u1"


def test_there_is_no_hint_when_cards_can_only_be_shuffled_about():
    game = board("klondike", t1="8S", t2="8C", stock="4D 7H")
    assert hint(game, "stock>waste", "waste>t1", "stock>waste") is None


def test_there_is_no_hint_after_a_clear():
    opening, line = proven(VARIANTS["klondike"])
    assert suggest(VARIANTS["klondike"], opening, line).move is None


@pytest.mark.parametrize(
    ("piles", "why"),
    [
        (
            {"t1": "2C 7H", "t2": "8S"},
            "Move 7♥ onto 8♠. That turns up the last face-down card of its column.",
        ),
        (
            {"t1": "2C 7H", "stock": "8S"},
            "Turn the stock. No move turns up a card yet. Watch for a card to put 7♥ on: 8♣, 8♠.",
        ),
    ],
)
def test_a_hint_says_why(piles, why):
    game = board("klondike", **piles)
    assert word(suggest(game.variant, game.opening, []).why) == why


def test_a_hint_admits_a_loss_only_once_the_player_has_seen_the_cards_that_prove_it():
    variant = VARIANTS["box-kite"]
    seed, moves = spend_the_last_card(variant)
    game = Game.after(variant, deal_cards(variant, seed), moves)
    assert any(game.hidden)
    while any(game.hidden):
        given = suggest(variant, game.opening, moves)
        assert not given.lost
        game.play(given.move)
        moves = [*moves, given.move]
    given = suggest(variant, game.opening, moves)
    assert (given.move, given.lost) == (None, True)
    assert "an Ace or a King" in word(given.why)


@every_variant
def test_no_hint_calls_a_position_of_a_winning_line_lost(variant):
    opening, line = proven(variant)
    assert not any(suggest(variant, opening, line[:made]).lost for made in range(0, len(line), 25))
