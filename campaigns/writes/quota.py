"""What one account may make the server store. Every new campaign is stored through here.

These limits refuse no move, so that none stops a game in mid-evening.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Count, Sum

from campaigns import limits
from campaigns.models import Campaign, Photo
from scripts_engine import Refused

MAKE_ROOM = "Export and delete some, and then empty the bin."


def _check_room(owner_id: int, entries: int) -> None:
    """Raises `Refused` if a campaign of this size would not fit."""
    held = Campaign.with_unfinished.filter(owner=owner_id).aggregate(
        campaigns=Count("pk"), entries=Sum("entry_count", default=0), bytes=Sum("size", default=0)
    )
    if held["campaigns"] >= limits.CAMPAIGNS_AN_ACCOUNT:
        most = f"{limits.CAMPAIGNS_AN_ACCOUNT:,} campaigns"
    elif held["entries"] + entries > limits.ENTRIES_AN_ACCOUNT:
        most = f"{limits.ENTRIES_AN_ACCOUNT:,} journal entries"
    elif held["bytes"] >= limits.BYTES_AN_ACCOUNT:
        most = f"{limits.BYTES_AN_ACCOUNT // 10**6:,} MB of journals"
    else:
        return
    raise Refused(f"An account holds {most}, counting those in its bin. {MAKE_ROOM}")


def check_room_for_photos(owner_id: int, more: int) -> None:
    if not more:
        return
    if Photo.objects.filter(campaign__owner=owner_id).count() + more > limits.PHOTOS_AN_ACCOUNT:
        most = f"{limits.PHOTOS_AN_ACCOUNT:,} photos"
        raise Refused(f"An account holds {most}, counting those in its bin. Remove some first.")


@contextmanager
def locked(owner_id: int) -> Iterator[None]:
    """One transaction with the account's row locked, or two requests could take its last place."""
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=owner_id)
        yield


def store_new(campaign: Campaign) -> None:
    """Saves a new campaign's row, whose `entry_count` then holds room for its entries."""
    with locked(campaign.owner_id):
        _check_room(campaign.owner_id, max(campaign.entry_count, 1))
        campaign.save()
