import random
from types import SimpleNamespace

from games.attempts.log import pack_entry, timeline_of
from games.engine.game import Game
from games.engine.moves import RESTART, UNDO, Move
from games.reports.log_figures import count_undos, leads_taken, longest_think
from tests.engine.boards import every_variant, wander
from tests.support.deals import proven

MOVE = Move(8, 9)


def log_of(*entries):
    return b"".join(pack_entry(move, ms) for move, ms in entries)


def test_restarts_count_as_undos():
    assert count_undos(log_of((MOVE, 1), (UNDO, 2), (MOVE, 3), (RESTART, 4))) == 2


def test_the_longest_think_may_come_before_the_first_move():
    assert longest_think(log_of((MOVE, 900), (MOVE, 1000))) == (900, 0)
    assert longest_think(log_of((MOVE, 100), (MOVE, 200), (MOVE, 5200))) == (5000, 2)
    assert longest_think(b"") == (0, 0)


@every_variant
def test_counting_banked_cards_agrees_with_the_engine(variant):
    opening, line = proven(variant)
    moves = [*wander(Game(variant, opening), random.Random(1), 60), RESTART]
    moves += [*line[:-1], *[UNDO] * 30, RESTART, *line]
    log = log_of(*((move, 100 * n) for n, move in enumerate(moves, start=1)))
    game = Game(variant, opening)
    expected = [(0, game.banked)]
    for n, move in enumerate(moves, start=1):
        game.play(move)
        if game.banked != expected[-1][1]:
            expected.append((100 * n, game.banked))
    assert timeline_of(SimpleNamespace(variant=variant), log) == expected


def test_drawing_level_takes_no_lead():
    timelines = {1: [(0, 8), (20, 9), (30, 10)], 2: [(0, 8), (10, 9), (40, 10)]}
    assert leads_taken(timelines) == [(10, 2, 9), (30, 1, 10)]


def test_nobody_leads_with_only_the_cards_that_were_dealt():
    assert leads_taken({1: [(0, 8), (10, 7), (20, 8), (30, 9)], 2: [(0, 8)]}) == [(30, 1, 9)]


def test_a_leader_who_restarts_hands_over_the_lead():
    timelines = {1: [(0, 0), (10, 1), (11, 2), (30, 0)], 2: [(0, 0), (20, 1)]}
    assert leads_taken(timelines) == [(10, 1, 1), (30, 2, 1)]
