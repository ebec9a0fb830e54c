"""Invites, and the guests who join by them."""

import unicodedata
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns import limits
from campaigns.hosting import laptop
from campaigns.models import Campaign, Guest, Role, invite_key
from campaigns.writes.game import journal
from scripts_engine import Refused, search_key

KEY_FIELDS = {Role.PLAYER: "player_key", Role.VIEWER: "viewer_key"}
MAX_JOIN_REPEATS = 5  # of one tap on Join. Each may make a session, so they are counted.


@dataclass(frozen=True)
class Arrival:
    """A browser that has tapped Join. Its ticket tells a double tap from a second person."""

    ticket: str
    user: User | None


class ReturnTokens(PasswordResetTokenGenerator):
    """For the link that lets a guest back in. Using one changes the ticket, which ends them all."""

    key_salt = "campaigns.ReturnTokens"

    def _make_hash_value(self, guest: Guest, timestamp: int) -> str:  # type: ignore[override]
        return f"{guest.pk}:{guest.ticket}:{timestamp}"


def return_token(guest: Guest) -> str:
    return ReturnTokens().make_token(guest)  # type: ignore[arg-type]


def may_return(guest: Guest, token: str) -> bool:
    return ReturnTokens().check_token(guest, token)  # type: ignore[arg-type]


def invited_to(keys: list[str]) -> tuple[Campaign, Role] | None:
    """Returns the campaign and the role that one of these invite keys opens, if any."""
    is_open = Q(binned=False, owner__is_active=True)
    invites = Q(player_key__in=keys) | Q(viewer_key__in=keys)
    if not (campaign := Campaign.objects.filter(is_open, invites).first()):
        return None
    return campaign, Role.PLAYER if campaign.player_key in keys else Role.VIEWER


def admit(campaign: Campaign, role: Role, name: str, arrival: Arrival) -> Guest:
    """Adds a guest to a campaign. A repeated tap on Join returns the same guest."""
    with journal.locked(campaign):
        if guest := _tapped_again(campaign.guests.all(), arrival):
            return guest
        _check_room_for(campaign, name)
        journal.notify_devices(campaign)
        return campaign.guests.create(
            name=name, role=role, user=arrival.user, ticket=arrival.ticket
        )


def let_back_in(guest: Guest, token: str, arrival: Arrival) -> Guest:
    """Moves a guest's place to the arriving browser. Every earlier session or account loses it."""
    with journal.locked(guest.campaign):
        row = Guest.objects.filter(pk=guest.pk)
        if again := _tapped_again(row, arrival):
            return again
        present = row.first()
        if not (present and may_return(present, token)):
            raise Refused(_("This link has been used, or is too old. Ask your GM for a new one."))
        if arrival.user:  # an account has one place at a table
            guest.campaign.guests.filter(user=arrival.user).update(user=None)
        row.update(ticket=arrival.ticket, repeats=0, returns=F("returns") + 1, user=arrival.user)
        journal.notify_devices(guest.campaign)
        return row.get()


def _tapped_again(guests: QuerySet[Guest], arrival: Arrival) -> Guest | None:
    """Returns the guest whom this same tap on Join has let in already, if any."""
    same = guests.filter(ticket=arrival.ticket)
    if same.filter(repeats__lt=MAX_JOIN_REPEATS).update(repeats=F("repeats") + 1):
        return same.first()
    return None


def is_free(campaign: Campaign, name: str) -> bool:
    taken = [campaign.owner.get_username(), *(guest.name for guest in campaign.guests.all())]
    return _comparable(name) not in map(_comparable, taken)


def _check_room_for(campaign: Campaign, name: str) -> None:
    seated = [guest.name for guest in campaign.guests.all()]
    owner = campaign.owner.get_username()
    if _comparable(name) in map(_comparable, (laptop.GM_NAME, owner, laptop.shown_name(owner))):
        message = _("“%(name)s” is what this table calls its GM. Choose another name.")
        raise Refused(message % {"name": name})
    for other in seated:
        if _comparable(other) == _comparable(name):
            message = _(
                "“%(name)s” is at this table already. If that is you, ask your GM to let you "
                "back in from the Share page. If not, add an initial to your name."
            )
            raise Refused(message % {"name": other})
    if len(seated) >= limits.GUESTS_A_CAMPAIGN:
        message = ngettext(
            "This campaign is full: it has %(count)d guest. Ask the GM to remove one.",
            "This campaign is full: it has %(count)d guests. Ask the GM to remove one.",
            limits.GUESTS_A_CAMPAIGN,
        )
        raise Refused(message % {"count": limits.GUESTS_A_CAMPAIGN})


def _comparable(name: str) -> str:
    """Returns a name without case, accents, spaces or punctuation."""
    folded = search_key(name)
    letters = [each for each in folded if unicodedata.category(each)[0] in "LMNS"]
    return "".join(letters) or folded


def keep_with_account(guest: Guest, user: User) -> None:
    Guest.objects.filter(pk=guest.pk, returns=guest.returns, user=None).update(user=user)


def promote(guest: Guest, role: Role) -> None:
    """Raises a guest to this role, and never lowers one."""
    if Guest.objects.filter(pk=guest.pk, role__lt=role).update(role=role):
        journal.notify_devices(guest.campaign)


def remove(guest: Guest, *, replace_links: bool) -> None:
    """Removes a guest, and may replace both invite links, since they could have seen either.

    The rows of the last few stay, so that their phones can be told why they are out.
    """
    with journal.locked(guest.campaign):
        if replace_links:
            for role in KEY_FIELDS:
                replace_link(guest.campaign, role)
        Guest.objects.filter(pk=guest.pk).update(removed=True)
        guest.note_set.update(guest=None)
        removed = Guest.with_removed.filter(campaign=guest.campaign, removed=True)
        for long_gone in removed.exclude(pk=guest.pk).reverse()[limits.GUESTS_A_CAMPAIGN :]:
            long_gone.delete()
        journal.notify_devices(guest.campaign)


def replace_link(campaign: Campaign, role: Role) -> None:
    journal.notify_devices(campaign, **{KEY_FIELDS[role]: invite_key()})
