import json
import random

import pytest
from django.core.management import call_command

from games.engine.game import Game
from games.engine.moves import Move, format_move, parse_move
from games.engine.shuffle import deal_cards
from games.engine.variants import VARIANTS
from games.sentences import SENTENCES, word
from games.solver.judge import Judge, Settled
from games.solver.proving import Solution
from games.solver.reasons import ADVICE, find_clash, why_it_lost
from games.solver.review import TurningPoint, find_turning_point
from games.solver.shorten import start_plainly
from tests.engine.boards import board, every_variant, legal_moves
from tests.support.deals import bot_moves, proven, spend_the_last_card, winnable_deals

SPRINT = VARIANTS["box-kite-sprint"]


@every_variant
def test_no_position_of_a_winning_line_is_called_lost(variant):
    for deal in winnable_deals(variant):
        game = Game(variant, deal.opening)
        for made, move in enumerate(deal.line):
            if made % 12 == 0 or made > len(deal.line) - 15:
                judge = Judge(variant)
                proof = judge.begin(game, variant.weights)
                assert judge.advance(proof, 150).verdict != "unwinnable"
            game.play(move)


@every_variant
def test_a_reviews_line_clears_the_deal_from_its_last_winnable_position(variant):
    opening, line = proven(variant)
    moves = bot_moves(variant, "novice")[:-5]
    point = find_turning_point(variant, opening, moves, line, cpu_seconds=0.3)
    assert (point.then is None) == (point.winnable_until == len(moves))
    assert Game.after(variant, opening, moves[: point.winnable_until] + point.line).cleared


def test_with_no_time_to_search_only_what_the_known_solution_shows_is_claimed():
    opening, line = proven(SPRINT)
    other = next(m for m in legal_moves(Game.after(SPRINT, opening, line[:9])) if m not in line)
    point = find_turning_point(SPRINT, opening, [*line[:9], other], line, cpu_seconds=0)
    assert (point.winnable_until, point.then) == (9, "unknown")
    assert sorted(point.line) == sorted(line[9:])
    assert find_turning_point(SPRINT, opening, line) == TurningPoint(len(line), None, [])


def test_what_an_earlier_search_settled_is_not_searched_again():
    opening, line = proven(SPRINT)
    settled = [Settled(line[:1], Solution("unwinnable", []))]
    point = find_turning_point(SPRINT, opening, line[:1], line, 60, settled)
    assert (point.winnable_until, point.then) == (0, "lost")


def test_the_way_shown_starts_with_a_move_that_a_player_would_think_of():
    variant = VARIANTS["deuces-and-queens-sprint"]
    opening, line = proven(variant)
    piles = variant.piles
    for made, move in enumerate(line):
        game = Game.after(variant, opening, line[:made])
        for detour in legal_moves(game):
            if piles[detour.source].role == "foundation" and not {*detour[:2]} & {*move[:2]}:
                back = Move(detour.target, detour.source)
                if Game.after(variant, opening, [*line[:made], detour]).objection(back):
                    continue
                roundabout = [detour, back, *line[made:]]
                assert start_plainly(game, roundabout, None) == [
                    move,
                    detour,
                    back,
                    *line[made + 1 :],
                ]
                assert start_plainly(game, roundabout, other_than=move)[0] != move
                return
    pytest.fail("No card could leave a foundation")


def test_the_losing_move_is_found_in_ten_thousand():
    seed, moves = spend_the_last_card(SPRINT)
    game = Game.after(SPRINT, deal_cards(SPRINT, seed), moves)
    log, rng = list(moves), random.Random(0)
    while len(log) < 10_000:
        log.append(rng.choice([each for each in legal_moves(game) if game.piles[each.source][1:]]))
        game.play(log[-1])
    point = find_turning_point(SPRINT, game.opening, log, cpu_seconds=60)
    assert (point.winnable_until, point.then) == (len(moves) - 1, "lost")


