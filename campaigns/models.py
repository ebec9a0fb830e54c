"""What is stored. `Fact` rows are the save, and `Entry` rows are how it came to be."""

import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from campaigns import limits

BREAK = timedelta(hours=5)  # a gap this long starts a new evening


def invite_key() -> str:
    return secrets.token_urlsafe(18)


class Role(models.IntegerChoices):
    """Each may do all that the one before it may."""

    VIEWER = 1, "viewer"
    PLAYER = 2, "player"
    GM = 3, "GM"


class Campaign(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    title = models.CharField(max_length=limits.TITLE)
    pack = models.CharField(max_length=255)
    head = models.PositiveIntegerField(default=0, help_text="The number of the present entry.")
    entry_count = models.PositiveIntegerField(default=0)
    revision = models.PositiveIntegerField(default=0, help_text="Raised whenever the head moves.")
    updates = models.PositiveIntegerField(default=0, help_text="Raised by anything worth showing.")
    redo = models.JSONField(default=list, help_text="Heads left since the last move, latest last.")
    last_travel = models.JSONField(
        default=dict, help_text="What the last undo, redo or repair did."
    )
    to_enter = models.JSONField(default=list, help_text="Moves that a repair could not replay.")
    score = models.IntegerField(null=True, help_text="Set once a scored game is over.")
    pinned = models.TextField(blank=True)
    played_at = models.DateTimeField(default=timezone.now)
    binned = models.BooleanField(default=False)
    player_key = models.CharField(max_length=32, unique=True, default=invite_key)
    viewer_key = models.CharField(max_length=32, unique=True, default=invite_key)

    class Meta:
        constraints = [
            models.CheckConstraint(name="head_is_an_entry", condition=Q(head__lte=F("entry_count")))
        ]
        indexes = [
            models.Index(name="shelf", fields=["owner", "-played_at"]),
            models.Index(name="scores", fields=["owner", "pack"], condition=Q(score__isnull=False)),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def after_a_break(self) -> bool:
        return timezone.now() - self.played_at >= BREAK

    @property
    def line(self) -> "models.QuerySet[Entry]":
        """The entries from the set-up to the head."""
        return self.entries.filter(live=True).order_by("number")

    def latest(self, count: int, only: Sequence[str] = ()) -> "list[Entry]":
        """The end of the line. It ends at this row's head, even if another device has moved on."""
        entries = self.entries.filter(Q(live=True) | Q(number=self.head), number__lte=self.head)
        if only:
            entries = entries.only("campaign", *only)
        return list(entries.order_by("-number")[:count])[::-1]


class Entry(models.Model):
    """One node of the journal's tree. Only `live` ever changes."""

    class Kind(models.TextChoices):
        SETUP = "setup"
        SAVE_CODE = "save-code"
        MOVE = "move"
        CORRECTION = "correction"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    parent = models.PositiveIntegerField(null=True)
    live = models.BooleanField(default=True, help_text="Is it on the way to the head?")
    evening = models.PositiveIntegerField()
    made_at = models.DateTimeField()
    author = models.CharField(max_length=150)
    kind = models.CharField(max_length=10, choices=Kind)
    move = models.TextField(blank=True, help_text="For a set-up, the way in.")
    answers = models.JSONField(default=dict)
    reason = models.CharField(max_length=limits.REASON, blank=True)
    repaired = models.BooleanField(default=False, help_text="Was it put in by a repair?")
    # Where it was made.
    part = models.TextField(blank=True)
    stop = models.TextField(blank=True)
    seat = models.TextField(blank=True)
    # What came of it.
    told = models.TextField()
    read = models.TextField(blank=True, help_text="The passages' ids, with spaces between.")
    readings = models.JSONField(default=list)
    todo = models.JSONField(default=list)
    rulings = models.JSONField(default=list)
    turnings = models.PositiveIntegerField(default=0)
    changes = models.JSONField(default=dict)
    ending = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="entry_number", fields=["campaign", "number"]),
            models.CheckConstraint(name="parent_comes_first", condition=Q(parent__lt=F("number"))),
            models.CheckConstraint(
                name="only_a_start_is_a_root",
                condition=Q(parent__isnull=True, kind__in=["setup", "save-code"])
                | Q(parent__isnull=False, kind__in=["move", "correction"]),
            ),
        ]
        indexes = [
            models.Index(name="line", fields=["campaign", "number"], condition=Q(live=True)),
            models.Index(name="endings", fields=["campaign"], condition=Q(ending__gt="")),
            models.Index(
                name="passages", fields=["campaign", "number"], condition=Q(live=True, read__gt="")
            ),
        ]

    def __str__(self) -> str:
        return f"{self.number}: {self.move or self.kind}"


class Fact(models.Model):
    """One key of the engine's state: a track, sticker, value, kind of piece, or the cursor."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="facts", db_index=False)
    key = models.TextField()
    value = models.JSONField(null=True)
    origin = models.JSONField(null=True, help_text="The entry that last changed it.")

    class Meta:
        constraints = [models.UniqueConstraint(name="fact_key", fields=["campaign", "key"])]

    def __str__(self) -> str:
        return f"{self.key} = {self.value}"


class Guest(models.Model):
    """Someone who joined by an invite. Their session is their only credential."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="guests")
    name = models.CharField(max_length=limits.NAME)
    role = models.PositiveSmallIntegerField(choices=Role)
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [models.CheckConstraint(name="guest_is_no_gm", condition=Q(role__lt=Role.GM))]

    def __str__(self) -> str:
        return self.name


class Note(models.Model):
    """Belongs to a moment and not to an entry, so that it outlives an undo or a repair."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    moment = models.DateTimeField()
    whole_evening = models.BooleanField(default=False)
    author = models.CharField(max_length=150)
    guest = models.ForeignKey(Guest, models.SET_NULL, null=True)
    text = models.TextField()

    class Meta:
        ordering = ["moment", "pk"]

    def __str__(self) -> str:
        return self.text


class Blank(models.Model):
    """What was typed into one of the save sheet's spaces."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="blanks", db_index=False)
    key = models.TextField()
    text = models.CharField(max_length=limits.BLANK)
    part = models.TextField(help_text="Where the game stood when it was typed.")

    class Meta:
        constraints = [models.UniqueConstraint(name="blank_key", fields=["campaign", "key"])]

    def __str__(self) -> str:
        return self.text
