"""Five games are enough for a solve rate, even if none was solved."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("leaderboards", "0005_vacuum_totals_sooner")]

    operations = [
        migrations.RunSQL(
            "UPDATE leaderboards_total SET by_win_rate = 0 WHERE wins = 0 AND played >= 5",
            "UPDATE leaderboards_total SET by_win_rate = NULL WHERE wins = 0",
        )
    ]
