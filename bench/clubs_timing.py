"""A club of 200 who all play every daily, and fill the room for a weekly race night."""

import gc
import random
import time
from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.test import Client

from bench.boards_seeding import VARIANT, Row, analyze, load, made_up_results, stored_moment
from bench.boards_timing import p95
from games import clock
from games.attempts.models import Attempt, Mode
from games.clubs.leadership import set_night
from games.clubs.league import store_closed_rounds
from games.clubs.membership import MAX_MEMBERS, create_club, join_club
from games.clubs.models import Club
from games.clubs.race_night import Night
from games.clubs.race_scores import score_settled_race
from games.daily.days import closing_time
from games.daily.models import Daily
from games.deals.models import Deal
from games.players.operations import create_guest
from games.races.models import Race
from games.races.seating import MAX_RACERS
from games.races.series import store_points
from games.rounds.scoring import score_round

_ROUNDS = 3


def seed(results: int) -> None:
    if not Club.objects.exists():
        _load_club(results // MAX_MEMBERS)
        analyze()
        store_closed_rounds(Club.objects.get())


@transaction.atomic
def _load_club(days: int) -> None:
    rng = random.Random(days)
    moments = [clock.now() - timedelta(days=ago) for ago in reversed(range(days))]
    with clock.reading(moments[0].timestamp):
        players = [create_guest(f"Member {n}") for n in range(MAX_MEMBERS)]
        club = create_club(players[0], "The Full House", VARIANT)
        for player in players:
            join_club(club, player)
        set_night(club, players[0], Night(moments[-1].weekday(), moments[-1].time(), "UTC"))
    ids = [player.pk for player in players]
    rows: list[Row] = []

    def game(mode: Mode, moment: datetime, who: list[int]) -> Deal:
        deal = Deal.objects.create(slug=VARIANT.slug, closes_at=closing_time(moment.date()))
        rows.extend(made_up_results(deal.pk, mode, who, stored_moment(moment), rng))
        return deal

    for moment in moments:
        Daily.objects.create(deal=game(Mode.DAILY, moment, ids), day=moment, slug=VARIANT.slug)
    for moment in moments[(days - 1) % 7 :: 7]:  # The last is today, so the page has its champion.
        series = club.room.series.create(rounds=_ROUNDS, finished_at=moment)
        racers = rng.sample(ids, MAX_RACERS)
        times = dict.fromkeys(("starts_at", "limit_at", "ends_at", "settled_at"), moment)
        terms = {"series": series, "room": club.room, "undo": True, "open_boards": False, **times}
        for n in range(1, _ROUNDS + 1):
            Race.objects.create(deal=game(Mode.RACE, moment, racers), number=n, round=n, **terms)
    load(Attempt(slug=VARIANT.slug, log=bytes(1200), move_count=200, took_part=True), rows)
    for race in Race.objects.all():
        store_points(race, score_round(race.attempts))
        score_settled_race(race)


def time_reads() -> dict[str, float]:
    club = Club.objects.get()
    client, path = Client(HTTP_HOST="localhost"), club.get_absolute_url()
    client.force_login(club.members()[MAX_MEMBERS // 2].player)

    gc.freeze()  # As the server does once it has started.

    def read(address: str) -> float:
        began = time.perf_counter()
        assert client.get(address).status_code == 200
        return time.perf_counter() - began

    addresses = {
        "the club's page": path,
        "the whole league": f"{path}/league",
        "all of today": f"{path}/today",
        "yesterday": f"{path}/today?day={(clock.now() - timedelta(days=1)).date()}",
        "a member's home page": "/",
        "past champions": f"{path}/champions",
        "the members": f"{path}/members",
        "the league, by the API": f"/api/v1{path}/league",
    }
    return {name: p95(partial(read, address)) for name, address in addresses.items()}
