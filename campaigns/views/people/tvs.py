"""Letting a TV in: the GM makes a code, and someone types it with the remote."""

from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaigns.models import Campaign, Role, invite_key
from campaigns.views import memberships
from campaigns.views.access import Visit, campaign_view, visit_to
from campaigns.views.pages import Failure, attempt, page
from campaigns.writes.people import guests, tvs


@campaign_view(post=Role.GM)
def offer_code(request: HttpRequest, visit: Visit) -> HttpResponse:
    if "withdraw" in request.POST:
        tvs.withdraw_code(visit.campaign)
    else:
        tvs.offer_code(visit.campaign)
    return redirect(reverse("share", args=[visit.campaign.pk], fragment="tv"))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest) -> HttpResponse:
    failure = None
    if request.method == "POST":
        result = attempt(lambda: _let_in(request))
        if not isinstance(result, Failure):
            return redirect("tv", result.pk)
        failure = result
    context = {
        "code": request.POST.get("code", ""),
        "joined": [guest.campaign for guest in memberships.guests_in(request)],
    }
    return page(request, "tv/join.html", context, failure)


def _let_in(request: HttpRequest) -> Campaign:
    """Spends the code. A browser that is in the campaign already keeps the place that it has."""
    campaign = tvs.spend_code(request.POST.get("code", ""), request.META["REMOTE_ADDR"])
    if not visit_to(request, campaign.pk):
        user = request.user if isinstance(request.user, User) else None
        guest = tvs.admit(campaign, guests.Arrival(invite_key(), user))
        request.session.cycle_key()
        memberships.remember(request, guest)
    return campaign
