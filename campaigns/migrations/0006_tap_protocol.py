import uuid

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_repairs_and_access"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="history",
            field=models.UUIDField(
                default=uuid.uuid4, help_text="Replaced by a restore from backup."
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="pack_ups",
            field=models.PositiveIntegerField(
                default=0, help_text="How often it has been packed up."
            ),
        ),
        migrations.AddField(
            model_name="tap",
            name="head",
            field=models.PositiveIntegerField(
                help_text="Where it moved the head, if it did.", null=True
            ),
        ),
        migrations.AddField(
            model_name="tap",
            name="revision",
            field=models.PositiveIntegerField(help_text="The one that it made, if any.", null=True),
        ),
    ]
