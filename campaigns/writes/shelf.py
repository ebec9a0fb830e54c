"""A GM's campaigns as a whole: titles, copies, the bin and the example."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction

from campaigns import library, limits
from campaigns.hosting import database
from campaigns.models import Campaign
from campaigns.writes import allowance, journal, play
from scripts_engine import Move

HALF_PLAYED = [Move("buy"), Move("wade", {"roll": ["2"]})]


def copy(campaign: Campaign) -> Campaign:
    """A "what if": the same journal and notes, with no guests and new invites."""
    with journal.locked(campaign) as original:
        kept = ("owner_id", "pack", "head", "entry_count", "score", "pinned", "to_enter")
        twin = Campaign(
            title=f"What if: {original.title}"[: limits.TITLE],
            **{name: getattr(original, name) for name in kept},
        )
        allowance.store_new(twin)
        tables: tuple[Any, ...] = (
            original.entries,
            original.facts,
            original.notes,
            original.blanks,
        )
        for table in tables:
            rows = list(table.order_by("pk"))
            for row in rows:
                row.pk, row.campaign = None, twin
            table.model.objects.bulk_create(rows, batch_size=500)
        twin.notes.update(guest=None)
        return twin


@transaction.atomic
def open_example(owner: User) -> Campaign:
    game = library.find(library.EXAMPLE)
    assert game
    campaign = play.begin(owner, game, "", {})
    for move in HALF_PLAYED:
        campaign = play.make_move(campaign, campaign.revision, move, owner.get_username()).campaign
    return campaign


def rename(campaign: Campaign, title: str) -> None:
    with journal.locked(campaign):
        journal.notify_devices(campaign, title=title)


def put_in_bin(campaign: Campaign) -> None:
    journal.notify_devices(campaign, binned=True)


def restore(owner: User, campaign_ids: list[int]) -> None:
    owner.campaign_set.filter(binned=True, pk__in=campaign_ids).update(binned=False)


def empty_bin(owner: User, campaign_ids: list[int]) -> None:
    """One campaign a transaction, so that other tables' taps get in between."""
    binned = owner.campaign_set.filter(binned=True)
    for campaign_id in binned.filter(pk__in=campaign_ids).values_list("pk", flat=True):
        with transaction.atomic():
            # Under its lock, a move that is under way ends first, and one put back is spared.
            if campaign := binned.select_for_update().filter(pk=campaign_id).first():
                campaign.delete()
    database.give_space_back()
