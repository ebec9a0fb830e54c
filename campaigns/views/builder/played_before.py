"""Offers a repair of the moves that were made before their lines were changed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaigns.forms import pairs
from campaigns.models import Campaign, Entry, Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import campaign_page

OFFERED_REPAIRS = 10


@campaign_view(get=Role.GM)
def played_before(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Offers to play again, with today's book, the moves whose lines have just been edited."""
    campaign = visit.campaign
    asked = request.GET.getlist("entry")[:OFFERED_REPAIRS]
    numbers = [int(each) for each in asked if each.isascii() and each.isdigit() and len(each) < 10]
    offers = []
    for entry in campaign.live_branch.filter(kind=Entry.Kind.MOVE, number__in=numbers):
        query = [("move", entry.move), *pairs(entry.answers)]
        address = reverse("repair", args=[campaign.pk, entry.number, "replace"], query=query)
        offers.append({"entry": entry, "address": address})
    position = Position.load(campaign)
    return campaign_page(request, visit, position, "builder/played-before.html", {"offers": offers})


def offer_repairs(campaign: Campaign, played: list[Entry], way_back: str) -> HttpResponse:
    """Redirects to the offer to play these moves again, or to `way_back` if there are none."""
    if not played:
        return redirect(way_back)
    query = {"entry": [entry.number for entry in played[-OFFERED_REPAIRS:]]}
    return redirect(reverse("played-before", args=[campaign.pk], query=query))
