"""Every page's address."""

from collections.abc import Callable

from django.http import HttpResponseBase
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.pages import (
    account,
    challenges,
    club_door,
    clubs,
    daily,
    deals,
    devices,
    home,
    leaderboards,
    night_times,
    play,
    profiles,
    rooms,
    rules,
    screens,
)


def _live(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Fetched afresh after Back, which must not offer a start that has been used, or the like."""
    return require_safe(never_cache(view))


urlpatterns = [
    path("", _live(home.home), name="home"),
    path("join", require_safe(home.join), name="join"),
    path("rules", require_safe(rules.index), name="rules-index"),
    path("rules/<str:slug>", require_safe(rules.rules), name="rules"),
    # Playing
    path("r/<str:code>", _live(rooms.room_page), name="room"),
    path("r/<str:code>/invitation", _live(rooms.invitation), name="room-invitation"),
    path("r/<str:code>/club", _live(club_door.club_in_room), name="room-club"),
    path("tv/<str:code>", _live(screens.screen_page), name="screen"),
    path("play/<str:slug>", _live(play.play), name="play"),
    path("attempts/<int:attempt_id>", _live(play.attempt), name="attempt"),
    path("daily", _live(daily.daily), name="daily"),
    path("challenges/new", require_safe(challenges.new_challenge), name="new-challenge"),
    path("challenges/<str:code>", _live(challenges.challenge), name="challenge"),
    # Results
    path("deals/<int:deal_id>", require_safe(deals.deal), name="deal"),
    path("series/<int:series_id>", require_safe(rooms.series_page), name="series"),
    path("series/<int:series_id>/podium", require_safe(rooms.podium), name="podium"),
    path("leaderboards", require_safe(leaderboards.first_leaderboard)),
    path("leaderboards/<str:slug>", require_safe(leaderboards.leaderboard), name="leaderboard"),
    path("players/<int:player_id>", require_safe(profiles.profile_page), name="profile"),
    # Clubs
    path("clubs/new", _live(clubs.new_club), name="new-club"),
    path("clubs/<str:code>", _live(clubs.club_page), name="club"),
    path("clubs/<str:code>/today", _live(clubs.day_page), name="club-day"),
    path("clubs/<str:code>/league", _live(clubs.league_page), name="club-league"),
    path("clubs/<str:code>/champions", _live(clubs.champions_page), name="club-champions"),
    path("clubs/<str:code>/members", _live(clubs.members_page), name="club-members"),
    path("clubs/<str:code>/night-times", _live(night_times.night_times), name="club-night-times"),
    path("clubs/<str:code>/race-night.ics", _live(clubs.night_file), name="club-night"),
    # The account. Only its forms take a POST: all other changes go through the API.
    path("account", _live(account.overview), name="account"),
    path("account/data.json", _live(account.download), {"kind": "json"}, name="account-json"),
    path("account/data.csv", _live(account.download), {"kind": "csv"}, name="account-csv"),
    path("account/name", never_cache(account.change_name), name="account-name"),
    path("account/create", never_cache(account.create), name="account-create"),
    path("account/sign-in", never_cache(account.sign_in), name="sign-in"),
    path("account/recover", never_cache(account.recover), name="account-recover"),
    path("account/password", never_cache(account.change_password), name="account-password"),
    path("account/recovery-code", never_cache(account.replace_code), name="account-code"),
    path("account/new-code", never_cache(account.show_code), name="account-new-code"),
    path("account/sign-out", never_cache(account.sign_out), name="sign-out"),
    path("account/delete", never_cache(account.delete), name="account-delete"),
    path("account/device", never_cache(devices.offer), name="device-link"),
    path("continue/<str:token>", never_cache(devices.continue_here), name="continue"),
]
