from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("clubs", "0005_unique_members_code")]

    operations = [
        migrations.AddField(
            model_name="membership",
            name="coming_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
    ]
