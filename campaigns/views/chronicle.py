"""Looking back: where were we, the chronicle, one entry, and the story map."""

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.display import chronicle as display
from campaigns.display import drawing, lines, packing, slip
from campaigns.display.story_map import story_map as draw_map
from campaigns.models import Entry, Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import Failure, campaign_page

RECAP_MOMENTS = 12
RECAP_ENTRIES = 400
STEP_STYLES = ("checklist", "setup")


class EarlierForm(forms.Form):
    before = forms.IntegerField(min_value=2, max_value=10**9)


@campaign_view(get=Role.VIEWER)
def resume(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    recent = display.last_evening(visit.campaign.latest(RECAP_ENTRIES))
    moments, notes = [], []
    for evening in display.story(position, recent).evenings:
        moments += evening.moments
        notes += evening.notes
    for moment in moments:
        notes += moment.notes
    telling = [moment for moment in moments if moment.passages or moment is moments[-1]]
    counts = packing.counts(position.scene)
    context = {
        "photos": packing.album(position).present,
        "counts": counts if any(count.is_touched for count in counts) else [],
        "next_to_act": packing.next_to_act(position),
        "moments": telling[-RECAP_MOMENTS:],
        "notes": notes,
        "spaces": [cell for space in position.scene.spaces for cell in space.cells if cell.text],
        "tasks": slip.from_the_box(position.scene.scope),
        "steps": [note for note in position.scene.resume_notes if note.style in STEP_STYLES],
        "reminders": [
            note for note in position.scene.resume_notes if note.style not in STEP_STYLES
        ],
        "drawings": [each for each in drawing.boards(position.scene) if each.drawn],
    }
    return campaign_page(request, visit, position, "campaign/resume.html", context)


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
    context = {
        "entry": entry,
        "moment": evening.moments[0],
        "notes": evening.notes + evening.moments[0].notes,
        "changed": slip.comparisons(scope, slip.stored_changes(scope, entry.changes)),
        "chronicle_page": display.page_of(visit.campaign, entry.number),
    }
    if not entry.live:
        context["line"] = lines.leading_to(position, entry, request.GET.get("page"))
    return campaign_page(request, visit, position, "campaign/entry.html", context, failure)


@campaign_view(get=Role.VIEWER)
def story_map(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    asked = EarlierForm(request.GET)
    drawn = draw_map(position, asked.cleaned_data["before"] if asked.is_valid() else None)
    return campaign_page(request, visit, position, "campaign/map.html", {"map": drawn})