@pytest.mark.parametrize(
    ("game", "source", "target", "words"),
    [
        (board("box-kite", t1="7H", t2="AS 8C"), "t1", "t2", "emptied a column"),
        (board("box-kite", t1="KH", t2="5S QC"), "t1", "t2", "an Ace or a King"),
        (board("deuces-and-queens", waste="2C", stock="KH"), "stock", "waste", "covered a card"),
    ],
)
def test_a_plain_reason_is_given(game, source, target, words):
    pile = game.variant.index_of
    line = [Move(pile.get("waste", 0), pile["u1"])]
    assert words in word(why_it_lost(game, Move(pile[source], pile[target]), line))


@pytest.mark.parametrize(("instead", "blamed"), [("t2>t3", True), ("t2>c4", False)])
def test_filling_the_last_cell_is_blamed_only_if_the_good_move_leaves_it_empty(instead, blamed):
    columns = {f"t{number}": "KD 5S" for number in range(1, 9)} | {"t3": "KS 6H"}
    game = board("freecell", c1="9C", c2="9D", c3="9H", **columns)
    played, good = (parse_move(game.variant, each) for each in ("t1>c4", instead))
    assert bool(why_it_lost(game, played, [good])) == blamed


@pytest.mark.parametrize(
    ("move", "line", "words"),
    [
        ("t1>t2", "t1>t3", "needs 7♥ in another place"),
        ("t1>t2", "t2>t4", "covered 8♣, which the solution needs to move"),
        ("t1>t2", "t4>t2", "keeps that place for 9♦"),
        ("t1>t2", "t5>t2", "keeps that place for the other 7♥"),
        ("t1>t2", "t3>t1", "leaves 7♥ there, to put 6♠ on it"),
        ("t1>t2", "t5>t3 t1>t2", "keeps 7♥ for later"),
    ],
)
def test_a_losing_move_is_compared_with_the_lines_first_use_of_its_piles(move, line, words):
    game = board("box-kite", t1="AS 7H", t2="AS 8C", t3="AS 6S", t4="AS 9D", t5="AS 7H")
    played, *winning = (parse_move(game.variant, each) for each in [move, *line.split()])
    assert words in word(find_clash(game, played, winning))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("t1>t2 waste>t3", "covered 4♦ on the waste"),
        ("t1>t2 t2>t1 stock>waste", "makes 2 more moves before it turns the stock"),
    ],
)
def test_a_turn_of_the_stock_is_compared_with_what_the_line_does_first(line, words):
    game = board("deuces-and-queens", stock="KC", waste="4D", t1="8C 7H", t2="8D", t3="5S")
    played, *winning = (parse_move(game.variant, each) for each in ["stock>waste", *line.split()])
    assert words in word(find_clash(game, played, winning))


def test_each_clash_has_advice():
    assert set(ADVICE) >= {code for code in SENTENCES if code.startswith("clash_")}


def test_the_command_prints_a_line_for_each_file(tmp_path, capsys):
    seed, moves = spend_the_last_card(SPRINT)
    hopeless = next(
        seed
        for seed in map(str, range(100))
        if all(cards[0] % 13 not in (0, 12) for cards in deal_cards(SPRINT, seed)[4:])
    )
    written = [format_move(SPRINT, move) for move in moves]
    records = [{"seed": seed, "moves": written}, {"seed": hopeless}, {"seed": seed, "moves": ["x"]}]
    for number, record in enumerate(records):
        (tmp_path / str(number)).write_text(json.dumps(record | {"variant": SPRINT.slug}))
    with pytest.raises(SystemExit, match="1"):
        call_command("review", *(str(tmp_path / name) for name in "012"))
    lost, never, invalid = map(json.loads, capsys.readouterr().out.splitlines())
    assert (lost["winnable_until"], lost["then"]) == (len(moves) - 1, "lost")
    assert lost["move"] == written[-1]
    assert [move for plan in lost["plans"] for move in plan["moves"]] == lost["line"]
    assert (never["winnable_until"], never["then"], never["line"]) == (None, "lost", [])
    assert (invalid["valid"], invalid["at"]) == (False, 1)
