from django.db import migrations, models

# Written out, as on SQLite Django would copy the whole table for each new column.
ADD = "ALTER TABLE attempts_attempt ADD COLUMN {} boolean NOT NULL DEFAULT false"
COLUMNS = ("awaits_cards", "took_part")
# In the first release, to take part was to bank a card. Box Kite deals 8 to its foundations.
DECIDE = """
    UPDATE attempts_attempt SET took_part = true
    WHERE state != 'playing' AND CASE
        WHEN scoring = 1 THEN best > CASE slug WHEN 'box-kite' THEN 8 ELSE 0 END
        ELSE move_count > 0
    END
"""
REASONS = [
    ("seed", "Someone chose the deal code, so the cards were no secret."),
    ("closed", "The deal was no longer secret."),
    ("repeat", "Only a player's first try at a deal counts."),
    ("open_boards", "Anyone could watch the cards."),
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


class Migration(migrations.Migration):
    dependencies = [("attempts", "0004_challenges")]

    operations = [
        migrations.RunSQL(
            [*map(ADD.format, COLUMNS), DECIDE],
            state_operations=[
                migrations.AddField(
                    "attempt", column, models.BooleanField(db_default=False, default=False)
                )
                for column in COLUMNS
            ],
        ),
        migrations.RemoveField("attempt", "scoring"),
        migrations.AlterField(
            "attempt", "unranked", models.CharField(blank=True, choices=REASONS, max_length=11)
        ),
    ]
