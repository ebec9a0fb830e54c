"""The places that a visitor holds at other people's tables, by their session or their account."""

from typing import Literal

from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from campaigns.models import Guest
from campaigns.sessions import GUEST_IDS, GUEST_RETURNS

OPEN = Q(campaign__binned=False, campaign__owner__is_active=True)

Loss = Literal["removed", "moved", "binned", "disabled", "deleted"]


def guests_in(request: HttpRequest) -> QuerySet[Guest]:
    """Returns the visitor's places in campaigns that are open."""
    return Guest.objects.filter(_held(request), OPEN).select_related("campaign")


def is_member(request: HttpRequest) -> bool:
    return request.user.is_authenticated or guests_in(request).exists()


def on_this_device_only(request: HttpRequest, user: User) -> list[Guest]:
    """Returns the browser's places that the signed-in account could keep. It has one at a table."""
    if not _in_session(request):
        return []
    guests = Guest.objects.filter(_by_session(request), OPEN, user=None)
    has_a_place = Guest.objects.filter(user=user).values("campaign")
    guests = guests.exclude(campaign__owner=user).exclude(campaign__in=has_a_place)
    return list(guests.select_related("campaign"))


def remember(request: HttpRequest, guest: Guest) -> None:
    """Makes the place this browser's only one at its table."""
    places = _in_session(request)
    others = Guest.with_removed.filter(pk__in=places).exclude(campaign=guest.campaign)
    places = {pk: places[pk] for pk in others.values_list("pk", flat=True)}
    if not request.user.is_authenticated:  # otherwise the account has it
        places[guest.pk] = guest.returns
    request.session[GUEST_IDS] = list(places)
    request.session[GUEST_RETURNS] = {str(pk): count for pk, count in places.items() if count}


def loss_of(request: HttpRequest, campaign_id: int | None = None) -> Loss | None:
    """Returns why a visitor lost their place, at this table or else at any. A stranger has None."""
    ever_held = Q(pk__in=_in_session(request)) | _held(request)
    held = Guest.with_removed.filter(ever_held).select_related("campaign")
    at_the_table = held if campaign_id is None else held.filter(campaign__pk=campaign_id)
    if guest := at_the_table.last():
        if guest.removed:
            return "removed"
        if not Guest.objects.filter(_held(request), pk=guest.pk).exists():
            return "moved"
        return "binned" if guest.campaign.binned else "disabled"
    if _in_session(request) and not (request.user.is_authenticated or held.exists()):
        return "deleted"
    return None


def _in_session(request: HttpRequest) -> dict[int, int]:
    """Returns this browser's guest ids, each with the guest's `returns` when it got in."""
    returns = request.session.get(GUEST_RETURNS, {})
    return {pk: returns.get(str(pk), 0) for pk in request.session.get(GUEST_IDS, [])}


def _by_session(request: HttpRequest) -> Q:
    places = _in_session(request)
    held = Q(pk__in=[pk for pk, returns in places.items() if not returns], returns=0)
    for pk, returns in places.items():
        if returns:
            held |= Q(pk=pk, returns=returns)
    return held


def _held(request: HttpRequest) -> Q:
    held = _by_session(request)
    return held | Q(user=request.user) if request.user.is_authenticated else held
