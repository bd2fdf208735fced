import struct
from itertools import takewhile
from typing import Any

from django.db import migrations, models

# Written out, as on SQLite Django would copy the whole table for each new column.
ADD = """
    ALTER TABLE attempts_attempt ADD COLUMN {0} smallint NOT NULL DEFAULT 0 CHECK ({0} >= 0)
"""
COLUMNS = ("lead_in", "head_start")
REASONS = [
    ("seed", "Someone chose the deal code, so the cards were no secret."),
    ("closed", "The deal was no longer secret."),
    ("repeat", "Only a player's first try at a deal counts."),
    ("open_boards", "Anyone could watch the cards."),
    ("head_starts", "A race with head starts is on no leaderboard."),
    ("unseen", "The cards were never shown."),
    ("outage", "The server was down when the time ran out."),
    ("banned", "A ban ended it."),
    ("cut_short", "The challenge was ended early."),
    ("bot", "Bots are on no leaderboard."),
    ("void", "The site's operator removed this result."),
    ("hint", "A hint was used."),
    ("pause", "The game was paused."),
    ("pace", "It was faster than a person can play."),
]


def count_lead_ins(apps: Any, schema_editor: Any) -> None:
    """Until now, a practice's lead-in was known only by its times, which are zero."""
    attempts = apps.get_model("attempts", "Attempt").objects
    first_parts = apps.get_model("attempts", "LogPart").objects.filter(after=0)
    for pk in list(attempts.filter(mode="practice").values_list("pk", flat=True)):
        log = attempts.values_list("log", flat=True).get(pk=pk)
        log = log or first_parts.filter(attempt=pk).values_list("entries", flat=True).first()
        times = (ms for _, ms in struct.iter_unpack("<HI", log or b""))
        attempts.filter(pk=pk).update(lead_in=len(list(takewhile(lambda ms: ms == 0, times))))


class Migration(migrations.Migration):
    dependencies = [("attempts", "0005_took_part")]

    operations = [
        migrations.RunSQL(
            [*map(ADD.format, COLUMNS)],
            state_operations=[
                migrations.AddField(
                    "attempt", column, models.PositiveSmallIntegerField(db_default=0, default=0)
                )
                for column in COLUMNS
            ],
        ),
        migrations.AlterField(
            "attempt", "unranked", models.CharField(blank=True, choices=REASONS, max_length=11)
        ),
        migrations.RunPython(count_lead_ins),
    ]
