"""The rules reference, by itself or inside a campaign."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from campaigns.catalogue import library
from campaigns.display import rules as display
from campaigns.display.matching import Query
from campaigns.models import Role
from campaigns.saves.position import Position
from campaigns.views import search_results
from campaigns.views.access import Visit, campaign_view, member_view
from campaigns.views.pages import campaign_page, page


@require_safe
@member_view
def rules(request: HttpRequest, topic: str = "") -> HttpResponse:
    context: dict[str, object] = {"index": reverse("rules")}
    if topic:
        return page(request, "rules/topic.html", context | _topic(topic))
    query = search_results.query_in(request)
    topics = display.all_topics()
    context["query"] = query
    context["others"] = display.matching(Query(query), topics) if query else topics
    return page(request, search_results.page_or_results(request, "rules/index.html"), context)


@campaign_view(get=Role.VIEWER)
def campaign_rules(request: HttpRequest, visit: Visit, topic: str = "") -> HttpResponse:
    """Lists the topics, or shows one. With a query, the address answers as Search does."""
    if search_results.query_in(request):
        return search_results.show_results(request, visit)
    position = Position.load(visit.campaign)
    context: dict[str, object] = {
        "index": reverse("campaign-rules", args=[visit.campaign.pk]),
        "layout": "campaign/base.html",
    }
    if topic:
        return campaign_page(request, visit, position, "rules/topic.html", context | _topic(topic))
    context["ours"] = display.of_this_game(position)
    context["others"] = display.of_other_games(position)
    return campaign_page(request, visit, position, "rules/index.html", context)


def _topic(name: str) -> dict[str, object]:
    if name not in library.topics():
        raise Http404
    book, topic = library.topics()[name]
    return {"book": book, "topic": topic}
