import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_last_travel"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RenameField("entry", "turnings", "untaken"),
        migrations.CreateModel(
            name="Repair",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "entry",
                    models.PositiveIntegerField(help_text="The first entry that it set aside."),
                ),
                ("told", models.TextField()),
                ("head", models.PositiveIntegerField()),
                ("redo", models.JSONField()),
                ("to_enter", models.JSONField()),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AlterModelOptions(
            name="note",
            options={"ordering": ["pk"]},
        ),
        migrations.RemoveIndex(
            model_name="entry",
            name="endings",
        ),
        migrations.AddField(
            model_name="campaign",
            name="size",
            field=models.PositiveIntegerField(
                default=0, help_text="The journal's bytes in an export."
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="unfinished_since",
            field=models.DateTimeField(help_text="Set while long work fills it.", null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="uid",
            field=models.CharField(
                default="", help_text="The same in every replay of it.", max_length=8
            ),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="note",
            name="entry_uid",
            field=models.CharField(default="", max_length=8),
            preserve_default=False,
        ),
        migrations.AlterField(
            model_name="campaign",
            name="played_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="When the last move was made."
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="untaken",
            field=models.PositiveIntegerField(
                default=0, help_text="Other ways it could have gone."
            ),
        ),
        migrations.AlterField(
            model_name="note",
            name="moment",
            field=models.DateTimeField(help_text="When that move was made."),
        ),
        migrations.AddIndex(
            model_name="campaign",
            index=models.Index(
                condition=models.Q(("unfinished_since__isnull", False)),
                fields=["unfinished_since"],
                name="unfinished",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["campaign", "uid", "live", "number"], name="replays"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("ending__gt", "")),
                fields=["campaign", "number"],
                name="endings",
            ),
        ),
        migrations.AddField(
            model_name="repair",
            name="campaign",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="repairs",
                to="campaigns.campaign",
            ),
        ),
    ]
