"""Pages on which a player types the number of a scenario to play, or a section to read."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaigns.display.book import calendar
from campaigns.forms.book_forms import DateForm, ScenarioForm
from campaigns.models import Role
from campaigns.views.access import Visit, campaign_view
from campaigns.views.book.contents import position_with_a_book
from campaigns.views.pages import attempt, campaign_page, revision_seen
from campaigns.writes.game import by_number


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def another_scenario(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = position_with_a_book(visit)
    result = attempt(lambda: _make_ready(request, visit)) if request.method == "POST" else None
    if isinstance(result, str):
        query = {"scenario": result}
        return redirect(reverse("start-scenario", args=[visit.campaign.pk], query=query))
    context = {"typed": request.POST}
    return campaign_page(request, visit, position, "book/another-scenario.html", context, result)


def _make_ready(request: HttpRequest, visit: Visit) -> str:
    given = ScenarioForm(request.POST).accepted()
    number: str = given["scenario"]
    revision = revision_seen(request)
    by_number.make_ready(visit.campaign, revision, number, given["scenario_title"], visit.name)
    return number


@campaign_view(get=Role.PLAYER)
def section_number(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = position_with_a_book(visit)
    return campaign_page(request, visit, position, "book/section-number.html", {})


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def add_date(request: HttpRequest, visit: Visit) -> HttpResponse:
    position, failure = position_with_a_book(visit), None
    if request.method == "POST":
        failure = attempt(lambda: _add_date(request, visit))
        if not failure:
            return redirect(visit.campaign)
    context = {
        "typed": request.POST or {"counter": calendar.likeliest_counter(position)},
        "counters": calendar.date_counters(position),
    }
    return campaign_page(request, visit, position, "book/add-date.html", context, failure)


def _add_date(request: HttpRequest, visit: Visit) -> None:
    given = DateForm(request.POST).accepted()
    by_number.add_date(
        visit.campaign,
        revision_seen(request),
        given["section"],
        given["counter"],
        given["amount"],
        visit.name,
        is_from_now=given["how"] == "in",
    )
