import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0004_no_blanks"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RenameField("campaign", "moved_at", "last_move_revision"),
        migrations.RenameField("campaign", "lately", "recent_moves"),
        migrations.RenameField("entry", "told", "summary"),
        migrations.RenameField("entry", "shift", "value_change"),
        migrations.RenameField("repair", "told", "summary"),
        migrations.RenameField("campaign", "by_hand", "physical_table"),
        migrations.RenameField("campaign", "last_travel", "undo_notice"),
        migrations.RenameField("campaign", "heard_entry", "read_aloud_entry"),
        migrations.RenameField("campaign", "heard_passages", "read_aloud_passages"),
        migrations.CreateModel(
            name="OwnBook",
            fields=[
                (
                    "campaign",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="own_book",
                        serialize=False,
                        to="campaigns.campaign",
                    ),
                ),
                ("scenario_word", models.TextField(blank=True)),
                ("section_word", models.TextField(blank=True)),
                (
                    "after_scenario",
                    models.JSONField(default=list, help_text="Lines, as a game file has them."),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0, help_text="The book's, as those were saved."
                    ),
                ),
                ("author", models.CharField(blank=True, max_length=150)),
            ],
        ),
        migrations.CreateModel(
            name="OwnPassage",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("scenario", "Scenario"), ("section", "Section")], max_length=8
                    ),
                ),
                ("key", models.TextField(help_text="Its number, in small letters.")),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="The book's, as this was saved, or 0 if it was only named.",
                    ),
                ),
                ("author", models.CharField(blank=True, max_length=150)),
                (
                    "falls_due",
                    models.BooleanField(
                        default=False, help_text="Has it a condition for being due?"
                    ),
                ),
                ("size", models.PositiveIntegerField(help_text="Its bytes in a game file.")),
                (
                    "outline",
                    models.JSONField(
                        help_text="The same as `content`, without its lines or its note."
                    ),
                ),
                ("content", models.JSONField(help_text="All of it, as a game file has it.")),
            ],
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
            ],
        ),
        migrations.CreateModel(
            name="TvCode",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digits", models.CharField(max_length=6, unique=True)),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="TvGuess",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("address", models.TextField()),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.AddField(
            model_name="campaign",
            name="book_revision",
            field=models.PositiveIntegerField(
                default=0,
                help_text="Raised by each edit of its own book. It is 0 while it has none.",
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="history",
            field=models.UUIDField(
                default=uuid.uuid4, help_text="A random id that a restore from backup replaces."
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="language",
            field=models.CharField(
                default="en",
                help_text="The language of its pack's words and of its journal.",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="campaign",
            name="pack_ups",
            field=models.PositiveIntegerField(
                default=0, help_text="Counts the times that the game was packed up."
            ),
        ),
        migrations.AddField(
            model_name="guest",
            name="returns",
            field=models.PositiveIntegerField(
                default=0,
                help_text="Counts returns by link. Each return ends the earlier sessions.",
            ),
        ),
        migrations.AddField(
            model_name="repair",
            name="first_uid",
            field=models.CharField(
                default="",
                help_text="The uid of the first new entry, or else of the new head.",
                max_length=8,
            ),
        ),
        migrations.AddField(
            model_name="repair",
            name="left",
            field=models.JSONField(
                default=list, help_text="The moves that this repair could not replay."
            ),
        ),
        migrations.AddField(
            model_name="tap",
            name="head",
            field=models.PositiveIntegerField(
                help_text="The head after this tap, if the tap changed it.", null=True
            ),
        ),
        migrations.AddField(
            model_name="tap",
            name="revision",
            field=models.PositiveIntegerField(
                help_text="The revision that this tap made, if any.", null=True
            ),
        ),
        migrations.AddField(
            model_name="uploadedpack",
            name="summary",
            field=models.JSONField(
                default=dict,
                help_text="What lists of games show, so that they need not load the pack.",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="battles",
            field=models.JSONField(
                default=list,
                help_text="The last few battles, as pairs of the ending revision and the id.",
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="last_move_revision",
            field=models.PositiveIntegerField(
                default=0, help_text="The revision of the last change that was not a mark."
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="physical_table",
            field=models.JSONField(
                default=dict, help_text="What the physical table shows, and the to-do list."
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="read_aloud_entry",
            field=models.PositiveIntegerField(
                default=0, help_text="The number of the last entry that was read aloud."
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="read_aloud_passages",
            field=models.PositiveIntegerField(
                default=0, help_text="How many of that entry's passages were read aloud."
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="redo",
            field=models.JSONField(
                default=list, help_text="The redo stack: earlier heads, with the latest last."
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="revision",
            field=models.PositiveIntegerField(default=0, help_text="Counts the changes of `head`."),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="score",
            field=models.IntegerField(
                help_text="The final score, once a scored game is over.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="size",
            field=models.PositiveIntegerField(
                default=0, help_text="The size of the exported journal, in bytes."
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="unfinished_since",
            field=models.DateTimeField(
                help_text="When an import or a copy began, until it is complete.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="updates",
            field=models.PositiveIntegerField(
                default=0, help_text="Counts the changes that open pages must show."
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="chores",
            field=models.JSONField(
                default=dict, help_text="The pack's chore id for each item of `todo` that has one."
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="live",
            field=models.BooleanField(
                default=True, help_text="Whether the entry is the head or one of its ancestors."
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="move",
            field=models.TextField(
                blank=True, help_text="The move's name, a set-up's start point, or a mark's key."
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="news",
            field=models.PositiveIntegerField(
                default=0,
                help_text="The latest entry, up to this one, to show as what just happened.",
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="repaired",
            field=models.BooleanField(
                default=False, help_text="Whether a repair inserted the entry."
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="uid",
            field=models.CharField(
                help_text="An id that stays the same when a repair replays the entry.", max_length=8
            ),
        ),
        migrations.AlterField(
            model_name="entry",
            name="untaken",
            field=models.PositiveIntegerField(
                default=0, help_text="How many story branches the move did not take."
            ),
        ),
        migrations.AlterField(
            model_name="guest",
            name="removed",
            field=models.BooleanField(
                default=False,
                help_text="A removed guest's row stays, so that they can be told why.",
            ),
        ),
        migrations.AlterField(
            model_name="guest",
            name="repeats",
            field=models.PositiveSmallIntegerField(
                default=0, help_text="How often that browser has repeated its request to join."
            ),
        ),
        migrations.AlterField(
            model_name="guest",
            name="ticket",
            field=models.CharField(
                blank=True,
                help_text="Identifies the last browser that joined as this guest.",
                max_length=32,
            ),
        ),
        migrations.AlterField(
            model_name="repair",
            name="entry",
            field=models.PositiveIntegerField(
                help_text="The number of the first entry that the repair set aside."
            ),
        ),
        migrations.AlterField(
            model_name="uploadedpack",
            name="digest",
            field=models.CharField(
                help_text="The archive's SHA-256, which keys the cache of loaded packs.",
                max_length=64,
            ),
        ),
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
        migrations.AddField(
            model_name="ownpassage",
            name="campaign",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="passages",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddField(
            model_name="passwordlink",
            name="user",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="tvcode",
            name="campaign",
            field=models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaigns.campaign",
            ),
        ),
        migrations.AddIndex(
            model_name="ownpassage",
            index=models.Index(
                condition=models.Q(("falls_due", True)), fields=["campaign"], name="falling_due"
            ),
        ),
        migrations.AddConstraint(
            model_name="ownpassage",
            constraint=models.UniqueConstraint(
                fields=("campaign", "kind", "key"), name="passage_number"
            ),
        ),
    ]
