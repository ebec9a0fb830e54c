"""Offers a repair of the moves that were made before their lines were changed."""

from urllib.parse import urlencode

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaigns.forms import pairs
from campaigns.forms.builder.draft import outcome_in
from campaigns.forms.builder.sentence import StoredPart
from campaigns.models import Entry, Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.builder.workbench import Workbench
from campaigns.views.pages import campaign_page
from scripts_engine import name_key
from scripts_engine.book import OUTCOME_ID

OFFERED_REPAIRS = 10


@campaign_view(get=Role.GM)
def played_before(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Offers to play again, with today's book, the moves whose lines have just been edited."""
    campaign = visit.campaign
    asked = request.GET.getlist("entry")[:OFFERED_REPAIRS]
    numbers = [int(each) for each in asked if each.isascii() and each.isdigit() and len(each) < 10]
    entries = campaign.entries.filter(live=True, kind=Entry.Kind.MOVE, number__in=numbers)
    offers = []
    for entry in entries.order_by("number"):
        address = reverse("repair", args=[campaign.pk, entry.number, "replace"])
        query = urlencode([("move", entry.move), *pairs(entry.answers)])
        offers.append({"entry": entry, "address": f"{address}?{query}"})
    position = Position.load(campaign)
    return campaign_page(request, visit, position, "builder/played-before.html", {"offers": offers})


def moves_made(bench: Workbench, *names: str) -> QuerySet[Entry]:
    campaign = bench.visit.campaign
    entries = campaign.entries.filter(live=True, kind=Entry.Kind.MOVE, move__in=names)
    return entries.order_by("number").only("number", "move", "answers")


def played_differently(bench: Workbench, new: StoredPart) -> list[Entry]:
    """Returns the moves that would do something else if they were made with a new passage."""
    assert bench.address
    (kind, number), old = bench.address, bench.stored

    def differs(entry: Entry) -> bool:
        if entry.move == "play":
            return old.get("start") != new.get("start")
        outcome_id = "".join(entry.answers.get(OUTCOME_ID, []))
        before, after = outcome_in(old, outcome_id) or {}, outcome_in(new, outcome_id)
        keys = ("do", "stays_open", "skips_after")
        return after is not None and any(
            (before.get(key) or None) != (after.get(key) or None) for key in keys
        )

    return [
        entry
        for entry in moves_made(bench, "play", "finish", "read")
        if name_key("".join(entry.answers.get(kind, []))) == name_key(number) and differs(entry)
    ]


def offer_repairs(bench: Workbench, played: list[Entry], way_back: str) -> HttpResponse:
    if not played:
        return redirect(way_back)
    query = urlencode([("entry", entry.number) for entry in played[-OFFERED_REPAIRS:]])
    return redirect(f"{reverse('played-before', args=[bench.visit.campaign.pk])}?{query}")
