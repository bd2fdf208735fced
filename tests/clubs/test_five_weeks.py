"""A club in three zones, from 5 March to 8 April 2027, in which all three change their clocks.

The recount reads only the diary of what each member did, and shares no code with the site.
"""

import random
import re
from collections import Counter, defaultdict
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.utils.html import strip_tags

from games.attempts.models import Attempt
from games.clubs.models import Club
from games.races.seating import join_room, mark_connected
from games.realtime.deadlines import fire_deadlines
from tests.clubs.helpers import device_in, utc
from tests.support.games import begin_race, stock_pool
from tests.support.results import finish, guests

GAME, CARDS = "box-kite-sprint", 52
LA, LONDON, AUCKLAND = "America/Los_Angeles", "Europe/London", "Pacific/Auckland"
ZONES = {"Lou": LONDON, "Ada": LA, "Kiri": AUCKLAND, "Late": AUCKLAND, "Gone": LA}
DAYS = [date(2027, 3, 5) + timedelta(days=n) for n in range(35)]
JOINS = dict.fromkeys(ZONES, DAYS[0]) | {"Late": date(2027, 3, 20)}
LEAVES = date(2027, 4, 3)


def at(name, day, *wall_clock):
    return datetime.combine(day, time(*wall_clock), ZoneInfo(ZONES[name])).timestamp()


def recount(diary, month):
    earned = defaultdict(list)
    for key, results in diary.items():
        day = key[0] if isinstance(key, tuple) else key  # A race is under its date and number.
        counted = {name: result for name, result in results.items() if day >= JOINS[name]}
        for name, result in counted.items():
            if day.month == month:
                earned[name].append(1 + sum(result < other for other in counted.values()))
    totals = {name: sum(sorted(each)[-20:]) for name, each in earned.items()}
    return sorted((1 + sum(n < m for m in totals.values()), name, n) for name, n in totals.items())


def streak(diary, name, day):
    return 1 + streak(diary, name, day - timedelta(days=1)) if name in diary.get(day, ()) else 0


def table_in(html, heading):
    table = re.search(rf'<table class="data" aria-labelledby="{heading}">.*?</table>', html, re.S)
    rows = [strip_tags(row).split() for row in re.findall("<tr.*?</tr>", table[0], re.S)[1:]]
    return sorted((int(row[0]), row[1], int(row[-1])) for row in rows if row[0] != "–")


@pytest.mark.slow
def test_every_table_streak_and_champion_matches_a_recount(db, clock, settings, monkeypatch):
    settings.RATE_LIMITS = False
    rng, diary, champions = random.Random(5), defaultdict(dict), []
    clock.set(utc(2027, 3, 4, 8))
    players = dict(zip(ZONES, guests(*ZONES), strict=True))
    phones = {name: device_in(ZONES[name], player) for name, player in players.items()}
    stock_pool(GAME, len(DAYS))

    def post(name, path, /, **body):
        answer = phones[name].post(f"/api/v1{path}", body, "application/json")
        assert answer.status_code == 200, answer.text
        return answer.json()

    def table(month):
        rows = phones["Lou"].get(f"/api/v1{link}/league?month=2027-0{month}").json()["rows"]
        return sorted((row["rank"], row["name"], row["points"]) for row in rows)

    def play(name, day):
        member = day >= JOINS[name]
        if member:
            assert f'name="day" value="{day}"' in phones[name].get(link).text
        started = post(name, f"/daily/{GAME}/attempt", day=str(day))
        seconds, banked = rng.choice([90, 120, 150]), rng.choice([None, None, 20, 30])
        finish(Attempt.objects.get(pk=started["attempt"]), seconds, banked)
        diary[day][name] = (CARDS - (banked or CARDS), seconds)
        if member:
            html = phones[name].get(link).text
            assert table_in(html, "league-heading") == recount(diary, day.month)
            today = recount({day: diary[day]}, day.month)
            assert table_in(phones[name].get(f"{link}/today").text, "today-heading") == today
            shown = re.search(r"You have played (\d+) days", html)
            assert (int(shown[1]) if shown else 1) == streak(diary, name, day)

    def race_night(_, day):
        assert all(
            "Race night has started" in phones[name].get(link).text for name in ("Ada", "Kiri")
        )
        room, racers, points = Club.objects.get().room, ["Lou", "Ada", "Kiri"], Counter()
        for name in racers:
            join_room(room, players[name])
        for number in range(room.rounds):
            mark_connected(room.pk, [players[name].pk for name in racers])
            room.refresh_from_db()
            times = dict(zip(racers, rng.sample([60, 70, 80], 3), strict=True))
            diary[day, number] = {name: (0, seconds) for name, seconds in times.items()}
            for attempt in begin_race(room, clock):
                finish(attempt, own := times[attempt.player.name])
                points[attempt.player.name] += 1 + sum(own < other for other in times.values())
        champions.insert(0, {name for name in racers if points[name] == max(points.values())})

    def join(name, _):
        post(name, f"{link}/join")

    def leave(name, _):
        post(name, f"{link}/leave")

    link = "/clubs/" + post("Lou", "/clubs", name="Far Apart", variant=GAME)["code"]
    post("Lou", f"{link}/night", weekday=6, at="19:00")
    events = [(at("Gone", LEAVES, 12), leave, "Gone", None)]
    events += [(at("Lou", day, 19), race_night, "Lou", day) for day in DAYS if day.weekday() == 6]
    for name in ZONES:
        events.append((at(name, JOINS[name], 0, 1), join, name, None))
        for day in DAYS:
            if (name == "Kiri" or rng.random() < 0.85) and (name != "Gone" or day < LEAVES):
                events.append((at(name, day, *rng.choice([(0, 5), (23, 55)])), play, name, day))
    for moment, action, name, day in sorted(events, key=lambda event: event[0]):
        clock.seconds = moment
        fire_deadlines()
        action(name, day)

    march = recount(diary, 3)
    assert (table(3), table(4)) == (march, recount(diary, 4))
    assert "Gone" in [name for _, name, _ in march]
    assert streak(diary, "Kiri", DAYS[-1]) == 35
    html = phones["Ada"].get(f"{link}/champions").text
    honours = [set(re.findall("|".join(ZONES), each)) for each in re.findall("<b>(.*?)</b>", html)]
    assert honours == [{name for rank, name, _ in march if rank == 1}, *champions]
    assert (len(champions), "Earlier nights" in html) == (5, False)
    monkeypatch.setattr("games.pages.clubs._NIGHTS_A_PAGE", 3)
    pages = [phones["Ada"].get(f"{link}/champions?page={n}").text for n in (1, 2)]
    assert [(each.count("/series/"), "Earlier nights" in each) for each in pages] == [
        (3, True),
        (2, False),
    ]
