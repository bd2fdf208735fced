"""The table for one's own games. Its script starts them, so that fetching a page deals nothing."""

from django.db.models import Exists
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.attempts.access import own_attempt
from games.attempts.models import Attempt, Mode, State
from games.attempts.starting import unfinished_solo
from games.clubs.models import Membership
from games.daily.models import Daily
from games.engine.shuffle import clean_seed
from games.engine.variant import Variant
from games.engine.variants import find_variant
from games.errors import Forbidden
from games.pages.daily import daily_path
from games.pages.invites import base_url
from games.players.models import Player
from games.players.sessions import visitor
from games.reports.club_links import ClubLink, links_from_daily


def play(request: HttpRequest, slug: str) -> HttpResponse:
    typed = request.GET.get("seed", "").strip()
    variant, seed = find_variant(slug), clean_seed(typed) if typed else None
    player = visitor(request)
    if player is None:
        return _table(request, variant, seed=seed)
    # Naming the game to resume saves the page a round trip.
    if own := unfinished_solo(player, variant, seed):
        return _table(request, variant, own=own)
    # With both a game and another seed, the page asks which to play.
    return _table(request, variant, seed=seed, own=unfinished_solo(player, variant))


def attempt(request: HttpRequest, attempt_id: int) -> HttpResponse:
    if not isinstance(request.user, Player):
        raise Forbidden("game_needs_sign_in")
    own = own_attempt(request.user, attempt_id)
    if own.mode == Mode.RACE:
        room = own.deal.race.room
        return redirect("room", code=room.code) if room else redirect("deal", own.deal_id)
    return _table(request, own.variant, own=own)


def _table(
    request: HttpRequest, variant: Variant, *, seed: str | None = None, own: Attempt | None = None
) -> HttpResponse:
    standings_path, club_links = _where_it_counts(own) if own else (None, ())
    game = {
        "variant": variant.slug,
        "cards": variant.cards,
        "seed": seed,
        "attempt": own and own.pk,
        "over": own is not None and own.state != State.PLAYING,
        "oneTry": standings_path is not None,
        "signedIn": request.user.is_authenticated,
        "baseUrl": base_url(request),
    }
    context = {
        "variant": variant,
        "game": game,
        "standings_path": standings_path,
        "club_links": club_links,
        "against_others": own is not None and own.mode == Mode.GHOST,
    }
    return render(request, "play/table.html", context)


def _where_it_counts(own: Attempt) -> tuple[str | None, tuple[ClubLink, ...]]:
    """A single try's page of standings, and the clubs that it is played for."""
    if own.mode != Mode.DAILY:
        return own.deal.challenge.get_absolute_url() if own.mode == Mode.CHALLENGE else None, ()
    # Asked with the date, so that someone with no club costs no further query.
    in_a_club = Exists(Membership.objects.filter(player=own.player_id))
    day, joined = Daily.objects.values_list("day", in_a_club).get(deal=own.deal_id)
    links = links_from_daily(own.player, own.variant, day) if joined else ()
    return daily_path(own.variant, day), links
