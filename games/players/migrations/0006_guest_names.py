"""Made-up names such as "Guest 1234" become "♠ 1234", which suits every language."""

from typing import Any

from django.db import migrations
from django.db.models import Value
from django.db.models.functions import Replace


def rename(apps: Any, schema_editor: Any) -> None:
    unnamed = apps.get_model("players", "Player").objects.filter(named=False)
    name = Replace("name", Value("Guest"), Value("♠"))
    unnamed.filter(name__startswith="Guest ").update(name=name, name_key=name, plain_name=name)


class Migration(migrations.Migration):
    dependencies = [("players", "0005_language")]

    operations = [migrations.RunPython(rename, migrations.RunPython.noop)]
