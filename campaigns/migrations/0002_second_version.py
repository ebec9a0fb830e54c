import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RenameField(
            model_name="campaign",
            old_name="detour",
            new_name="last_travel",
        ),
        migrations.RenameField(
            model_name="entry",
            old_name="turnings",
            new_name="untaken",
        ),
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
        migrations.AddField(
            model_name="guest",
            name="removed",
            field=models.BooleanField(default=False, help_text="Kept so that they can be told so."),
        ),
        migrations.AddField(
            model_name="guest",
            name="repeats",
            field=models.PositiveSmallIntegerField(default=0, help_text="Of that browser's tap."),
        ),
        migrations.AddField(
            model_name="guest",
            name="ticket",
            field=models.CharField(
                blank=True, help_text="Of the last browser to join.", max_length=32
            ),
        ),
        migrations.AddField(
            model_name="guest",
            name="user",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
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
        migrations.CreateModel(
            name="UploadedPack",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "name",
                    models.CharField(
                        help_text="The id that a campaign's `pack` gives.", max_length=255
                    ),
                ),
                (
                    "digest",
                    models.CharField(
                        help_text="Tells a process that it was replaced.", max_length=64
                    ),
                ),
                ("archive", models.BinaryField()),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="packs",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("owner", "name"), name="pack_name")
                ],
            },
        ),
        migrations.CreateModel(
            name="Photo",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("entry_uid", models.CharField(max_length=8)),
                ("battle", models.TextField(blank=True)),
                ("taken_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("author", models.CharField(max_length=150)),
                ("jpeg", models.BinaryField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="photos",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
    ]
