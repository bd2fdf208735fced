"""Each player's own counts and personal best, added up from the games stored so far."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

ADD_UP = """
    INSERT INTO leaderboards_personaltotal (
        player_id, slug, played, contested_races, solved, helped, from_head_start,
        best, best_ms, best_game_id
    )
    SELECT player_id, slug, count(*), sum(contested),
        sum(cleared * unaided),
        sum(CASE WHEN head_start = 0 THEN cleared * (1 - unaided) ELSE 0 END),
        sum(CASE WHEN head_start > 0 THEN cleared ELSE 0 END),
        max(CASE WHEN is_best THEN best ELSE 0 END),
        max(CASE WHEN is_best THEN best_ms ELSE 0 END),
        max(CASE WHEN is_best THEN id END)
    FROM (
        SELECT *, unaided = 1 AND best_ms > 0 AND 1 = row_number() OVER (
            PARTITION BY player_id, slug ORDER BY unaided DESC, best DESC, best_ms = 0, best_ms, id
        ) AS is_best
        FROM (
            SELECT game.id, player_id, slug, head_start, best, best_ms,
                CASE WHEN unranked = '' AND (
                    beat_everyone OR EXISTS (SELECT 1 FROM leaderboards_ratedrun WHERE attempt_id = game.id)
                ) THEN 1 ELSE 0 END AS contested,
                CASE WHEN state = 'cleared' AND forfeit <> 'pace' THEN 1 ELSE 0 END AS cleared,
                CASE WHEN unranked <> 'hint' AND took_part AND forfeit = '' AND head_start = 0
                    THEN 1 ELSE 0 END AS unaided
            FROM attempts_attempt game JOIN players_player player ON player.id = player_id
            WHERE scored_at IS NOT NULL AND is_active AND NOT banned AND (
                unranked = '' OR took_part AND unranked IN ('head_starts', 'open_boards', 'hint')
            )
        ) AS games
    ) AS judged
    GROUP BY player_id, slug
"""


class Migration(migrations.Migration):
    dependencies = [
        ("attempts", "0007_idle"),
        ("leaderboards", "0006_rates_of_zero"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="PersonalTotal",
            fields=[
                ("pk", models.CompositePrimaryKey("player_id", "slug", blank=True, editable=False, primary_key=True, serialize=False)),
                ("slug", models.CharField(max_length=40)),
                ("played", models.IntegerField(default=0)),
                ("solved", models.IntegerField(default=0)),
                ("helped", models.IntegerField(default=0)),
                ("from_head_start", models.IntegerField(default=0)),
                ("contested_races", models.IntegerField(default=0)),
                ("best", models.IntegerField(default=0)),
                ("best_ms", models.IntegerField(default=0)),
                ("best_game", models.ForeignKey(db_constraint=False, db_index=False, null=True, on_delete=django.db.models.deletion.DO_NOTHING, related_name="+", to="attempts.attempt")),
                ("player", models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.RunSQL(ADD_UP, migrations.RunSQL.noop),
    ]
