from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("deals", "0003_deals_by_seed")]

    operations = [migrations.RemoveField(model_name="deal", name="rules_version")]
