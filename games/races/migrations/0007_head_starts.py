from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("races", "0006_points_as_shown")]

    operations = [
        migrations.AddField(
            "room", "head_starts", models.BooleanField(db_default=False, default=False)
        ),
        migrations.AddField(
            "race", "allows_head_starts", models.BooleanField(db_default=False, default=False)
        ),
        migrations.AddField(
            "seat", "fixed_head_start", models.PositiveSmallIntegerField(blank=True, null=True)
        ),
        migrations.AddField(
            "seat",
            "suggested_head_start",
            models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField("seat", "slowness", models.FloatField(db_default=0.0, default=0.0)),
        migrations.AddField(
            "seat", "rounds_measured", models.PositiveSmallIntegerField(db_default=0, default=0)
        ),
    ]
