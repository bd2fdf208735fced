"""Ranks are counted along an index alone only where the table has been vacuumed since it changed.

By default PostgreSQL waits until a fifth of the rows have, and a long board is then twice as slow.
"""

from typing import Any

from django.db import migrations

SOON = "autovacuum_vacuum_scale_factor = 0.005, autovacuum_vacuum_insert_scale_factor = 0.005"


def vacuum_sooner(apps: Any, schema_editor: Any) -> None:
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute(f"ALTER TABLE leaderboards_total SET ({SOON})")


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0004_model_names")]
    operations = [migrations.RunPython(vacuum_sooner, migrations.RunPython.noop)]
