from typing import Annotated, Any

from django.http import HttpRequest
from ninja import Field, Router, Schema
from pydantic import BeforeValidator

from games.api.auth import allowed_to_play, anyone, caller
from games.api.waiting import waiting_for_deals, waiting_for_hint
from games.attempts import assists, practice, starting
from games.attempts.access import (
    check_readable,
    find_attempt,
    moves_for_player,
    own_attempt,
    record_of,
)
from games.attempts.models import MAX_LISTED, Attempt, Mode, State
from games.attempts.starting import start_clock
from games.deals.pool import WantedDifficulty, find_deal
from games.engine.moves import format_move
from games.engine.records import MAX_LEAD_IN
from games.engine.variants import find_variant
from games.players.sessions import visitor
from games.reports.paging import Id
from games.reports.standings import OwnPlace, own_place
from games.sentences import word
from games.sentences.techniques import link_to
from games.throttles import DEALS, HINTS
from games.typed_text import any_case

router = Router(tags=["Attempts"], auth=allowed_to_play)

_MOVES_WORTH_A_GAME = 1000


class NewSolo(Schema):
    variant: str
    seed: str | None = None
    difficulty: Annotated[WantedDifficulty, BeforeValidator(any_case)] = "any"
    resume: bool = False
    may_resign: list[int] | None = None


class Position(Schema):
    n: int


class PositionOnward(Position):
    onward: list[str] = Field(
        [], max_length=MAX_LEAD_IN, description="More moves from there, as of a review's `line`."
    )


class Started(Schema):
    attempt: int = Field(validation_alias="pk")


class Unfinished(Started):
    variant: str = Field(validation_alias="slug")
    mode: Mode
    banked: int


class StoredMoves(Schema):
    state: State
    moves: list[str]


class CardPlace(Schema):
    pile: str
    index: int = Field(description="From 0, at the bottom of the pile.")


class TechniqueLink(Schema):
    slug: str
    name: str
    url: str = Field(description="Where the rules page explains it.")


class Hint(Schema):
    move: str | None
    n: int
    why: str = Field(description="The move in words and what it is for, or why there is none.")
    goal: str | None = Field(description="What the plan is after, until the move that does it.")
    lost: bool = Field(description="The cards that you have seen prove that there is no win.")
    step: int = Field(description="Which of the plan's moves this is, from 1. With no move, 0.")
    steps: int = Field(description="How many moves the plan has. Hints keep to it while you do.")
    target: CardPlace | None = Field(description="The goal's card, if in view.")
    technique: TechniqueLink | None


class Solution(Schema):
    variant: str
    seed: str
    fingerprint: str
    piles: dict[str, list[str]]
    moves: list[str]


class Record(Solution):
    times_ms: list[int]
    lead_in: int = Field(0, description="Only with a head start: how many of `moves` it is.")


@router.post("/solo", response=Started)
def start_solo(request: HttpRequest, body: NewSolo) -> Attempt:
    """Start a solo game on a proven deal, or unranked on a seed. It resigns your last of that
    variant; with `resume` that one is returned instead, if it is unfinished. With
    `may_resign`, a list of attempts, it answers 409 rather than resign any other."""
    player, variant = caller(request), find_variant(body.variant)
    attempt = starting.unfinished_solo(player, variant, body.seed) if body.resume else None
    if attempt is None:
        DEALS.charge(request)
        options = body.model_dump(include={"seed", "difficulty", "may_resign"})
        attempt = waiting_for_deals(
            variant, lambda: starting.start_solo(player, variant, **options)
        )
    return attempt


@router.post("/deals/{int:deal_id}/ghost-race", response=Started)
def race_ghosts(request: HttpRequest, deal_id: int, against: Id | None = None) -> Attempt:
    """Play a closed deal, unranked, against the runs recorded on it. If you have such a game
    unfinished, that one is returned. The attempt named by `against` is always among the runs."""
    DEALS.charge(request)
    return starting.race_ghosts(caller(request), find_deal(deal_id), against)


@router.get("/attempts/{attempt_id}/place", response=OwnPlace)
def read_place(request: HttpRequest, attempt_id: int) -> OwnPlace:
    """Your place among everyone who played that daily, challenge or closed deal."""
    return own_place(own_attempt(caller(request), attempt_id))


@router.post("/attempts/{attempt_id}/play-on", response=Started)
def play_on(request: HttpRequest, attempt_id: int, body: PositionOnward) -> Attempt:
    """Practise from the position that an attempt had reached after `n` moves. The new log begins
    with the moves that reach it, less undos and loops. Repeated before you move, it gives the
    same attempt."""
    DEALS.charge(request, 1 + (max(body.n, 0) + len(body.onward)) // _MOVES_WORTH_A_GAME)
    return practice.play_on(caller(request), find_attempt(attempt_id), body.n, body.onward)


@router.get("/me/unfinished", response=list[Unfinished])
def unfinished(request: HttpRequest) -> list[Attempt]:
    """The games that you can go back to, the most urgent first."""
    return list(caller(request).attempts.resumable()[:MAX_LISTED])


@router.get("/attempts/{attempt_id}/moves", response=StoredMoves)
def stored_moves(request: HttpRequest, attempt_id: int) -> StoredMoves:
    """The stored moves of your own attempt, to learn which arrived once its socket is gone."""
    attempt = own_attempt(caller(request), attempt_id)
    moves = [format_move(attempt.variant, move) for move in moves_for_player(attempt)]
    return StoredMoves(state=State(attempt.state), moves=moves)


@router.post("/attempts/{attempt_id}/hint", response=Hint)
def hint(request: HttpRequest, attempt_id: int) -> Hint:
    """A move from a player who sees no more than you. A ranked attempt counts as a loss once it
    is given a `move`, or told that it is `lost`. 409, at no cost, if the game changes meanwhile."""
    HINTS.charge(request)
    attempt = own_attempt(caller(request), attempt_id)
    found, n = waiting_for_hint(attempt, assists.hint)
    variant, target, technique = attempt.variant, found.target, found.technique
    return Hint(
        move=found.move and format_move(variant, found.move),
        n=n,
        why=word(found.why),
        goal=word(found.goal) if found.goal else None,
        lost=found.lost,
        step=found.step,
        steps=len(found.plan),
        target=target and CardPlace(pile=variant.piles[target.pile].name, index=target.position),
        technique=TechniqueLink(**link_to(technique, variant)) if technique else None,
    )


@router.get("/attempts/{attempt_id}/record", response=Record, auth=anyone, exclude_unset=True)
def record(request: HttpRequest, attempt_id: int) -> dict[str, Any]:
    """The deal and every move with its time. 403 while the deal is secret; 410 if the attempt was
    voided or its player is banned."""
    attempt = find_attempt(attempt_id)
    check_readable(attempt, visitor(request))
    start_clock(attempt)
    return record_of(attempt)
