"""A hint is the blind player's next move, so it gives away no card."""

import random
from collections import Counter
from dataclasses import replace

from games.engine.game import Game
from games.engine.moves import RESTART, UNDO, Move
from games.engine.shuffle import Opening
from games.engine.variants import VARIANTS
from games.solver.blind import plan
from games.solver.search import Search
from games.solver.stacks import Table

SIGHT = 120
_REMEMBERED_MOVES = 600


def suggest(slug: str, opening: Opening, moves: list[Move]) -> Move | None:
    """The next move after an attempt's log, or None if nothing found turns a card or banks more."""
    variant = VARIANTS[slug]
    table, game = Table(variant), Game(variant, opening)
    standing = _standing(moves)
    for move in standing[:-_REMEMBERED_MOVES]:
        game.play(move)
    path = [table.seen(game)]
    best = game.banked
    for move in standing[-_REMEMBERED_MOVES:]:
        game.play(move)
        best = max(best, game.banked)
        path.append(table.seen(game))
    weights = replace(variant.weights, noise=0)
    visits = Counter(map(Search(table, path[-1], weights, random.Random(0)).key_of, path))
    for most_visits in (0, 2):
        avoid = [key for key, count in visits.items() if count > most_visits]
        if planned := plan(Search(table, path[-1], weights, random.Random(0), avoid), SIGHT, best):
            return planned[0]
    return None


def _standing(moves: list[Move]) -> list[Move]:
    standing: list[Move] = []
    for move in moves:
        if move == RESTART:
            standing.clear()
        elif move == UNDO:
            standing.pop()
        else:
            standing.append(move)
    return standing
