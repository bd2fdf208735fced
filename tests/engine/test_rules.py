import pytest

from games.engine.moves import IllegalMove
from tests.engine.boards import allows, board, dealt, play, shown, state
from tests.support.refusals import raises_saying

REFILLING = pytest.mark.parametrize("slug", ["aces-and-kings", "double-aces-and-kings"])
ONE_PASS = pytest.mark.parametrize(
    "slug", ["deuces-and-queens", "aces-and-kings", "double-aces-and-kings"]
)
KLONDIKES = pytest.mark.parametrize("slug", ["klondike", "klondike-3"])


def run_of(ranks, suit):
    return " ".join(rank + suit for rank in ranks)


def test_banking_the_last_card_clears_the_deal_and_ends_play():
    full = {f"u{n}": run_of("A23456789TJQK", suit) for n, suit in enumerate("CDH", start=1)}
    game = board("klondike", **full, u4=run_of("A23456789TJQ", "S"), t1="KS")
    assert (game.banked, game.cleared) == (51, False)
    play(game, "t1>u4")
    assert (game.banked, game.cleared) == (52, True)
    assert not any(allows(game, move) for move in ("u4>t1", "undo", "restart"))


def test_only_the_top_card_moves():
    assert not allows(board("box-kite", u1="AC", t1="2C 9H"), "t1>u1")


@pytest.mark.parametrize("slug", ["box-kite", "deuces-and-queens"])
def test_runs_do_not_move_as_a_group(slug):
    game = board(slug, t1="7C 6C", t2="8C", t3="5C")
    assert not allows(game, "t1>t2x2")
    assert not allows(game, "t1>t3x2")
    assert allows(game, "t1>t3")


def test_a_card_cannot_come_from_an_empty_pile_or_stay_where_it_is():
    game = board("box-kite", t1="7C 6C")
    assert not allows(game, "t2>t1")
    assert not allows(game, "t1>t1")


@pytest.mark.parametrize(
    ("slug", "piles"),
    [
        ("box-kite", {"u1": "AC 2C", "t1": "3H"}),
        ("deuces-and-queens", {"u1": "2C 3D", "t1": "4H"}),
        ("aces-and-kings", {"u1": "AC 2D"}),
        ("klondike", {"u1": "AC 2C", "t1": "3H"}),
    ],
)
def test_a_banked_card_may_come_back_to_the_tableau(slug, piles):
    assert play(board(slug, **piles), "u1>t1").banked == 1


@pytest.mark.parametrize("slug", ["box-kite", "deuces-and-queens", "aces-and-kings"])
def test_a_banked_card_may_cross_to_another_foundation(slug):
    game = play(board(slug, u1="6C 7C", d1="9C 8C"), "u1>d1")
    assert (shown(game, "d1"), game.banked) == ("9C 8C 7C", 4)


@pytest.mark.parametrize(
    ("pile", "ranks", "card"), [("u1", "23456789TJQKA", "2H"), ("d1", "QJT98765432AK", "QH")]
)
def test_a_foundation_holds_thirteen_cards_even_where_ranks_wrap(pile, ranks, card):
    game = board("deuces-and-queens", r1=f"{card} {ranks[-1]}H", **{pile: run_of(ranks[:-1], "C")})
    play(game, f"r1>{pile}")
    with raises_saying(IllegalMove, "complete"):
        play(game, f"r1>{pile}")


@pytest.mark.parametrize("slug", ["box-kite", "klondike"])
def test_an_uncovered_card_turns_up_and_undo_turns_it_back(slug):
    game = play(board(slug, t1="?9S ?4D 7C", t2="8H"), "t1>t2")
    assert shown(game, "t1") == "? 4D"
    assert shown(play(game, "undo"), "t1") == "? ? 7C"


def test_undo_takes_back_the_last_move_still_standing():
    game = play(board("box-kite", t1="5C 6C 7C", t2="8H", t3="5H"), "t1>t2", "t1>t3", "undo")
    assert shown(game, "t2") == "8H 7C"
    assert shown(play(game, "undo"), "t1") == "5C 6C 7C"
    assert not allows(game, "undo")


def test_restart_takes_back_every_move_and_cannot_be_undone():
    game = play(dealt("klondike"), "stock>waste", "stock>waste", "restart")
    assert state(game) == state(dealt("klondike"))
    assert not allows(game, "undo")


