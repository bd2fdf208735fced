import django.db.models.deletion
import games.clock
import games.clubs.models
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('attempts', '0005_took_part'),
        ('clubs', '0002_league_key'),
        ('deals', '0003_deals_by_seed'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RenameField('club', 'open_month', 'open_day'),
        migrations.RemoveField(
            model_name='club',
            name='league_key',
        ),
        migrations.AddField(
            model_name='club',
            name='banned_leader',
            field=models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL),
        ),
        migrations.AddField(
            model_name='club',
            name='members_code',
            field=models.CharField(default=games.clubs.models.new_code, max_length=20),
        ),
        migrations.AddField(
            model_name='oldcode',
            name='replaced_at',
            field=models.DateTimeField(default=games.clock.now),
        ),
        migrations.CreateModel(
            name='LeagueScore',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('points', models.PositiveSmallIntegerField(null=True)),
                ('hidden', models.BooleanField(default=False)),
                ('day', models.DateField()),
                ('place', models.PositiveSmallIntegerField(null=True)),
                ('attempt', models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='attempts.attempt')),
                ('club', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='scores', to='clubs.club')),
                ('deal', models.ForeignKey(db_constraint=False, db_index=False, on_delete=django.db.models.deletion.DO_NOTHING, related_name='+', to='deals.deal')),
                ('player', models.ForeignKey(db_constraint=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(fields=['club', 'day', 'hidden', 'player', 'deal', 'points'], name='league_scores')],
                'constraints': [models.UniqueConstraint(fields=('attempt', 'club'), name='one_score_a_club')],
            },
        ),
    ]
