"""Who may play or read an attempt, or a deal's winning line."""

from typing import Any

from games import clock
from games.attempts.log import entries, moves_in, pack_entry
from games.attempts.models import Attempt, State
from games.attempts.storage import read_log
from games.deals.models import Deal
from games.deals.pool import find_deal
from games.engine.moves import Move
from games.engine.records import write_record
from games.errors import Forbidden, Gone, NotFound
from games.players.models import Player

_ATTEMPT = "SELECT * FROM attempts_attempt WHERE id = %s"
_DEAL_COLUMNS = [each.attname for each in Deal._meta.fields if each.name != "bot_games"]
_DEAL = f"SELECT {', '.join(_DEAL_COLUMNS)} FROM deals_deal WHERE id = %s"


def find_attempt(attempt_id: int) -> Attempt:
    """With its deal. Opening a table does this three times, and a queryset takes thrice as long."""
    found = Attempt.objects.raw(_ATTEMPT, [attempt_id]) if abs(attempt_id) < 2**63 else ()
    for attempt in found:
        for deal in Deal.objects.raw(_DEAL, [attempt.deal_id]):
            attempt.deal = deal
            return attempt
    raise NotFound("no_such_game", attempt=attempt_id)


def own_attempt(player: Player, attempt_id: int) -> Attempt:
    attempt = find_attempt(attempt_id)
    if attempt.player_id != player.pk:
        raise Forbidden("not_your_game")
    return attempt


def check_readable(attempt: Attempt, reader: Player | None) -> None:
    if attempt.deal.secret:
        raise Forbidden("deal_secret_to_watch")
    if attempt.state == State.PLAYING and (reader is None or reader.pk != attempt.player_id):
        raise Forbidden("game_still_on")
    if attempt.pk and not Attempt.objects.shown().filter(pk=attempt.pk).exists():
        raise Gone("game_removed")


def moves_for_player(attempt: Attempt) -> list[Move]:
    """A head start is secret until the race starts."""
    hidden = attempt.head_start and clock.now() < attempt.started_at
    return [] if hidden else moves_in(read_log(attempt))


def record_of(attempt: Attempt) -> dict[str, Any]:
    """Everything about an attempt, secrets included: see `check_readable`."""
    deal, played = attempt.deal, list(entries(read_log(attempt)))
    record = write_record(deal.variant, deal.seed, deal.opening, (move for move, _ in played))
    if attempt.head_start_moves:
        record["lead_in"] = attempt.head_start_moves
    return record | {"times_ms": [ms for _, ms in played]}


def closed_deal(deal_id: int) -> Deal:
    deal = find_deal(deal_id)
    if deal.secret:
        raise Forbidden("deal_secret")
    return deal


def solution_record(deal: Deal) -> dict[str, Any]:
    return write_record(deal.variant, deal.seed, deal.opening, _winning_line(deal))


def solution_attempt(deal: Deal) -> Attempt:
    """The winning line as nobody's attempt, which is never stored."""
    log = b"".join(pack_entry(move, 0) for move in _winning_line(deal))
    return Attempt(deal=deal, state=State.CLEARED, log=log)


def _winning_line(deal: Deal) -> list[Move]:
    if not deal.proven:
        raise NotFound("no_known_solution")
    return deal.solution
