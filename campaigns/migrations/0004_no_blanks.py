from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0003_fill_in_first_version")]
    operations = [migrations.DeleteModel("Blank")]
