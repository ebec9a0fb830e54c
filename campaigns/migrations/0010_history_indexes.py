from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0009_own_book"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("kind", "correction"), ("live", True)),
                fields=["campaign", "number"],
                name="corrections",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("live", False)), fields=["campaign", "number"], name="set_aside"
            ),
        ),
    ]
