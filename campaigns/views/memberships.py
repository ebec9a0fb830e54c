"""The places that a visitor holds at other people's tables, by their session or their account."""

from typing import Literal

from django.db.models import Q, QuerySet
from django.http import HttpRequest

from campaigns.models import Guest

GUEST_IDS = "guests"  # in the session
OPEN = Q(campaign__binned=False, campaign__owner__is_active=True)

Loss = Literal["removed", "binned", "disabled", "deleted"]


def in_session(request: HttpRequest) -> list[int]:
    return request.session.get(GUEST_IDS, [])


def guests_in(request: HttpRequest) -> QuerySet[Guest]:
    return Guest.objects.filter(_held(request), OPEN).select_related("campaign")


def is_member(request: HttpRequest) -> bool:
    return request.user.is_authenticated or guests_in(request).exists()


def remember(request: HttpRequest, guest: Guest) -> None:
    """The place becomes this browser's only one at its table."""
    others = Guest.with_removed.filter(pk__in=in_session(request)).exclude(campaign=guest.campaign)
    guest_ids = list(others.values_list("pk", flat=True))
    if not request.user.is_authenticated:  # otherwise the account has it
        guest_ids.append(guest.pk)
    request.session[GUEST_IDS] = guest_ids


def loss_of(request: HttpRequest, campaign_id: int | None = None) -> Loss | None:
    """Why a visitor no longer has their place, at this table or else at any. Not for a stranger."""
    held = Guest.with_removed.filter(_held(request)).select_related("campaign")
    at_the_table = held if campaign_id is None else held.filter(campaign__pk=campaign_id)
    if guest := at_the_table.last():
        if guest.removed:
            return "removed"
        return "binned" if guest.campaign.binned else "disabled"
    if in_session(request) and not (request.user.is_authenticated or held.exists()):
        return "deleted"
    return None


def _held(request: HttpRequest) -> Q:
    held = Q(pk__in=in_session(request))
    return held | Q(user=request.user) if request.user.is_authenticated else held
