import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0005_guests_come_back"),
    ]

    operations = [
        migrations.CreateModel(
            name="Tap",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=64)),
            ],
        ),
        migrations.RemoveConstraint(
            model_name="entry",
            name="only_a_start_is_a_root",
        ),
        migrations.AddField(
            model_name="campaign",
            name="battles",
            field=models.JSONField(
                default=list,
                help_text="The last few battles' ids, each after the revision that left it.",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="by_hand",
            field=models.JSONField(default=dict, help_text="The things to do, and their ticks."),
        ),
        migrations.AddField(
            model_name="campaign",
            name="lately",
            field=models.JSONField(
                default=list, help_text="The last few changes that were not marks."
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="moved_at",
            field=models.PositiveIntegerField(default=0, help_text="The revision, but for marks."),
        ),
        migrations.AddField(
            model_name="entry",
            name="battle",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="chores",
            field=models.JSONField(
                default=dict, help_text="For the lines of `todo` that name one."
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="news",
            field=models.PositiveIntegerField(
                default=0, help_text="The last entry up to this one that the table shows as news."
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="shift",
            field=models.JSONField(
                default=list,
                help_text="For a mark: what it changed, from what and to what, in words.",
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="kind",
            field=models.CharField(
                choices=[
                    ("setup", "Setup"),
                    ("save-code", "Save Code"),
                    ("move", "Move"),
                    ("mark", "Mark"),
                    ("correction", "Correction"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="move",
            field=models.TextField(
                blank=True, help_text="For a set-up the way in, for a mark the key."
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("live", True), models.Q(("kind", "mark"), _negated=True)),
                fields=["campaign", "number"],
                name="moves",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind__in", ["setup", "save-code"]), ("parent__isnull", True)),
                    models.Q(
                        ("kind__in", ["move", "mark", "correction"]), ("parent__isnull", False)
                    ),
                    _connector="OR",
                ),
                name="only_a_start_is_a_root",
            ),
        ),
        migrations.AddField(
            model_name="tap",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="taps",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddConstraint(
            model_name="tap",
            constraint=models.UniqueConstraint(fields=("campaign", "name"), name="tap_name"),
        ),
    ]
