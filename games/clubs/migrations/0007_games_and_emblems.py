from collections import Counter
from typing import Any

import django.db.models.deletion
from django.db import migrations, models

EMBLEMS = 12


def give_emblems(apps: Any, schema_editor: Any) -> None:
    """That of the member's seat in the club's room, or else the one that fewest members have."""
    for club in apps.get_model("clubs", "Club").objects.all():
        seats = dict(club.room.seats.values_list("player", "emblem"))
        stays = list(club.memberships.order_by("pk"))
        used = Counter(seats.get(stay.player_id) for stay in stays)
        for stay in stays:
            emblem = seats.get(stay.player_id)
            if emblem is None:
                choices = [(stay.player_id + step) % EMBLEMS for step in range(EMBLEMS)]
                emblem = min(choices, key=used.__getitem__)
                used[emblem] += 1
            club.memberships.filter(pk=stay.pk).update(emblem=emblem)


class Migration(migrations.Migration):
    dependencies = [("clubs", "0006_coming_at"), ("races", "0006_points_as_shown")]

    operations = [
        migrations.AddField("club", "later_games", models.JSONField(blank=True, default=dict)),
        migrations.AddField("membership", "emblem", models.PositiveSmallIntegerField(default=0)),
        migrations.AlterField(
            "leaguescore",
            "club",
            models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="scores",
                to="clubs.club",
            ),
        ),
        migrations.RunPython(give_emblems),
    ]
