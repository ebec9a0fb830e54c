"""Notes in the chronicle, and the table notes: the pinned note and the sheet's blanks."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from campaigns import forms, limits
from campaigns.display import chronicle, table
from campaigns.models import Campaign, Role
from campaigns.position import Position
from campaigns.views import errors
from campaigns.views.access import Visit, campaign_view
from campaigns.views.chronicle import show_entry
from campaigns.views.pages import attempt, campaign_page
from campaigns.writes import notes
from scripts_engine import AT, Refused

CLASH = "Someone else changed this meanwhile. Theirs is shown too. Save again to keep yours."
MOVED_ON = "The game has moved on, and one of those spaces has gone. Save again to keep the rest."


@campaign_view(post=Role.PLAYER)
def add(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    campaign, entry = visit.campaign, get_object_or_404(visit.campaign.entries, number=number)

    def write() -> None:
        text = forms.paragraphs(request.POST.get("text", ""), "A note", limits.NOTE, required=True)
        whole = "evening" in request.POST
        notes.add_note(campaign, entry, text, visit.name, visit.guest, whole_evening=whole)

    if failure := attempt(write):
        return show_entry(request, visit, entry, failure)
    return _to_the_chronicle(campaign, number)


def _to_the_chronicle(campaign: Campaign, number: int) -> HttpResponse:
    page = chronicle.page_of(campaign, number)
    return redirect(f"{reverse('chronicle', args=[campaign.pk])}?page={page}#entry-{number}")


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def edit(request: HttpRequest, visit: Visit, note_id: int) -> HttpResponse:
    note, failure = get_object_or_404(visit.campaign.notes, pk=note_id), None
    if not (visit.is_gm or note.guest == visit.guest):
        return errors.not_allowed(request, visit.campaign, visit.role)

    def write() -> None:
        seen, text = (
            forms.paragraphs(request.POST.get(n, ""), "A note", limits.NOTE)
            for n in ("seen", "text")
        )
        notes.edit_note(note, seen, text)

    if request.method == "POST" and not (failure := attempt(write, CLASH)):
        return _to_the_chronicle(visit.campaign, chronicle.entry_of(note))
    context = {"note": note, "text": request.POST.get("text", note.text)}
    position = Position.load(visit.campaign)
    return campaign_page(request, visit, position, "campaign/note.html", context, failure)


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def table_notes(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign, position, failure = visit.campaign, Position.load(visit.campaign), None
    keys = [key for space in position.scene.spaces for _, row in space.rows for key in row]

    def write() -> None:
        notes.write_table_notes(campaign, position.state[AT], _edits(request, keys))

    if request.method == "POST" and not (failure := attempt(write, CLASH)):
        return redirect(campaign)
    # After a refusal, only the spaces that this person changed keep what they typed.
    values = notes.table_notes(campaign) | {k: typed for k, (_, typed) in _changed(request).items()}
    context = {"spaces": table.typed_spaces(campaign, position.scene), "values": values}
    return campaign_page(request, visit, position, "campaign/table-notes.html", context, failure)


def _changed(request: HttpRequest) -> dict[str, tuple[str, str]]:
    """Only the spaces that were changed, so that two people can fill in different ones."""
    keys = [name.removeprefix("seen:") for name in request.POST if name.startswith("seen:")]
    pairs = {key: (request.POST.get(f"seen:{key}", ""), request.POST.get(key, "")) for key in keys}
    return {key: (seen, typed) for key, (seen, typed) in pairs.items() if seen != typed}


def _edits(request: HttpRequest, keys: list[str]) -> dict[str, tuple[str, str]]:
    """What each changed space showed, and what was typed there."""

    def clean(key: str, text: str) -> str:
        if key == notes.PINNED:
            return forms.paragraphs(text, "The pinned note", limits.NOTE)
        if key not in keys:
            raise Refused(MOVED_ON)
        return forms.line(text, "A space", limits.BLANK)

    changed = _changed(request).items()
    return {key: (clean(key, seen), clean(key, typed)) for key, (seen, typed) in changed}
