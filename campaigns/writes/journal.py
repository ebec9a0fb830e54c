"""The journal is a tree of entries, and a head that points to one. This locks and extends it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from campaigns import limits, records
from campaigns.models import Campaign, Entry
from campaigns.position import LAST_TAPS, Position, Save, Unplayable
from campaigns.writes.drafts import draft
from scripts_engine import Outcome, PackError, Refused

FULL = "This campaign's journal is full. Import the code on its save sheet, and play on from there."

_MOVING_FIELDS = (
    *("head", "entry_count", "size", "revision", "updates", "played_at"),
    *("title", "score", "redo", "last_travel", "to_enter"),
)


class Stale(Exception):
    """The page that asked for a change had not seen the latest one."""


@contextmanager
def locked(campaign: Campaign, revision: int | None = None) -> Iterator[Campaign]:
    """One transaction with the campaign's row locked. Gives the row as it now stands."""
    with transaction.atomic():
        present = Campaign.objects.select_for_update().get(pk=campaign.pk)
        if revision is not None and present.revision != revision:
            raise Stale
        yield present


def notify_devices(campaign: Campaign, **fields: Any) -> None:
    """Stores a change that leaves the game as it is, and has the other devices look again."""
    Campaign.objects.filter(pk=campaign.pk).update(updates=F("updates") + 1, **fields)


def append(position: Position, outcome: Outcome, **fields: Any) -> Position:
    """Adds an entry after the head, and makes it the head. The caller holds the lock."""
    campaign, save = position.campaign, position.save.copy()
    # Enough to date the new entry and to list the taps before it. The other columns are heavy.
    earlier = campaign.latest(LAST_TAPS - 1, only=("number", "made_at", "evening", "told"))
    parent = earlier[-1] if earlier else None
    number = campaign.entry_count + 1
    entry = draft(
        position.pack, save, parent, outcome, number=number, made_at=timezone.now(), **fields
    )
    count_in(campaign, entry)
    entry.campaign = campaign
    entry.save()
    save.write(campaign, entry.changes)
    campaign.redo = []
    campaign.last_travel = {}
    if entry.kind != Entry.Kind.CORRECTION:  # putting things right is no evening's play
        campaign.played_at = entry.made_at
    after = arrive(campaign, save, number)
    after.last_taps = [*earlier, entry]  # spares the page a query
    return after


def count_in(campaign: Campaign, entry: Entry) -> None:
    """Adds an entry to a campaign's totals in memory, and refuses one that would not import."""
    weight = records.weight(entry)
    if weight > limits.ENTRY_BYTES:
        raise Refused("That move says more than a journal's entry can hold.")
    campaign.entry_count += 1
    grow(campaign, weight)


def grow(campaign: Campaign, weight: int) -> None:
    campaign.size += weight
    if campaign.entry_count > limits.ENTRIES_A_CAMPAIGN or campaign.size > limits.JOURNAL_BYTES:
        raise Refused(FULL)


def arrive(campaign: Campaign, save: Save, head: int) -> Position:
    """Stores a new head, whose facts have been written. The caller holds the lock."""
    position = Position(campaign, save)
    campaign.head = head
    campaign.score = final_score(position)
    campaign.revision += 1
    campaign.updates += 1
    campaign.save(update_fields=_MOVING_FIELDS)
    return position


def final_score(position: Position) -> int | None:
    try:
        return position.scene.score if position.scene.stop.ending else None
    except (PackError, Unplayable):
        return None  # Undo has to work even while the pack does not.
