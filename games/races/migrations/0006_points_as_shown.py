"""Store the points that each series showed. Until now they were counted at every reading."""

from itertools import groupby
from typing import Any

from django.db import migrations


def store_points(apps: Any, schema_editor: Any) -> None:
    Attempt, Score = apps.get_model("attempts", "Attempt"), apps.get_model("races", "SeriesScore")
    racers = Attempt.objects.filter(
        mode="race", deal__race__series__isnull=False, deal__race__settled_at__isnull=False
    ).values_list(
        *("pk", "deal", "deal__race__series", "player", "player__banned"),
        *("unranked", "place", "move_count"),
        named=True,
    )
    scores = []
    for deal, race in groupby(racers.order_by("deal", "pk").iterator(), lambda row: row.deal):
        firsts: dict[int, Any] = {}
        for row in race:
            if row.unranked != "void":
                firsts.setdefault(row.player, row)
        # Nobody had points against a banned player, whose own come back if the ban is lifted.
        places = [row.place for row in firsts.values() if row.place and not row.player__banned]
        for row in firsts.values():
            beaten = sum(row.place < place for place in places) if row.place else 0
            scores.append(
                Score(
                    series_id=row.deal__race__series,
                    attempt_id=row.pk,
                    deal_id=deal,
                    player_id=row.player,
                    points=1 + beaten if row.move_count else 0,
                )
            )
        if len(scores) > 5000:
            Score.objects.bulk_create(scores)
            scores = []
    Score.objects.bulk_create(scores)


def close_club_rooms(apps: Any, schema_editor: Any) -> None:
    apps.get_model("races", "Room").objects.filter(for_club=True).update(members_only=True)


class Migration(migrations.Migration):
    dependencies = [("races", "0005_series_scores")]

    operations = [migrations.RunPython(store_points), migrations.RunPython(close_club_rooms)]
