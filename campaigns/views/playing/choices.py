"""Taps that change only what the table shows: that a passage is read, and whose seat is whose."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext

from campaigns.forms.taps import HeardForm
from campaigns.models import Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import Failure, attempt
from campaigns.views.playing import screen
from campaigns.views.tap_protocol import is_swap
from campaigns.writes.evening import aloud


@campaign_view(post=Role.PLAYER)
def heard(request: HttpRequest, visit: Visit) -> HttpResponse:
    form = HeardForm(request.POST)
    return _answer(request, visit, attempt(lambda: aloud.hear(visit.campaign, **form.accepted())))


@campaign_view(post=Role.VIEWER)
def claim_seat(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Remembers this device's seat, or none if `seat` is empty. Devices may share a seat."""
    seat = request.POST.get("seat", "")
    if seat and seat not in Position.load(visit.campaign).scene.scope.seats:
        return _answer(request, visit, Failure(gettext("This game has no such character.")))
    screen.remember_seat(request, visit.campaign, seat)
    return _answer(request, visit, None)


def _answer(request: HttpRequest, visit: Visit, failure: Failure | None) -> HttpResponse:
    if failure or is_swap(request):
        visit.campaign.refresh_from_db()
        return screen.show(request, visit, Position.load(visit.campaign), failure)
    query = request.GET.urlencode()
    return redirect(visit.campaign.get_absolute_url() + (f"?{query}" if query else ""))
