import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_no_blanks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="guest",
            name="returns",
            field=models.PositiveIntegerField(
                default=0, help_text="Each ends the earlier sessions."
            ),
        ),
        migrations.AddField(
            model_name="repair",
            name="first_uid",
            field=models.CharField(
                default="", help_text="Of its first new entry, or else of its tip.", max_length=8
            ),
        ),
        migrations.AddField(
            model_name="repair",
            name="left",
            field=models.JSONField(
                default=list, help_text="What it added to the moves to enter again."
            ),
        ),
        migrations.CreateModel(
            name="PasswordLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=32)),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
