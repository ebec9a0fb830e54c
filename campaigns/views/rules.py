"""The rules reference, from the shelf or from a table."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns import library
from campaigns.display.rules import search
from campaigns.models import Role
from campaigns.position import Position
from campaigns.views.access import Visit, campaign_view, member_view
from campaigns.views.pages import campaign_page, page
from scripts_engine import tidy

MAX_QUERY = 100


@require_safe
@member_view
def rules(request: HttpRequest, topic: str = "") -> HttpResponse:
    return page(request, *_reference(request, topic, reverse("rules"), []))


@campaign_view(get=Role.VIEWER)
def campaign_rules(request: HttpRequest, visit: Visit, topic: str = "") -> HttpResponse:
    position = Position.load(visit.campaign)
    index = reverse("campaign-rules", args=[visit.campaign.pk])
    template, context = _reference(request, topic, index, position.pack.about.topics)
    context["layout"] = "campaign/base.html"
    return campaign_page(request, visit, position, template, context)


def _reference(
    request: HttpRequest, topic: str, index: str, first: list[str]
) -> tuple[str, dict[str, Any]]:
    if topic and topic not in library.topics():
        raise Http404
    if topic:
        book, found = library.topics()[topic]
        return "rules/topic.html", {"index": index, "book": book, "topic": found}
    query = tidy(request.GET.get("q", "")[:MAX_QUERY])
    hits = search(query)
    ours, others = [h for h in hits if h.id in first], [h for h in hits if h.id not in first]
    part = "#results" if request.headers.get("HX-Target") == "results" else ""
    return f"rules/index.html{part}", {
        "index": index,
        "query": query,
        "ours": ours,
        "others": others,
    }
