from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('reviews', '0001_initial'),
    ]

    operations = [
        migrations.AddField(
            model_name='review',
            name='asker',
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.RemoveIndex(
            model_name='review',
            name='reviews_to_do',
        ),
        migrations.AddIndex(
            model_name='review',
            index=models.Index(condition=models.Q(('summary__isnull', True)), fields=['asked_at'], name='reviews_to_do'),
        ),
    ]
