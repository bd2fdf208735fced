"""The model moves here from the daily's app. Its table stays as it is."""

from typing import Any

from django.conf import settings
from django.db import migrations, models

import games.clock


def move_content_type(apps: Any, schema_editor: Any) -> None:
    """The admin's history and its permissions refer to it."""
    kinds = apps.get_model("contenttypes", "ContentType").objects
    kinds.filter(app_label="daily", model="challenge").update(app_label="challenges")


CHALLENGE = migrations.CreateModel(
    name="Challenge",
    fields=[
        ("deal", models.OneToOneField("deals.deal", models.CASCADE, primary_key=True, related_name="challenge", serialize=False)),
        ("code", models.CharField(max_length=12, unique=True)),
        ("created_at", models.DateTimeField(default=games.clock.now)),
        ("cut_short", models.BooleanField(default=False)),
        ("maker", models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="challenges")),
    ],
    options={"db_table": "daily_challenge"},
)


class Migration(migrations.Migration):
    initial = True
    dependencies = [("daily", "0005_challenges_move"), ("contenttypes", "0002_remove_content_type_name")]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[CHALLENGE]),
        migrations.RunPython(move_content_type),
    ]
