"""What happened on a deal that has closed."""

from typing import Any

from django.http import HttpRequest
from ninja import Router, Schema

from games.api.auth import visitor
from games.races.postmortem import PostMortem, closed_deal, post_mortem, solution_record

router = Router(tags=["Deals"])


class Solution(Schema):
    variant: str
    seed: str
    fingerprint: str
    piles: dict[str, list[str]]
    moves: list[str]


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
