"""Photos of the real table."""

from django.conf import settings
from django.utils.module_loading import import_string
from django.utils.translation import ngettext

from campaigns import limits
from campaigns.models import Campaign
from campaigns.saves.physical_table import battle_of
from campaigns.saves.position import Position
from campaigns.writes import quota
from campaigns.writes.game import journal
from scripts_engine import Refused


def as_jpeg(content: bytes) -> bytes:
    """Returns a picture as a fresh JPEG. Raises `Refused`."""
    photo: bytes = import_string(settings.PHOTO_ENCODER)(content)
    return photo


def add(campaign: Campaign, content: bytes, author: str, tap: str = "") -> None:
    """Stores a photo.

    The same picture again in one battle is kept once, so a phone can safely send it again.
    """
    jpeg = as_jpeg(content)
    with journal.locked(campaign, tap=tap) as campaign:
        position = Position.load_locked(campaign)
        battle = battle_of(position.save.stored)
        if campaign.photos.filter(battle=battle, jpeg=jpeg).exists():
            return
        if campaign.photos.count() >= limits.PHOTOS_A_CAMPAIGN:
            message = ngettext(
                "A campaign can hold %(count)d photo. Remove an earlier one first.",
                "A campaign can hold %(count)d photos. Remove an earlier one first.",
                limits.PHOTOS_A_CAMPAIGN,
            )
            raise Refused(message % {"count": limits.PHOTOS_A_CAMPAIGN})
        quota.check_room_for_photos(campaign.owner_id, 1)
        campaign.photos.create(entry_uid=position.head.uid, battle=battle, author=author, jpeg=jpeg)
        journal.notify_devices(campaign)


def remove(campaign: Campaign, photo_id: int) -> None:
    with journal.locked(campaign):
        campaign.photos.filter(pk=photo_id).delete()
        journal.notify_devices(campaign)
