"""A campaign's save and its journal, with the repairs and the taps that changed them."""

import string
from typing import Self

from django.db import models
from django.db.models import F, Q
from django.utils.crypto import get_random_string

from campaigns import limits
from campaigns.models.campaign import Campaign
from campaigns.stored import StoredChange, StoredReading, WayBack
from scripts_engine import Answers

UID_LENGTH = 8


def new_uid() -> str:
    """Returns a random id. It starts with a letter, so it is valid wherever a pack's ids are."""
    first = get_random_string(1, string.ascii_lowercase)
    return first + get_random_string(UID_LENGTH - 1, string.ascii_lowercase + string.digits)


class EntryQuerySet(models.QuerySet["Entry"]):
    def changing(self, *keys: str) -> Self:
        return self.filter(changes__has_any_keys=keys)

    def without_marks(self) -> Self:
        return self.exclude(kind=Entry.Kind.MARK)

    def endings(self) -> Self:
        """Returns the entries at an ending, except any that were undone or repaired away."""
        return self.filter(live=True, ending__gt="")


class Entry(models.Model):
    """One node of the journal's tree. Only `live` ever changes.

    Order comes from `parent` and `number`. `made_at` is whatever the clock said, right or wrong.
    """

    class Kind(models.TextChoices):
        SETUP = "setup"
        SAVE_CODE = "save-code"
        MOVE = "move"
        MARK = "mark"
        CORRECTION = "correction"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    uid = models.CharField(
        max_length=UID_LENGTH,
        help_text="An id that stays the same when a repair replays the entry.",
    )
    parent = models.PositiveIntegerField(null=True)
    live = models.BooleanField(
        default=True, help_text="Whether the entry is the head or one of its ancestors."
    )
    evening = models.PositiveIntegerField()
    made_at = models.DateTimeField()
    author = models.CharField(max_length=150)
    kind = models.CharField(max_length=10, choices=Kind)
    move = models.TextField(
        blank=True, help_text="The move's name, a set-up's start point, or a mark's key."
    )
    answers: "models.JSONField[Answers, Answers]" = models.JSONField(default=dict)
    reason = models.CharField(max_length=limits.REASON, blank=True)
    repaired = models.BooleanField(default=False, help_text="Whether a repair inserted the entry.")
    # Where it was made.
    part = models.TextField(blank=True)
    stop = models.TextField(blank=True)
    seat = models.TextField(blank=True)
    battle = models.TextField(blank=True)
    # What came of it.
    summary = models.TextField()
    read = models.TextField(blank=True, help_text="The passages' ids, with spaces between.")
    readings: "models.JSONField[list[StoredReading], list[StoredReading]]" = models.JSONField(
        default=list
    )
    todo: "models.JSONField[list[str], list[str]]" = models.JSONField(default=list)
    chores: "models.JSONField[dict[str, str], dict[str, str]]" = models.JSONField(
        default=dict, help_text="The pack's chore id for each item of `todo` that has one."
    )
    value_change: "models.JSONField[list[str], list[str]]" = models.JSONField(
        default=list, help_text="For a mark: what it changed, from what and to what, in words."
    )
    news = models.PositiveIntegerField(
        default=0, help_text="The latest entry, up to this one, to show as what just happened."
    )
    rulings: "models.JSONField[list[str], list[str]]" = models.JSONField(default=list)
    untaken = models.PositiveIntegerField(
        default=0, help_text="How many story branches the move did not take."
    )
    changes: "models.JSONField[dict[str, StoredChange], dict[str, StoredChange]]" = (
        models.JSONField(default=dict)
    )
    ending = models.TextField(blank=True)

    objects = EntryQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(name="entry_number", fields=["campaign", "number"]),
            models.CheckConstraint(name="parent_comes_first", condition=Q(parent__lt=F("number"))),
            models.CheckConstraint(
                name="only_a_start_is_a_root",
                condition=Q(parent__isnull=True, kind__in=["setup", "save-code"])
                | Q(parent__isnull=False, kind__in=["move", "mark", "correction"]),
            ),
        ]
        indexes = [
            models.Index(name="line", fields=["campaign", "number"], condition=Q(live=True)),
            models.Index(
                name="moves",
                fields=["campaign", "number"],
                condition=Q(live=True) & ~Q(kind="mark"),
            ),
            models.Index(
                name="corrections",
                fields=["campaign", "number"],
                condition=Q(live=True, kind="correction"),
            ),
            models.Index(name="set_aside", fields=["campaign", "number"], condition=Q(live=False)),
            models.Index(name="replays", fields=["campaign", "uid", "live", "number"]),
            models.Index(name="endings", fields=["campaign", "number"], condition=Q(ending__gt="")),
            models.Index(
                name="passages", fields=["campaign", "number"], condition=Q(live=True, read__gt="")
            ),
        ]

    def __str__(self) -> str:
        return f"{self.number}: {self.move or self.kind}"


class Repair(models.Model):
    """How its campaign stood just before a repair, so that the repair can be taken back."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="repairs")
    entry = models.PositiveIntegerField(
        help_text="The number of the first entry that the repair set aside."
    )
    summary = models.TextField()
    head = models.PositiveIntegerField()
    redo: "models.JSONField[list[WayBack], list[WayBack]]" = models.JSONField()
    to_enter: "models.JSONField[list[str], list[str]]" = models.JSONField()
    left: "models.JSONField[list[str], list[str]]" = models.JSONField(
        default=list, help_text="The moves that this repair could not replay."
    )
    first_uid = models.CharField(
        max_length=UID_LENGTH,
        default="",
        help_text="The uid of the first new entry, or else of the new head.",
    )

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.summary


class FactQuerySet(models.QuerySet["Fact"]):
    def stickers(self) -> Self:
        return self.filter(Q(key__startswith="sticker.") | Q(key__startswith="cancelled."))

    def tracks(self) -> Self:
        return self.filter(key__startswith="track.")

    def board(self, name: str) -> Self:
        """Returns a row for each kind of piece that has been on a board."""
        return self.filter(key__startswith=f"piece.{name}.")


class Fact(models.Model):
    """One key of the engine's state: a track, sticker, value, kind of piece, or the cursor."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="facts", db_index=False)
    key = models.TextField()
    value = models.JSONField(null=True)
    origin = models.JSONField(null=True, help_text="The entry that last changed it.")

    objects = FactQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(name="fact_key", fields=["campaign", "key"])]

    def __str__(self) -> str:
        return f"{self.key} = {self.value}"


class Tap(models.Model):
    """The id of a tap that has counted, so that a phone can safely send it again."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="taps", db_index=False)
    name = models.CharField(max_length=64)
    head = models.PositiveIntegerField(
        null=True, help_text="The head after this tap, if the tap changed it."
    )
    revision = models.PositiveIntegerField(
        null=True, help_text="The revision that this tap made, if any."
    )

    class Meta:
        constraints = [models.UniqueConstraint(name="tap_name", fields=["campaign", "name"])]

    def __str__(self) -> str:
        return self.name
