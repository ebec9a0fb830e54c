"""A GM's campaigns as a whole: titles, copies, the bin and the example."""

from collections.abc import Iterator

from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext as _

from campaigns import languages, limits
from campaigns.catalogue import library
from campaigns.hosting import sqlite
from campaigns.models import Campaign, Entry, OwnBook
from campaigns.saves import routes
from campaigns.saves.position import Position, Save
from campaigns.writes import batches, quota
from campaigns.writes.game import journal, play
from scripts_engine import Move

COPIED = (
    "owner_id",
    "pack",
    "language",
    "head",
    "entry_count",
    "size",
    "score",
    "pinned",
    "to_enter",
    "played_at",
    "physical_table",
    "book_revision",
)
HALF_PLAYED = [Move("buy"), Move("wade", {"roll": ["2"]})]


def copy(campaign: Campaign) -> Campaign:
    """Copies a campaign with its journal, book, notes and photos, but no guests or invites."""
    quota.check_room_for_photos(campaign.owner_id, campaign.photos.count())
    save, branch = _standing(campaign)
    title = _("What if: %(title)s") % {"title": campaign.title}
    twin = Campaign(
        title=title[: limits.TITLE],
        **{name: getattr(campaign, name) for name in COPIED},
    )
    with batches.new_campaign(twin):
        batches.fill(twin, _entries(campaign, branch))
        save.write(twin, save.stored)
        batches.fill(twin, campaign.notes.all())
        twin.notes.update(guest=None)
        batches.fill(twin, OwnBook.objects.filter(campaign=campaign))
        batches.fill(twin, campaign.passages.order_by("pk"))
        for photo in campaign.photos.all():  # each is as heavy as a batch of other rows
            batches.fill(twin, [photo])
    return twin


def _standing(campaign: Campaign) -> tuple[Save, set[int]]:
    """Returns the facts and live entry numbers at one revision. The rest of a journal is fixed."""
    while True:
        save = Position.load(campaign).save
        branch = set(campaign.live_branch.values_list("number", flat=True))
        if not routes.has_moved(campaign):
            return save, branch


def _entries(campaign: Campaign, branch: set[int]) -> Iterator[Entry]:
    for some in routes.in_batches(list(range(1, campaign.entry_count + 1))):
        for entry in campaign.entries.filter(number__range=(some[0], some[-1])).order_by("number"):
            entry.live = entry.number in branch
            yield entry


@transaction.atomic
def open_example(owner: User) -> Campaign:
    game = library.find(library.EXAMPLE)
    assert game
    campaign = play.begin(owner, game.in_language(languages.active()), "", {})
    for move in HALF_PLAYED:
        campaign = play.make_move(campaign, campaign.revision, move, owner.get_username()).campaign
    return campaign


def rename(campaign: Campaign, title: str) -> None:
    with journal.locked(campaign):
        journal.notify_devices(campaign, title=title)


def put_in_bin(campaign: Campaign) -> None:
    journal.notify_devices(campaign, binned=True)


def restore(owner: User, campaign_ids: list[int]) -> None:
    """Takes campaigns out of the bin."""
    owner.campaign_set.filter(binned=True, pk__in=campaign_ids).update(binned=False)


def empty_bin(owner: User, campaign_ids: list[int]) -> None:
    """Deletes binned campaigns, each in its own transaction so that other groups do not wait."""
    binned = owner.campaign_set.filter(binned=True)
    for campaign_id in binned.filter(pk__in=campaign_ids).values_list("pk", flat=True):
        with transaction.atomic():
            # Under its lock, a move that is under way ends first, and one put back is spared.
            if campaign := binned.select_for_update().filter(pk=campaign_id).first():
                campaign.delete()
    sqlite.give_space_back()
