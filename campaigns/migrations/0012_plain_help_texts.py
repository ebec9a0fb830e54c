import uuid

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0011_tv_codes"),
    ]

    operations = [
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
            name="by_hand",
            field=models.JSONField(
                default=dict, help_text="What the physical table shows, and the to-do list."
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="heard_entry",
            field=models.PositiveIntegerField(
                default=0, help_text="The number of the last entry that was read aloud."
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="heard_passages",
            field=models.PositiveIntegerField(
                default=0, help_text="How many of that entry's passages were read aloud."
            ),
        ),
        migrations.AlterField(
            model_name="campaign",
            name="history",
            field=models.UUIDField(
                default=uuid.uuid4, help_text="A random id that a restore from backup replaces."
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
            name="pack_ups",
            field=models.PositiveIntegerField(
                default=0, help_text="Counts the times that the game was packed up."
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
            name="returns",
            field=models.PositiveIntegerField(
                default=0,
                help_text="Counts returns by link. Each return ends the earlier sessions.",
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
            model_name="repair",
            name="first_uid",
            field=models.CharField(
                default="",
                help_text="The uid of the first new entry, or else of the new head.",
                max_length=8,
            ),
        ),
        migrations.AlterField(
            model_name="repair",
            name="left",
            field=models.JSONField(
                default=list, help_text="The moves that this repair could not replay."
            ),
        ),
        migrations.AlterField(
            model_name="tap",
            name="head",
            field=models.PositiveIntegerField(
                help_text="The head after this tap, if the tap changed it.", null=True
            ),
        ),
        migrations.AlterField(
            model_name="tap",
            name="revision",
            field=models.PositiveIntegerField(
                help_text="The revision that this tap made, if any.", null=True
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
        migrations.AlterField(
            model_name="uploadedpack",
            name="summary",
            field=models.JSONField(
                default=dict,
                help_text="What lists of games show, so that they need not load the pack.",
            ),
        ),
    ]
