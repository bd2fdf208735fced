import games.clubs.models
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('clubs', '0004_points_as_shown'),
    ]

    operations = [
        migrations.AlterField(
            model_name='club',
            name='members_code',
            field=models.CharField(default=games.clubs.models.new_code, max_length=20, unique=True),
        ),
    ]
