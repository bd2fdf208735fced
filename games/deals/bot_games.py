"""The games that bots will play on a deal, worked out before anyone claims it."""

from typing import get_args

from games.deals.models import Deal
from games.engine.moves import Move, pack_moves, unpack_moves
from games.engine.shuffle import Opening
from games.engine.variant import Variant
from games.solver.bots import Strength, play_as_bot


def work_out_bot_games(variant: Variant, opening: Opening) -> dict[str, str]:
    return {
        strength: pack_moves(play_as_bot(variant, opening, strength)).hex()
        for strength in get_args(Strength)
    }


def bot_game(deal: Deal, strength: str) -> list[Move]:
    assert deal.bot_games is not None, "Races with bots claim deals that have their games"
    return unpack_moves(bytes.fromhex(deal.bot_games[strength]))
