from functools import partial

from django.http import HttpRequest
from ninja import Field, Query, Router, Schema

from games.api.attempts import Started
from games.api.auth import allowed_to_play, anyone, caller
from games.api.waiting import waiting_for_deals
from games.attempts.models import Attempt
from games.challenges import operations as challenges
from games.challenges.models import Challenge
from games.engine.variants import find_variant
from games.players.sessions import visitor
from games.reports.challenges import ChallengeReport, challenge_report
from games.reports.paging import PageWanted
from games.throttles import DEALS, Throttle

router = Router(tags=["Challenges"], auth=allowed_to_play)

CHALLENGES = Throttle("too_many_challenges", "30 per 10 minutes")


class NewChallenge(Schema):
    variant: str
    hours: int = Field(24, ge=1, le=challenges.MAX_HOURS)


class ChallengeCode(Schema):
    code: str


@router.post("/challenges", response=ChallengeCode)
def create_challenge(request: HttpRequest, body: NewChallenge) -> Challenge:
    """Make a challenge on a secret proven deal, which is open for `hours`."""
    variant = find_variant(body.variant)
    CHALLENGES.charge(request)
    DEALS.charge(request)
    create = partial(challenges.create_challenge, caller(request), variant, body.hours)
    return waiting_for_deals(variant, create)


@router.get("/challenges/{code}", response=ChallengeReport, auth=anyone)
def read_challenge(request: HttpRequest, code: str, wanted: Query[PageWanted]) -> ChallengeReport:
    """Its standings, and your result."""
    return challenge_report(challenges.find_challenge(code), wanted, visitor(request))


@router.post("/challenges/{code}/attempt", response=Started)
def start_challenge(request: HttpRequest, code: str) -> Attempt:
    """Take your try, whose clock starts with its first `board`. Repeated, it gives the same
    attempt. 410 once it is over."""
    DEALS.spend(caller(request).pk)
    return challenges.start_challenge(caller(request), challenges.find_challenge(code))


@router.post("/challenges/{code}/close", response=ChallengeCode)
def close_challenge(request: HttpRequest, code: str) -> Challenge:
    """End your challenge now. Games in play end too and keep their scores, but only your own
    counts on the leaderboards. 403 for others."""
    challenge = challenges.find_challenge(code)
    challenges.close_own_challenge(caller(request), challenge)
    return challenge
