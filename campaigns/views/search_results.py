"""Answers a query, for Search and for the rules reference."""

from django.http import HttpRequest, HttpResponse

from campaigns.display import search as display
from campaigns.saves.position import Position
from campaigns.views.access import Visit
from campaigns.views.pages import campaign_page
from scripts_engine import tidy

MAX_QUERY = 100


def show_results(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Renders the Search page, or only its results, for the request's query."""
    position = Position.load(visit.campaign)
    results = display.search(position, query_in(request), only=request.GET.get("in", ""))
    template = page_or_results(request, "campaign/search.html")
    return campaign_page(request, visit, position, template, {"results": results})


def query_in(request: HttpRequest) -> str:
    """Returns the request's search text, tidied and cut to `MAX_QUERY` characters."""
    return tidy(request.GET.get("q", "")[:MAX_QUERY])


def page_or_results(request: HttpRequest, template: str) -> str:
    """Returns the template's name, or that of its results alone while someone is typing."""
    is_typing = request.headers.get("HX-Target") == "results"
    return f"{template}#results" if is_typing else template
