"""Practice: playing on from the middle of a recorded game."""

from collections.abc import Sequence

from django.db import transaction

from games.attempts.access import check_readable
from games.attempts.lead_in import begin_after, store_lead_in
from games.attempts.log import moves_in
from games.attempts.models import Attempt, Mode, Unranked
from games.attempts.starting import new_attempt, start_clock
from games.attempts.storage import read_log
from games.deals.models import Deal
from games.engine.game import Game
from games.engine.moves import Move, kept_moves, parse_move
from games.engine.records import MAX_LEAD_IN
from games.errors import Refusal
from games.players.models import Player
from games.players.operations import lock_player


def play_on(player: Player, source: Attempt, after: int, onward: Sequence[str] = ()) -> Attempt:
    """Practise from where a recorded game was after that many moves, and then the `onward` ones."""
    check_readable(source, player)
    moves = moves_in(read_log(source))
    if not 0 <= after <= len(moves):
        raise Refusal("practice_past_the_end", count=len(moves))
    moves = [*moves[:after], *(parse_move(source.variant, move) for move in onward)]
    if onward:
        Game.after(source.variant, source.deal.opening, moves)  # Refuses any that is illegal.
    game, way = _without_detours(source.deal, moves)
    if game.cleared:
        raise Refusal("practice_already_solved")
    if len(way) > MAX_LEAD_IN:
        raise Refusal("practice_too_deep", most=MAX_LEAD_IN)
    attempt = new_attempt(player, source.deal, Mode.PRACTICE, unranked=Unranked.CLOSED)
    log = begin_after(attempt, way)
    with transaction.atomic():
        lock_player(player)
        start_clock(source)  # The practice shows its cards.
        alike = player.attempts.resumable().filter(
            deal=source.deal, mode=Mode.PRACTICE, move_count=len(way)
        )
        # A second press, or one after Back, finds the practice that has yet to be played.
        if untouched := next((each for each in alike if read_log(each) == log), None):
            return untouched
        attempt.save()
        store_lead_in(attempt, log)
    return attempt


def _without_detours(deal: Deal, moves: list[Move]) -> tuple[Game, list[Move]]:
    """The position after the moves, and those of them that reach it with no undo and no loop."""
    game = Game(deal.variant, deal.opening)
    arrivals: dict[bytes, Move | None] = {_position(game): None}
    for move in kept_moves(moves).values():
        game.play(move)
        arrivals.setdefault(position := _position(game), move)
        while next(reversed(arrivals)) != position:  # The game has been here before.
            arrivals.popitem()
    return game, [move for move in arrivals.values() if move is not None]


def _position(game: Game) -> bytes:
    return bytes(game.hidden) + b"\xff".join(game.piles)
