"""Enter the games that each league counted. Until now they were found at every reading."""

import re
import secrets
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from importlib.resources import files
from itertools import groupby
from typing import Any

from django.db import migrations


def enter_games(apps: Any, schema_editor: Any) -> None:
    Attempt, Score = apps.get_model("attempts", "Attempt"), apps.get_model("clubs", "LeagueScore")
    for club in apps.get_model("clubs", "Club").objects.all():
        stays = defaultdict(list)
        for stay in club.memberships.all():
            stays[stay.player_id].append((stay.joined_on, stay.left_on or date.max))
        games = Attempt.objects.filter(
            player__in=club.memberships.values("player"),
            mode="daily",
            slug=club.slug,
            unranked="",
            scored_at__isnull=False,
            move_count__gt=0,
        ).values_list(
            *("pk", "deal", "deal__daily__day", "player", "player__banned"),
            *("forfeit", "best", "best_ms"),
            named=True,
        )
        for day, played in groupby(games.order_by("deal"), lambda game: game.deal__daily__day):
            field = [g for g in played if any(a <= day <= b for a, b in stays[g.player])]
            Score.objects.bulk_create(scores_of(Score, club, day, field, stays))


def scores_of(Score: Any, club: Any, day: date, field: list[Any], stays: Any) -> Iterator[Any]:
    last_day = (day.replace(day=1) + timedelta(days=31)).replace(day=1) - timedelta(days=1)
    placed = [game for game in field if game.forfeit != "pace" and not game.player__banned]
    results = sorted((-game.best, game.best_ms) for game in placed)
    for game in field:
        score = Score(club=club, day=day, attempt_id=game.pk, deal_id=game.deal, player_id=game.player)
        # Whoever left during a month was not listed in it.
        score.hidden = all(until <= last_day for _, until in stays[game.player])
        # The league scores the rest itself. Nobody had points against a banned player.
        if day < club.open_day or game.player__banned:
            score.points = 1
            if game.forfeit != "pace":
                result = -game.best, game.best_ms
                score.place = 1 + sum(other < result for other in results)
                score.points += len(results) - bisect_right(results, result)
        yield score


def give_members_codes(apps: Any, schema_editor: Any) -> None:
    clubs = apps.get_model("clubs", "Club").objects
    for pk in list(clubs.values_list("pk", flat=True)):
        clubs.filter(pk=pk).update(members_code=secrets.token_hex(10))


def mend_zones(apps: Any, schema_editor: Any) -> None:
    """`Etc/GMT+5` was stored as its abbreviation, `-05`, and a host may have had keys of its own."""
    known = {"", *files("tzdata").joinpath("zones").read_text().split()}
    for model, column in (("Membership", "zone"), ("Club", "night_zone")):
        rows = apps.get_model("clubs", model).objects
        for stored in set(rows.values_list(column, flat=True)) - known:
            key = f"Etc/GMT{-int(stored):+}" if re.fullmatch("[-+][0-9]{2}", stored) else "UTC"
            rows.filter(**{column: stored}).update(**{column: key})


class Migration(migrations.Migration):
    dependencies = [("clubs", "0003_league_scores"), ("daily", "0003_challenge")]

    operations = [
        migrations.RunPython(step) for step in (enter_games, give_members_codes, mend_zones)
    ]
