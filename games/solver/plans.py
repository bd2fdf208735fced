"""Cuts a line of moves into plans: the moves made for one card to go home or turn one up."""

from itertools import takewhile
from typing import NamedTuple

from games.engine.game import Game
from games.engine.moves import Move
from games.solver.steps import Step, steps_of
from games.solver.trace import Played, Trace

_LONGEST_PREPARATION = 24


class Plan(NamedTuple):
    moves: list[Move]
    steps: list[Step]
    """One for each move."""


def explain(game: Game, moves: list[Move]) -> list[Plan]:
    """The plans whose moves, end to end, are `moves`. These hold no undo or restart."""
    game, plans = game.copy(), []
    while moves:
        plans.append(plan := first_plan(game, moves))
        for move in plan.moves:
            game.play(move)
        moves = moves[len(plan.moves) :]
    return plans


def first_plan(game: Game, moves: list[Move]) -> Plan:
    played, key = _cut(game, moves)
    return Plan(moves[: len(played)], list(steps_of(game, played, key)))


def _cut(game: Game, moves: list[Move]) -> tuple[list[Played], Played | None]:
    """The first plan's moves, and the one that they are made for.

    That is the first move that builds on the plan's first and takes a card home or turns one up.
    The cards that go home straight after it belong to the plan too.
    """
    line, played = map(Trace(game).play, moves), list[Played]()
    involved = {moves[0].source, moves[0].target}
    related: list[bool] = []
    for each in line:
        if each.turns_stock and not game.variant.redeals and any(_card_moves(played)):
            break
        played.append(each)
        related.append(bool(involved & {each.move.source, each.move.target}))
        if related[-1]:
            involved |= {each.move.source, each.move.target}
            if each.turned or _is_new_at_home(game, each):
                return [*played, *takewhile(lambda each: each.goes_home, line)], each
        if each.turned or len(_card_moves(played)) >= _LONGEST_PREPARATION:
            break
    return _tidying(played[: [*related, False].index(False)])


def _tidying(played: list[Played]) -> tuple[list[Played], Played | None]:
    """Cuts moves that lead to no card home or turned up, and picks the one that matters most."""
    if not _card_moves(played):
        return played, None
    while played[-1].turns_stock:
        played = played[:-1]
    worth = ("foundation", "tableau", "cell", "waste", "reserve")
    return played, max(reversed(_card_moves(played)), key=lambda each: worth.index(each.source))


def _card_moves(played: list[Played]) -> list[Played]:
    return [each for each in played if not each.turns_stock]


def _is_new_at_home(game: Game, played: Played) -> bool:
    """A borrowed card that goes back is no gain."""
    return played.goes_home and game.variant.piles[played.origin.pile].role != "foundation"
