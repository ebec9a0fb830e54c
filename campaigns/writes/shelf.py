"""A GM's campaigns as a whole: copies, records across them, and the example."""

from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max

from campaigns import library, limits
from campaigns.models import Campaign, Entry
from campaigns.writes import journal, play
from scripts_engine import Move

HALF_PLAYED = [Move("buy"), Move("wade", {"roll": ["2"]})]


def copy(campaign: Campaign) -> Campaign:
    """A "what if": the same journal and notes, with no guests and new invites."""
    with journal.locked(campaign) as original:
        kept = ("owner_id", "pack", "head", "entry_count", "score", "pinned", "to_enter")
        twin = Campaign.objects.create(
            title=f"What if: {original.title}"[: limits.TITLE],
            **{name: getattr(original, name) for name in kept},
        )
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


def best_scores(owner_id: int, but_for: int = 0) -> dict[str, int]:
    scored = Campaign.objects.filter(owner=owner_id, score__isnull=False, binned=False)
    return dict(scored.exclude(pk=but_for).values_list("pack").annotate(Max("score")))


def endings_found(campaign: Campaign) -> set[str]:
    """The endings that this campaign's GM has reached, in any campaign of the same game."""
    ended = Entry.objects.filter(
        campaign__owner=campaign.owner_id, campaign__pack=campaign.pack, ending__gt=""
    )
    return set(ended.values_list("ending", flat=True))
