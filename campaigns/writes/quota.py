"""What one account may make the server store. Every new campaign is stored through here.

These limits refuse no move, so that none stops a game in mid-evening.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib.auth.models import User
from django.contrib.humanize.templatetags.humanize import intcomma
from django.db import transaction
from django.db.models import Count, Sum
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns import limits
from campaigns.models import Campaign, OwnPassage, Photo
from scripts_engine import Refused


def _check_room(owner_id: int, entries: int) -> None:
    """Raises `Refused` if a campaign of this size would not fit."""
    held = Campaign.with_unfinished.filter(owner=owner_id).aggregate(
        campaigns=Count("pk"), entries=Sum("entry_count", default=0), bytes=Sum("size", default=0)
    )
    passages = OwnPassage.objects.filter(campaign__owner=owner_id)
    held["bytes"] += passages.aggregate(bytes=Sum("size", default=0))["bytes"]
    if held["campaigns"] >= limits.CAMPAIGNS_AN_ACCOUNT:
        limit = limits.CAMPAIGNS_AN_ACCOUNT
        problem = ngettext(
            "An account can have %(limit)s campaign, counting those in its bin.",
            "An account can have %(limit)s campaigns, counting those in its bin.",
            limit,
        )
    elif held["entries"] + entries > limits.ENTRIES_AN_ACCOUNT:
        limit = limits.ENTRIES_AN_ACCOUNT
        problem = ngettext(
            "An account can have %(limit)s step of history, counting its bin.",
            "An account can have %(limit)s steps of history, counting its bin.",
            limit,
        )
    elif held["bytes"] >= limits.BYTES_AN_ACCOUNT:
        limit = limits.BYTES_AN_ACCOUNT // 10**6
        problem = _("An account can have %(limit)s MB of history and books, counting its bin.")
    else:
        return
    remedy = _("Export and delete some campaigns, and then empty the bin.")
    raise Refused(" ".join([problem % {"limit": intcomma(limit)}, remedy]))


def check_room_for_photos(owner_id: int, more: int) -> None:
    if not more:
        return
    if Photo.objects.filter(campaign__owner=owner_id).count() + more > limits.PHOTOS_AN_ACCOUNT:
        problem = ngettext(
            "An account can have %(limit)s photo, counting its bin. Remove it first.",
            "An account can have %(limit)s photos, counting its bin. Remove some first.",
            limits.PHOTOS_AN_ACCOUNT,
        )
        raise Refused(problem % {"limit": intcomma(limits.PHOTOS_AN_ACCOUNT)})


@contextmanager
def locked(owner_id: int) -> Iterator[None]:
    """Opens a transaction and locks the account, so that two requests cannot pass one check."""
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=owner_id)
        yield


def store_new(campaign: Campaign) -> None:
    """Saves a new campaign's row, whose `entry_count` then holds room for its entries."""
    with locked(campaign.owner_id):
        _check_room(campaign.owner_id, max(campaign.entry_count, 1))
        campaign.save()
