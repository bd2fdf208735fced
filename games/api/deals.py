"""What happened on a deal that has closed."""

from typing import Any

from django.http import HttpRequest
from ninja import Router

from games.api.attempts import Position, Solution, Started
from games.api.auth import allowed_to_play, caller
from games.attempts.access import closed_deal, solution_attempt, solution_record
from games.attempts.models import Attempt
from games.attempts.practice import play_on
from games.players.sessions import visitor
from games.reports.postmortem import PostMortem, post_mortem
from games.throttles import DEALS

router = Router(tags=["Deals"])


@router.get("/deals/{deal_id}", response=PostMortem)
def deal_post_mortem(request: HttpRequest, deal_id: int, replay: int | None = None) -> PostMortem:
    """Standings, timelines and lead changes; 403 while the deal is secret.

    Long lists are cut short, but keep the caller's run and the attempt that `replay` names.
    """
    return post_mortem(closed_deal(deal_id), visitor(request), replay)


@router.get("/deals/{deal_id}/solution", response=Solution)
def winning_line(request: HttpRequest, deal_id: int) -> dict[str, Any]:
    """A record that clears the deal; 403 while the deal is secret."""
    return solution_record(closed_deal(deal_id))


@router.post("/deals/{deal_id}/solution/play-on", response=Started, auth=allowed_to_play)
def play_on_from_winning_line(request: HttpRequest, deal_id: int, body: Position) -> Attempt:
    """Practise from the position that the winning line reaches after `n` moves."""
    DEALS.charge(request)
    return play_on(caller(request), solution_attempt(closed_deal(deal_id)), body.n)
