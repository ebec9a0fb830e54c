"""The pages that look back: the recap, History, one step, the branches and the story map."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.display import branches as branches_display
from campaigns.display import history as display
from campaigns.display import history_pages, recap, table_changes, unheard
from campaigns.display.book.map import book_map
from campaigns.display.story_map import story_map as draw_map
from campaigns.forms.history import HistoryForm, StoryMapForm
from campaigns.models import Campaign, Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import back_to_the_passage, campaign_page


@campaign_view(get=Role.VIEWER)
def resume(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    if unheard.is_waiting(position):  # all of a recap follows from the passage
        return back_to_the_passage(request, visit.campaign)
    return campaign_page(request, visit, position, "campaign/resume.html", recap.context(position))


@campaign_view(get=Role.VIEWER)
def history(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign = visit.campaign
    position = Position.load(campaign)
    asked = HistoryForm(request.GET).given()
    every_tap = bool(asked.get("taps"))
    page = _page(campaign, asked, every_tap=every_tap)
    context = {
        "page": page,
        "story": display.story(position, page.entries, every_tap=every_tap),
        "every_tap": every_tap,
        "wanted_entry": asked.get("entry", 0),
        "has_branches": campaign.entries.filter(live=False).exists(),
        "repair": campaign.last_repair(),
    }
    return campaign_page(request, visit, position, "campaign/history.html", context)


def _page(
    campaign: Campaign, asked: dict[str, int], *, every_tap: bool
) -> history_pages.HistoryPage:
    if "entry" in asked:
        return history_pages.showing(campaign, asked["entry"], every_tap=every_tap)
    if "first" in asked:
        return history_pages.starting_at(campaign, asked["first"], every_tap=every_tap)
    if "page" in asked:
        return history_pages.numbered(campaign, asked["page"], every_tap=every_tap)
    return history_pages.ending_at(campaign, asked.get("last", campaign.head), every_tap=every_tap)


def address_in_history(campaign: Campaign, number: int, *, every_tap: bool = False) -> str:
    """Returns the address of the page of History that shows an entry."""
    query = {"entry": number, "taps": 1} if every_tap else {"entry": number}
    return reverse("history", args=[campaign.pk], query=query, fragment=f"entry-{number}")


@campaign_view(get=Role.VIEWER)
def printed_story(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    context = {"story": display.story(position, visit.campaign.live_branch)}
    return campaign_page(request, visit, position, "campaign/printed-story.html", context)


@campaign_view(get=Role.VIEWER)
def branches(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    context = {"aside": branches_display.set_aside(visit.campaign, request.GET.get("page"))}
    return campaign_page(request, visit, position, "campaign/branches.html", context)


@campaign_view(get=Role.VIEWER)
def entry(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    entry = get_object_or_404(visit.campaign.entries, number=number)
    position = Position.load(visit.campaign)
    scope = position.scene.scope
    moment = display.step(position, entry)
    changes = table_changes.stored_changes(scope, unheard.as_heard(position, entry).changes)
    context = {
        "entry": entry,
        "moment": moment,
        "changed": table_changes.comparisons(scope, changes),
        "in_history": address_in_history(
            visit.campaign, entry.number, every_tap=not moment.is_story
        ),
    }
    if not entry.live:
        context["branch"] = branches_display.leading_to(position, entry, request.GET.get("page"))
    return campaign_page(request, visit, position, "campaign/entry.html", context)


@campaign_view(get=Role.VIEWER)
def story_map(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    drawn = draw_map(position, StoryMapForm(request.GET).end())
    context = {"map": drawn, "chains": book_map(position)}
    return campaign_page(request, visit, position, "campaign/map.html", context)
