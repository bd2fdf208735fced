from django.db import migrations, models


def close_club_rooms(apps, schema_editor):
    apps.get_model("races", "Room").objects.filter(for_club=True).update(members_only=True)


class Migration(migrations.Migration):
    dependencies = [("races", "0004_club_rooms")]

    operations = [
        migrations.AddField(
            model_name="room",
            name="members_only",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.RunPython(close_club_rooms, elidable=True),
    ]
