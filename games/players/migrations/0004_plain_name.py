"""Names without their accents, for searching."""

from typing import Any

from django.db import migrations, models

from games.typed_text import without_accents


def fill(apps: Any, schema_editor: Any) -> None:
    players = apps.get_model("players", "Player").objects
    players.update(plain_name=models.F("name_key"))
    for pk, key in list(players.values_list("pk", "name_key")):
        if (plain := without_accents(key)) != key:
            players.filter(pk=pk).update(plain_name=plain)


class Migration(migrations.Migration):
    dependencies = [("players", "0003_on_several_devices")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="plain_name",
            field=models.TextField(db_default="", default="", editable=False),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
