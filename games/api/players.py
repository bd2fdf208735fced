from django.http import HttpRequest
from ninja import Query, Router

from games.api.auth import allowed_to_play, caller
from games.attempts.access import own_attempt
from games.engine.variants import find_variant
from games.players.sessions import visitor
from games.reports import profiles
from games.reports.achievements import Meaning, meaning_of
from games.reports.head_to_head import HeadToHead, head_to_head
from games.reports.paging import PageWanted
from games.reports.profiles import History, Profile, Ratings, find_player
from games.reports.progress import Progress, progress_of

router = Router(tags=["Players"])


@router.get("/players/{int:player_id}", response=Profile)
def read_profile(request: HttpRequest, player_id: int) -> Profile:
    """A player's all-time statistics for each variant, and their daily streak. 410 if deleted."""
    return profiles.profile_of(find_player(player_id))


@router.get("/attempts/{attempt_id}/meaning", response=Meaning, auth=allowed_to_play)
def read_meaning(request: HttpRequest, attempt_id: int) -> Meaning:
    """What your result meant: a first win, a personal best, a change of rating, your rank. Empty
    until it is final."""
    return meaning_of(own_attempt(caller(request), attempt_id))


@router.get("/players/{int:player_id}/history", response=History)
def read_history(request: HttpRequest, player_id: int, wanted: Query[PageWanted]) -> History:
    """A player's finished games, ranked or not."""
    return profiles.history_of(find_player(player_id), wanted)


@router.get("/players/{int:player_id}/progress/{variant}", response=Progress)
def read_progress(request: HttpRequest, player_id: int, variant: str) -> Progress:
    """A player's own counts, personal best and last games, with dailies and head starts."""
    return progress_of(find_player(player_id), find_variant(variant))


@router.get("/players/{int:player_id}/ratings/{variant}", response=Ratings)
def read_ratings(
    request: HttpRequest, player_id: int, variant: str, wanted: Query[PageWanted]
) -> Ratings:
    """A player's rating after each rated race."""
    return profiles.ratings_of(find_player(player_id), find_variant(variant), wanted)


@router.get("/players/{int:player_id}/head-to-head", response=HeadToHead)
def read_head_to_head(
    request: HttpRequest, player_id: int, wanted: Query[PageWanted]
) -> HeadToHead:
    """A player's score against each person whom they have raced."""
    return head_to_head(find_player(player_id), wanted, visitor(request))
