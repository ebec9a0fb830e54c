"""Invites, and the guests who join by them."""

from django.db.models import Q

from campaigns import limits
from campaigns.models import Campaign, Guest, Role, invite_key
from campaigns.writes import journal
from scripts_engine import Refused

KEY_FIELDS = {Role.PLAYER: "player_key", Role.VIEWER: "viewer_key"}


def invited_to(key: str) -> tuple[Campaign, Role] | None:
    if not key.isprintable():
        return None
    campaign = Campaign.objects.filter(Q(player_key=key) | Q(viewer_key=key), binned=False).first()
    if not campaign:
        return None
    return campaign, Role.PLAYER if key == campaign.player_key else Role.VIEWER


def admit(campaign: Campaign, role: Role, name: str) -> Guest:
    with journal.locked(campaign):
        if campaign.guests.count() >= limits.GUESTS_A_CAMPAIGN:
            raise Refused(
                f"This table has its {limits.GUESTS_A_CAMPAIGN} guests. Ask the GM to remove one."
            )
        journal.notify_devices(campaign)
        return campaign.guests.create(name=name, role=role)


def promote(guest: Guest, role: Role) -> None:
    if Guest.objects.filter(pk=guest.pk, role__lt=role).update(role=role):
        journal.notify_devices(guest.campaign)


def remove(guest: Guest) -> None:
    guest.delete()
    journal.notify_devices(guest.campaign)


def replace_link(campaign: Campaign, role: Role) -> None:
    journal.notify_devices(campaign, **{KEY_FIELDS[role]: invite_key()})
