from datetime import UTC, datetime

from games.clubs.models import Club
from games.daily.starting import start_daily
from games.deals.models import Deal
from games.races.loading import load_room
from games.races.seating import join_room, mark_connected
from tests.accounts.helpers import device_of
from tests.support.games import begin_race, stock_pool
from tests.support.results import finish


def device_in(zone, player):
    device = device_of(player)
    device.cookies["zone"] = zone
    return device


def post(player, path, /, **body):
    return device_of(player).post(f"/api/v1{path}", body, "application/json")


def club_of(founder, *others, name="The Table", variant="box-kite", **fields):
    code = post(founder, "/clubs", name=name, variant=variant, **fields).json()["code"]
    for player in others:
        assert post(player, f"/clubs/{code}/join").status_code == 200
    return Club.objects.get(code=code)


def act(player, club, action, /, **body):
    answer = post(player, f"{club.get_absolute_url()}/{action}", **body)
    club.refresh_from_db()
    return answer


def league(club, viewer, month=""):
    answer = device_of(viewer).get(f"/api/v1{club.get_absolute_url()}/league?month={month}")
    return [(row["rank"], row["name"], row["points"]) for row in answer.json()["rows"]]


def page(club, viewer, part=""):
    return device_of(viewer).get(club.get_absolute_url() + part)


def play_daily(club, player, seconds, banked=None, day=None):
    if not Deal.objects.filter(pooled=True, slug=club.slug).exists():
        stock_pool(club.slug)
    return finish(start_daily(player, club.variant, day), seconds, banked)


def begin_club_race(club, clock, *players):
    """Returns their games, in that order. Any others who have a seat race too."""
    for player in players:
        join_room(club.room, player)
    mark_connected(club.room_id, [player.pk for player in players])
    games = {game.player: game for game in begin_race(load_room(club.room_id), clock)}
    return [games[player] for player in players]


def club_race(club, clock, times):
    """A settled race, given each player's time in seconds, or None to resign unplayed."""
    return list(map(finish, begin_club_race(club, clock, *times), times.values()))


def utc(*parts):
    return datetime(*parts, tzinfo=UTC)