@pytest.mark.parametrize("slug", ["box-kite", "deuces-and-queens"])
def test_an_emptied_tableau_pile_stays_empty(slug):
    game = play(board(slug, t1="7C", t2="8H", stock="2C 3C"), "t1>t2")
    assert shown(game, "t1") == ""
    assert not allows(game, "t2>t1")


def test_a_box_kite_base_may_leave_and_only_its_like_comes_back():
    game = play(board("box-kite", u1="AC", t1="2H", t2="AD", t3="AC"), "u1>t1")
    assert not allows(game, "t2>u1")
    assert allows(game, "t3>u1")


@ONE_PASS
def test_the_stock_turns_one_card_at_a_time_in_one_pass(slug):
    game = play(board(slug, stock="9C 5D"), "stock>waste")
    assert (shown(game, "stock"), shown(game, "waste")) == ("?", "5D")
    play(game, "stock>waste")
    assert not allows(game, "stock>waste")
    assert not allows(game, "waste>stock")


@pytest.mark.parametrize("source", ["r1", "t1", "waste", "d1"])
@ONE_PASS
def test_the_tops_of_reserves_tableau_waste_and_foundations_are_playable(slug, source):
    assert allows(board(slug, u1="5C", **{source: "6H"}), f"{source}>u1")


@pytest.mark.parametrize("move", ["stock>u1", "t1>stock", "t1>waste", "t1>r1", "stock>wastex2"])
def test_the_stock_only_turns_and_waste_and_reserves_take_nothing(move):
    game = board("deuces-and-queens", stock="2C 2D", waste="6C", t1="7C", r1="8C")
    assert not allows(game, move)


@REFILLING
def test_an_emptied_spot_is_refilled_from_the_stock_and_undo_puts_the_card_back(slug):
    game = board(slug, t1="AC", stock="9C 5D", waste="3H")
    before = state(game)
    play(game, "t1>u1")
    assert [shown(game, pile) for pile in ("t1", "stock", "waste")] == ["5D", "?", "3H"]
    assert state(play(game, "undo")) == before


@pytest.mark.parametrize("source", ["r1", "waste", "t2", "u1"])
@REFILLING
def test_once_the_stock_is_gone_a_spot_takes_any_one_card(slug, source):
    game = play(board(slug, t1="KC", r2="8D", **{source: "7H"}), "t1>d1", f"{source}>t1")
    assert shown(game, "t1") == "7H"
    assert not allows(game, "r2>t1")


@KLONDIKES
def test_a_face_up_run_or_its_upper_part_moves_as_a_group(slug):
    game = board(slug, t1="?TD 9C 8H 7S", t2="TH", t3="9S", t4="JC")
    assert allows(game, "t1>t3x2")
    assert not allows(game, "t1>t2x2")
    assert not allows(game, "t1>t4x4"), "a face-down card is no part of a run"
    play(game, "t1>t2x3")
    assert (shown(game, "t1"), shown(game, "t2")) == ("TD", "TH 9C 8H 7S")


def test_runs_move_only_within_the_tableau():
    game = board("klondike", t1="3C 2H", u1="AC 2C", waste="5H 4S", t2="6S")
    assert not allows(game, "t1>u1x2")
    assert not allows(game, "waste>t2x2")


def test_an_empty_klondike_pile_takes_a_king_or_a_run_on_one():
    game = board("klondike", t1="?2C KH QS", waste="KD")
    assert allows(game, "t1>t2x2")
    assert allows(game, "waste>t2")
    assert not allows(game, "t1>t2")


def test_draw_three_turns_cards_one_by_one_and_then_what_is_left():
    game = play(board("klondike-3", stock="5C 4C 3C 2C AC"), "stock>waste")
    assert shown(game, "waste") == "AC 2C 3C"
    assert not allows(game, "waste>u1")
    assert shown(play(game, "stock>waste"), "waste") == "AC 2C 3C 4C 5C"


@pytest.mark.parametrize(("slug", "draws"), [("klondike", 24), ("klondike-3", 8)])
def test_the_waste_turns_over_without_limit_once_the_stock_is_empty(slug, draws):
    game = dealt(slug)
    for _ in range(5):
        play(game, *["stock>waste"] * (draws - 1))
        assert not allows(game, "waste>stock")
        play(game, "stock>waste", "waste>stock")
        assert state(game) == state(dealt(slug))
