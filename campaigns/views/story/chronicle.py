"""Looking back: where were we, the chronicle, one entry, and the story map."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.display import chronicle as display
from campaigns.display import lines, recap, table_changes, unheard
from campaigns.display.story_map import story_map as draw_map
from campaigns.forms.text import StretchForm
from campaigns.models import Entry, Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import Failure, campaign_page


@campaign_view(get=Role.VIEWER)
def resume(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    if unheard.is_waiting(position):  # all of a recap follows from the passage
        return redirect(visit.campaign)
    return campaign_page(request, visit, position, "campaign/resume.html", recap.context(position))


@campaign_view(get=Role.VIEWER)
def chronicle(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    pages = Paginator(visit.campaign.line, display.PAGE)
    page = pages.get_page(request.GET.get("page") or pages.num_pages)
    story = display.story(position, list(page))
    context = {
        "page": page,
        "evenings": story.evenings,
        "elsewhen": story.elsewhen,
        "aside": lines.set_aside(visit.campaign, request.GET.get("aside")),
        "repair": visit.campaign.last_repair(),
    }
    return campaign_page(request, visit, position, "campaign/chronicle.html", context)


@campaign_view(get=Role.VIEWER)
def keepsake(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    story = display.story(position, list(visit.campaign.line))
    context = {"evenings": story.evenings, "elsewhen": story.elsewhen}
    return campaign_page(request, visit, position, "campaign/keepsake.html", context)


@campaign_view(get=Role.VIEWER)
def entry(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    return show_entry(request, visit, get_object_or_404(visit.campaign.entries, number=number))


def show_entry(
    request: HttpRequest, visit: Visit, entry: Entry, failure: Failure | None = None
) -> HttpResponse:
    position = Position.load(visit.campaign)
    scope = position.scene.scope
    [evening] = display.story(position, [entry], with_strays=False).evenings
    changes = table_changes.stored_changes(scope, unheard.as_heard(position, entry).changes)
    context = {
        "entry": entry,
        "moment": evening.moments[0],
        "notes": evening.notes + evening.moments[0].notes,
        "changed": table_changes.comparisons(scope, changes),
        "run": display.run_of_marks(visit.campaign, entry),
        "chronicle_page": display.page_of(visit.campaign, entry.number),
    }
    if not entry.live:
        context["line"] = lines.leading_to(position, entry, request.GET.get("page"))
    return campaign_page(request, visit, position, "campaign/entry.html", context, failure)


@campaign_view(get=Role.VIEWER)
def story_map(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    drawn = draw_map(position, StretchForm(request.GET).end())
    return campaign_page(request, visit, position, "campaign/map.html", {"map": drawn})
