from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0008_no_blanks"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="heard_entry",
            field=models.PositiveIntegerField(default=0, help_text="The last one read aloud from."),
        ),
        migrations.AddField(
            model_name="campaign",
            name="heard_passages",
            field=models.PositiveIntegerField(default=0, help_text="How many of its passages."),
        ),
        migrations.AddField(
            model_name="campaign",
            name="reads_aloud",
            field=models.BooleanField(default=False),
        ),
    ]
