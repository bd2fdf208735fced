from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('attempts', '0004_challenges'),
    ]

    operations = [
        migrations.AddField(
            model_name='attempt',
            name='awaits_cards',
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name='attempt',
            name='unranked',
            field=models.CharField(blank=True, choices=[('seed', 'Someone chose the deal code, so the cards were no secret.'), ('closed', 'The deal was no longer secret.'), ('repeat', "Only a player's first try at a deal counts."), ('open_boards', 'Anyone could watch the cards.'), ('unseen', 'The cards were never shown.'), ('outage', 'The server was down when the time ran out.'), ('banned', 'A ban ended it.'), ('cut_short', 'The challenge was ended early.'), ('bot', 'Bots are on no leaderboard.'), ('void', "The site's operator removed this result."), ('hint', 'A hint was used.'), ('pause', 'The game was paused.'), ('pace', 'It was faster than a person can play.')], max_length=11),
        ),
    ]
