"""Looking back: where were we, the chronicle, one entry, and the story map."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.display import chronicle as display
from campaigns.display import drawing, slip, table
from campaigns.display.story_map import story_map as draw_map
from campaigns.models import Entry, Role
from campaigns.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import Failure, campaign_page

RECAP_MOMENTS = 12
RECAP_ENTRIES = 400


@campaign_view(get=Role.VIEWER)
def resume(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    recent = visit.campaign.latest(RECAP_ENTRIES)
    [evening] = display.evenings(position, [e for e in recent if e.evening == recent[-1].evening])
    telling = [m for m in evening.moments if m.passages or m is evening.moments[-1]]
    context = {
        "evening": evening,
        "moments": telling[-RECAP_MOMENTS:],
        "notes": evening.notes + [note for moment in evening.moments for note in moment.notes],
        "tasks": slip.from_the_box(position.scene.scope),
        "drawings": [each for each in drawing.boards(position.scene) if each.drawn],
        "typed": table.typed_cells(visit.campaign, position.scene),
    }
    return campaign_page(request, visit, position, "campaign/resume.html", context)


@campaign_view(get=Role.VIEWER)
def chronicle(request: HttpRequest, visit: Visit) -> HttpResponse:
    position, pages = Position.load(visit.campaign), Paginator(visit.campaign.line, display.PAGE)
    page = pages.get_page(request.GET.get("page") or pages.num_pages)
    context = {
        "page": page,
        "evenings": display.evenings(position, list(page)),
        "aside": display.lines_aside(visit.campaign),
    }
    return campaign_page(request, visit, position, "campaign/chronicle.html", context)


@campaign_view(get=Role.VIEWER)
def keepsake(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    context = {"evenings": display.evenings(position, list(visit.campaign.line))}
    return campaign_page(request, visit, position, "campaign/keepsake.html", context)


@campaign_view(get=Role.VIEWER)
def entry(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    return show_entry(request, visit, get_object_or_404(visit.campaign.entries, number=number))


def show_entry(
    request: HttpRequest, visit: Visit, entry: Entry, failure: Failure | None = None
) -> HttpResponse:
    position = Position.load(visit.campaign)
    scope = position.scene.scope
    evening = display.evenings(position, [entry])[0] if entry.live else None
    context = {
        "entry": entry,
        "moment": evening.moments[0] if evening else display.moment(position, entry),
        "evening": evening,
        "changed": slip.comparisons(scope, slip.stored_changes(scope, entry.changes)),
        "page": display.page_of(visit.campaign, entry.number),
    }
    return campaign_page(request, visit, position, "campaign/entry.html", context, failure)


@campaign_view(get=Role.VIEWER)
def story_map(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    return campaign_page(request, visit, position, "campaign/map.html", {"map": draw_map(position)})
