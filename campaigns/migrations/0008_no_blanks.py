from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_blanks_become_notes")]

    operations = [migrations.DeleteModel("Blank")]
