"""What is stored. `Fact` rows are the save, and `Entry` rows are how it came to be.

No table names a game. Whatever a pack declares is a `Fact` of its campaign, under a key:

    A sticker's active copies       sticker.D02 = 1                     facts.stickers()
    Its cancelled copies            cancelled.D02 = 0
    A track, such as Echoes         track.echoes = 3                    facts.tracks()
    One that each seat has          track.reborn.military-power = 2
    The walls in the Vault's log    piece.vault.wall = ["F-7", "K-7"]   facts.board("vault")
    Where the group is in the book  stop = "quest-103"

A fact's past is `campaign.live_branch.changing(key)`.
`stored.py` has the shapes of the JSON columns.
"""

import string
import uuid
from datetime import timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import get_random_string

from campaigns import limits
from campaigns.stored import (
    RecentChange,
    StoredChange,
    StoredPhysicalTable,
    StoredReading,
    UndoNotice,
    WayBack,
)
from scripts_engine import Answers

BREAK = timedelta(hours=5)  # a gap this long starts a new evening
UID_LENGTH = 8


def new_uid() -> str:
    """Returns a random id. It starts with a letter, so it is valid wherever a pack's ids are."""
    first = get_random_string(1, string.ascii_lowercase)
    return first + get_random_string(UID_LENGTH - 1, string.ascii_lowercase + string.digits)


def invite_key() -> str:
    """Returns a random key of letters and digits, since chats drop a link's last `-` or `_`."""
    return get_random_string(24)


class Role(models.IntegerChoices):
    """What a person may do in a campaign. Each role includes the ones before it."""

    VIEWER = 1, "viewer"
    PLAYER = 2, "player"
    GM = 3, "GM"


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


class OwnBook(models.Model):
    """What a group's own book holds beside its passages. Like them, it is no part of the save."""

    campaign = models.OneToOneField(
        Campaign, models.CASCADE, primary_key=True, related_name="own_book"
    )
    scenario_word = models.TextField(blank=True)
    section_word = models.TextField(blank=True)
    after_scenario = models.JSONField(default=list, help_text="Lines, as a game file has them.")
    revision = models.PositiveIntegerField(default=0, help_text="The book's, as those were saved.")
    author = models.CharField(max_length=150, blank=True)

    def __str__(self) -> str:
        return f"The book of campaign {self.campaign_id}"


class OwnPassage(models.Model):
    """One scenario or section of a group's own book."""

    class Kind(models.TextChoices):
        SCENARIO = "scenario"
        SECTION = "section"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="passages", db_index=False)
    kind = models.CharField(max_length=8, choices=Kind)
    key = models.TextField(help_text="Its number, in small letters.")
    revision = models.PositiveIntegerField(
        default=0, help_text="The book's, as this was saved, or 0 if it was only named."
    )
    author = models.CharField(max_length=150, blank=True)
    falls_due = models.BooleanField(default=False, help_text="Has it a condition for being due?")
    size = models.PositiveIntegerField(help_text="Its bytes in a game file.")
    outline = models.JSONField(help_text="The same as `content`, without its lines or its note.")
    content = models.JSONField(help_text="All of it, as a game file has it.")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="passage_number", fields=["campaign", "kind", "key"])
        ]
        indexes = [
            models.Index(name="falling_due", fields=["campaign"], condition=Q(falls_due=True))
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.key}"


class SeatedGuests(models.Manager["Guest"]):
    def get_queryset(self) -> "models.QuerySet[Guest]":
        return super().get_queryset().filter(removed=False)


class Guest(models.Model):
    """Someone who joined by an invite. Their credential is their session, or their account."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="guests")
    name = models.CharField(max_length=limits.NAME)
    role = models.PositiveSmallIntegerField(choices=Role)
    joined_at = models.DateTimeField(default=timezone.now)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    ticket = models.CharField(
        max_length=32,
        blank=True,
        help_text="Identifies the last browser that joined as this guest.",
    )
    repeats = models.PositiveSmallIntegerField(
        default=0, help_text="How often that browser has repeated its request to join."
    )
    returns = models.PositiveIntegerField(
        default=0, help_text="Counts returns by link. Each return ends the earlier sessions."
    )
    removed = models.BooleanField(
        default=False, help_text="A removed guest's row stays, so that they can be told why."
    )

    objects = SeatedGuests()
    with_removed = models.Manager["Guest"]()

    class Meta:
        ordering = ["pk"]
        constraints = [models.CheckConstraint(name="guest_is_no_gm", condition=Q(role__lt=Role.GM))]

    def __str__(self) -> str:
        return self.name


class TvCode(models.Model):
    """The code with which a TV may join a campaign as a viewer, once."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    digits = models.CharField(max_length=6, unique=True)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"The TV code of campaign {self.campaign_id}"


class TvGuess(models.Model):
    """A recent try at a TV code that did not work. Every process counts the same rows."""

    address = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.address


class PasswordLink(models.Model):
    """Goes into the token of an account's password link, so that a new key ends the old links."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    key = models.CharField(max_length=32)

    def __str__(self) -> str:
        return str(self.user)


class Note(models.Model):
    """A player's note. It names its move by `uid`, so that it follows the move through repairs."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    entry_uid = models.CharField(max_length=UID_LENGTH)
    moment = models.DateTimeField(help_text="When that move was made.")
    whole_evening = models.BooleanField(default=False)
    author = models.CharField(max_length=150)
    guest = models.ForeignKey(Guest, models.SET_NULL, null=True)
    text = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class Photo(models.Model):
    """A picture of the real table. Like a note, it belongs to a move by that move's `uid`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="photos")
    entry_uid = models.CharField(max_length=UID_LENGTH)
    battle = models.TextField(blank=True)
    taken_at = models.DateTimeField(default=timezone.now)
    author = models.CharField(max_length=150)
    jpeg = models.BinaryField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.author}, {self.taken_at:%Y-%m-%d %H:%M}"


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


class UploadedPack(models.Model):
    """A pack that one GM has imported. It is kept as the zip that they can download."""

    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="packs", db_index=False
    )
    name = models.CharField(max_length=255, help_text="The id that a campaign's `pack` gives.")
    digest = models.CharField(
        max_length=64, help_text="The archive's SHA-256, which keys the cache of loaded packs."
    )
    archive = models.BinaryField()
    summary = models.JSONField(
        default=dict, help_text="What lists of games show, so that they need not load the pack."
    )

    class Meta:
        constraints = [models.UniqueConstraint(name="pack_name", fields=["owner", "name"])]

    def __str__(self) -> str:
        return self.name
