from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("daily", "0004_numbering")]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Challenge")])
    ]
