from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('races', '0010_invited_seats'),
    ]

    operations = [
        migrations.AlterField(
            model_name='seriesscore',
            name='milestone',
            field=models.CharField(blank=True, choices=[('first_solve', 'First Solve'), ('first_unaided', 'First Unaided'), ('best_time', 'Best Time'), ('most_cards', 'Most Cards')], db_default='', default='', max_length=13),
        ),
    ]
