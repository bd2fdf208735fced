from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("deals", "0002_kept_for_daily")]

    operations = [
        migrations.AddIndex(
            "deal", models.Index(fields=["seed", "slug", "id"], name="deals_by_seed")
        )
    ]
