"""The rules reference, from the shelf or from a table."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.catalogue import library
from campaigns.display import rules as display
from campaigns.models import Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view, member_view
from campaigns.views.pages import campaign_page, page
from scripts_engine import tidy

MAX_QUERY = 100


@require_safe
@member_view
def rules(request: HttpRequest, topic: str = "") -> HttpResponse:
    context: dict[str, Any] = {"index": reverse("rules")}
    if topic:
        return page(request, "rules/topic.html", context | _topic(topic))
    context |= display.results(_query(request))
    return page(request, _results_template(request), context)


@campaign_view(get=Role.VIEWER)
def campaign_rules(request: HttpRequest, visit: Visit, topic: str = "") -> HttpResponse:
    position = Position.load(visit.campaign)
    context: dict[str, Any] = {
        "index": reverse("campaign-rules", args=[visit.campaign.pk]),
        "layout": "campaign/base.html",
    }
    if topic:
        return campaign_page(request, visit, position, "rules/topic.html", context | _topic(topic))
    context |= display.campaign_results(position, _query(request))
    return campaign_page(request, visit, position, _results_template(request), context)


def _topic(name: str) -> dict[str, Any]:
    if name not in library.topics():
        raise Http404
    book, topic = library.topics()[name]
    return {"book": book, "topic": topic}


def _query(request: HttpRequest) -> str:
    return tidy(request.GET.get("q", "")[:MAX_QUERY])


def _results_template(request: HttpRequest) -> str:
    is_typing = request.headers.get("HX-Target") == "results"
    return "rules/index.html#results" if is_typing else "rules/index.html"
