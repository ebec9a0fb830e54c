"""Stores many rows without keeping other tables waiting: SQLite has one lock for them all.

Long work fills an unfinished campaign, which no page can see, a short transaction at a time.
One last write then shows it, or hands its entries to the campaign that they were made for.
What a stopped process leaves unfinished is cleared by `hosting.expiry`.
"""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import TypeVar

from django.db import DatabaseError, connection
from django.utils import timezone
from django.utils.translation import gettext as _

from campaigns.models import Campaign, Entry, Fact, Note, OwnBook, OwnPassage, Photo
from campaigns.writes import quota
from scripts_engine import Refused

BATCH_SIZE = 250
LONGEST_REST = 0.1  # seconds: the longest that SQLite lets a waiting writer sleep

Row = TypeVar("Row", Entry, Fact, Note, OwnBook, OwnPassage, Photo)


@contextmanager
def new_campaign(campaign: Campaign) -> Iterator[None]:
    """Stores a campaign out of sight for the block to fill, and then puts it on the shelf.

    Its `entry_count` holds room in its owner's quota. If the block fails, nothing is left.
    """
    campaign.unfinished_since = timezone.now()
    quota.store_new(campaign)
    try:
        yield
        campaign.unfinished_since = None
        campaign.save(force_update=True)
    except BaseException:
        _discard(campaign)
        raise


@contextmanager
def staged(campaign: Campaign, entries: list[Entry]) -> Iterator[Callable[[], None]]:
    """Stores entries out of sight. Gives a function that adds them all to the campaign at once."""
    holder = Campaign.objects.create(owner_id=campaign.owner_id, unfinished_since=timezone.now())

    def hand_over() -> None:
        if holder.entries.update(campaign=campaign) != len(entries):
            raise Refused(_("That took too long, so nothing was saved. Try again."))

    try:
        fill(holder, entries)
        yield hand_over
    finally:
        _discard(holder)


def fill(campaign: Campaign, rows: Iterable[Row]) -> None:
    """Stores rows of one model as new rows of this campaign. They are drawn outside the lock."""
    rows = iter(rows)
    while batch := list(islice(rows, BATCH_SIZE)):
        for row in batch:
            row.pk = None
            row.campaign = campaign
        with _giving_way(len(batch)):
            type(batch[0])._default_manager.bulk_create(batch)


def _discard(campaign: Campaign) -> None:
    """Deletes an unfinished campaign. Its journal goes first, a batch at a time."""
    with suppress(DatabaseError):  # then it expires
        while some := list(campaign.entries.values_list("pk", flat=True)[:BATCH_SIZE]):
            with _giving_way(len(some)):
                Entry.objects.filter(pk__in=some).delete()
        Campaign.with_unfinished.filter(pk=campaign.pk).delete()


@contextmanager
def _giving_way(rows: int) -> Iterator[None]:
    """Rests after a full batch. SQLite keeps no queue, so the next would take the lock again."""
    began = time.monotonic()
    yield
    if rows == BATCH_SIZE and connection.vendor == "sqlite":
        time.sleep(min(time.monotonic() - began, LONGEST_REST))
