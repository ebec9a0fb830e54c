import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import campaigns.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Campaign",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("title", models.CharField(max_length=80)),
                ("pack", models.CharField(max_length=255)),
                (
                    "head",
                    models.PositiveIntegerField(
                        default=0, help_text="The number of the present entry."
                    ),
                ),
                ("entry_count", models.PositiveIntegerField(default=0)),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0, help_text="Raised whenever the head moves."
                    ),
                ),
                (
                    "updates",
                    models.PositiveIntegerField(
                        default=0, help_text="Raised by anything worth showing."
                    ),
                ),
                (
                    "redo",
                    models.JSONField(
                        default=list, help_text="Heads left since the last move, latest last."
                    ),
                ),
                (
                    "detour",
                    models.JSONField(
                        default=dict, help_text="What the last undo, redo or repair did."
                    ),
                ),
                (
                    "to_enter",
                    models.JSONField(
                        default=list, help_text="Moves that a repair could not replay."
                    ),
                ),
                (
                    "score",
                    models.IntegerField(help_text="Set once a scored game is over.", null=True),
                ),
                ("pinned", models.TextField(blank=True)),
                ("played_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("binned", models.BooleanField(default=False)),
                (
                    "player_key",
                    models.CharField(
                        default=campaigns.models.invite_key, max_length=32, unique=True
                    ),
                ),
                (
                    "viewer_key",
                    models.CharField(
                        default=campaigns.models.invite_key, max_length=32, unique=True
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Blank",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("text", models.CharField(max_length=200)),
                ("part", models.TextField(help_text="Where the game stood when it was typed.")),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blanks",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("parent", models.PositiveIntegerField(null=True)),
                (
                    "live",
                    models.BooleanField(default=True, help_text="Is it on the way to the head?"),
                ),
                ("evening", models.PositiveIntegerField()),
                ("made_at", models.DateTimeField()),
                ("author", models.CharField(max_length=150)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("setup", "Setup"),
                            ("save-code", "Save Code"),
                            ("move", "Move"),
                            ("correction", "Correction"),
                        ],
                        max_length=10,
                    ),
                ),
                ("move", models.TextField(blank=True, help_text="For a set-up, the way in.")),
                ("answers", models.JSONField(default=dict)),
                ("reason", models.CharField(blank=True, max_length=200)),
                (
                    "repaired",
                    models.BooleanField(default=False, help_text="Was it put in by a repair?"),
                ),
                ("part", models.TextField(blank=True)),
                ("stop", models.TextField(blank=True)),
                ("seat", models.TextField(blank=True)),
                ("told", models.TextField()),
                (
                    "read",
                    models.TextField(
                        blank=True, help_text="The passages' ids, with spaces between."
                    ),
                ),
                ("readings", models.JSONField(default=list)),
                ("todo", models.JSONField(default=list)),
                ("rulings", models.JSONField(default=list)),
                ("turnings", models.PositiveIntegerField(default=0)),
                ("changes", models.JSONField(default=dict)),
                ("ending", models.TextField(blank=True)),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entries",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Fact",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.TextField()),
                ("value", models.JSONField(null=True)),
                (
                    "origin",
                    models.JSONField(help_text="The entry that last changed it.", null=True),
                ),
                (
                    "campaign",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="facts",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Guest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "viewer"), (2, "player"), (3, "GM")]
                    ),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="guests",
                        to="campaigns.campaign",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("moment", models.DateTimeField()),
                ("whole_evening", models.BooleanField(default=False)),
                ("author", models.CharField(max_length=150)),
                ("text", models.TextField()),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="notes",
                        to="campaigns.campaign",
                    ),
                ),
                (
                    "guest",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to="campaigns.guest",
                    ),
                ),
            ],
            options={
                "ordering": ["moment", "pk"],
            },
        ),
        migrations.AddIndex(
            model_name="campaign",
            index=models.Index(fields=["owner", "-played_at"], name="shelf"),
        ),
        migrations.AddIndex(
            model_name="campaign",
            index=models.Index(
                condition=models.Q(("score__isnull", False)),
                fields=["owner", "pack"],
                name="scores",
            ),
        ),
        migrations.AddConstraint(
            model_name="campaign",
            constraint=models.CheckConstraint(
                condition=models.Q(("head__lte", models.F("entry_count"))), name="head_is_an_entry"
            ),
        ),
        migrations.AddConstraint(
            model_name="blank",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="blank_key"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("live", True)), fields=["campaign", "number"], name="line"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("ending__gt", "")), fields=["campaign"], name="endings"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("live", True), ("read__gt", "")),
                fields=["campaign", "number"],
                name="passages",
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("campaign", "number"), name="entry_number"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(("parent__lt", models.F("number"))), name="parent_comes_first"
            ),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("kind__in", ["setup", "save-code"]), ("parent__isnull", True)),
                    models.Q(("kind__in", ["move", "correction"]), ("parent__isnull", False)),
                    _connector="OR",
                ),
                name="only_a_start_is_a_root",
            ),
        ),
        migrations.AddConstraint(
            model_name="fact",
            constraint=models.UniqueConstraint(fields=("campaign", "key"), name="fact_key"),
        ),
        migrations.AddConstraint(
            model_name="guest",
            constraint=models.CheckConstraint(
                condition=models.Q(("role__lt", 3)), name="guest_is_no_gm"
            ),
        ),
    ]
