from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0006_tap_protocol"),
    ]

    operations = [
        migrations.AddField(
            model_name="uploadedpack",
            name="summary",
            field=models.JSONField(
                default=dict, help_text="What the shelf shows, so that it need not load the pack."
            ),
        ),
    ]
