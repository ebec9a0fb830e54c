"""A campaign's own row: its title, its counters and its invites' keys."""

import uuid
from datetime import timedelta
from typing import TYPE_CHECKING

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from campaigns import limits
from campaigns.stored import RecentChange, StoredPhysicalTable, UndoNotice, WayBack

if TYPE_CHECKING:
    from campaigns.models.journal import Entry, EntryQuerySet, Repair


BREAK = timedelta(hours=5)  # a gap this long starts a new evening


def invite_key() -> str:
    """Returns a random key of letters and digits, since chats drop a link's last `-` or `_`."""
    return get_random_string(24)


class WholeCampaigns(models.Manager["Campaign"]):
    """Leaves out the campaigns that an import or a copy is still filling."""

    def get_queryset(self) -> "models.QuerySet[Campaign]":
        return super().get_queryset().filter(unfinished_since__isnull=True)


class Campaign(models.Model):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    title = models.CharField(max_length=limits.TITLE)
    pack = models.CharField(max_length=255)
    language = models.CharField(
        max_length=limits.LANGUAGE,
        default="en",
        help_text="The language of its pack's words and of its journal.",
    )
    history = models.UUIDField(
        default=uuid.uuid4, help_text="A random id that a restore from backup replaces."
    )
    head = models.PositiveIntegerField(default=0, help_text="The number of the present entry.")
    entry_count = models.PositiveIntegerField(default=0)
    size = models.PositiveIntegerField(
        default=0, help_text="The size of the exported journal, in bytes."
    )
    revision = models.PositiveIntegerField(default=0, help_text="Counts the changes of `head`.")
    last_move_revision = models.PositiveIntegerField(
        default=0, help_text="The revision of the last change that was not a mark."
    )
    recent_moves: "models.JSONField[list[RecentChange], list[RecentChange]]" = models.JSONField(
        default=list, help_text="The last few changes that were not marks."
    )
    battles: "models.JSONField[list[tuple[int, str]], list[tuple[int, str]]]" = models.JSONField(
        default=list, help_text="The last few battles, as pairs of the ending revision and the id."
    )
    physical_table: "models.JSONField[StoredPhysicalTable, StoredPhysicalTable]" = models.JSONField(
        default=dict, help_text="What the physical table shows, and the to-do list."
    )
    updates = models.PositiveIntegerField(
        default=0, help_text="Counts the changes that open pages must show."
    )
    redo: "models.JSONField[list[WayBack], list[WayBack]]" = models.JSONField(
        default=list, help_text="The redo stack: earlier heads, with the latest last."
    )
    undo_notice: "models.JSONField[UndoNotice, UndoNotice]" = models.JSONField(
        default=dict, help_text="What the last undo, redo or repair did."
    )
    to_enter: "models.JSONField[list[str], list[str]]" = models.JSONField(
        default=list, help_text="Moves that a repair could not replay."
    )
    score = models.IntegerField(null=True, help_text="The final score, once a scored game is over.")
    reads_aloud = models.BooleanField(default=False)
    read_aloud_entry = models.PositiveIntegerField(
        default=0, help_text="The number of the last entry that was read aloud."
    )
    read_aloud_passages = models.PositiveIntegerField(
        default=0, help_text="How many of that entry's passages were read aloud."
    )
    book_revision = models.PositiveIntegerField(
        default=0, help_text="Raised by each edit of its own book. It is 0 while it has none."
    )
    pinned = models.TextField(blank=True)
    played_at = models.DateTimeField(default=timezone.now, help_text="When the last move was made.")
    pack_ups = models.PositiveIntegerField(
        default=0, help_text="Counts the times that the game was packed up."
    )
    binned = models.BooleanField(default=False)
    player_key = models.CharField(max_length=32, unique=True, default=invite_key)
    viewer_key = models.CharField(max_length=32, unique=True, default=invite_key)
    unfinished_since = models.DateTimeField(
        null=True, help_text="When an import or a copy began, until it is complete."
    )

    objects = WholeCampaigns()
    with_unfinished = models.Manager["Campaign"]()

    class Meta:
        constraints = [
            models.CheckConstraint(name="head_is_an_entry", condition=Q(head__lte=F("entry_count")))
        ]
        indexes = [
            models.Index(name="shelf", fields=["owner", "-played_at"]),
            models.Index(name="scores", fields=["owner", "pack"], condition=Q(score__isnull=False)),
            models.Index(
                name="unfinished",
                fields=["unfinished_since"],
                condition=Q(unfinished_since__isnull=False),
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def after_a_break(self) -> bool:
        return abs(timezone.now() - self.played_at) >= BREAK

    @property
    def live_branch(self) -> "EntryQuerySet":
        """Returns the entries from the set-up to the head."""
        return self.entries.filter(live=True).order_by("number")

    def latest(self, count: int) -> "list[Entry]":
        """Returns the last entries up to this row's head, even if another device has moved on."""
        entries = self.entries.filter(Q(live=True) | Q(number=self.head), number__lte=self.head)
        return list(entries.order_by("-number")[:count])[::-1]

    def repairs_in_force(self) -> "models.QuerySet[Repair]":
        """Returns the repairs, except any whose old branch the group has gone back to."""
        undone = self.live_branch.filter(number=models.OuterRef("entry"))
        return self.repairs.exclude(models.Exists(undone))

    def last_repair(self) -> "Repair | None":
        return self.repairs_in_force().last()
