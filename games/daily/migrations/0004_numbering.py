from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('daily', '0003_challenge'),
    ]

    operations = [
        migrations.CreateModel(
            name='Numbering',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('first_day', models.DateField()),
            ],
        ),
    ]
