"""Notes in the chronicle, and the table notes: the pinned note and the sheet's blanks."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from campaigns import forms, limits, notes
from campaigns.access import Visit, campaign_view
from campaigns.display import chronicle, table
from campaigns.models import Role
from campaigns.saves import Position
from campaigns.views import errors
from campaigns.views.chronicle import show_entry
from campaigns.views.pages import attempt, campaign_page
from scripts_engine.state import AT

CLASH = "Someone else changed this meanwhile. Theirs is shown too. Save again to keep yours."


@campaign_view(post=Role.PLAYER)
def add(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    campaign, entry = visit.campaign, get_object_or_404(visit.campaign.entries, number=number)

    def write() -> None:
        text = forms.paragraphs(request.POST.get("text", ""), "A note", limits.NOTE, required=True)
        whole = "evening" in request.POST
        notes.add_note(campaign, entry, text, visit.name, visit.guest, whole_evening=whole)

    if failure := attempt(write):
        return show_entry(request, visit, entry, failure)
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
        return redirect("chronicle", visit.campaign.pk)
    context = {"note": note, "text": request.POST.get("text", note.text)}
    position = Position.load(visit.campaign)
    return campaign_page(request, visit, position, "campaign/note.html", context, failure)


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def table_notes(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign, position, failure = visit.campaign, Position.load(visit.campaign), None
    keys = [key for space in position.scene.spaces for _, row in space.rows for key in row]
    if request.method == "POST":
        failure = attempt(
            lambda: notes.write_table_notes(campaign, position.state[AT], _edits(request, keys)),
            CLASH,
        )
        if not failure:
            return redirect(campaign)
        campaign.refresh_from_db()
    present = notes.table_notes(campaign)
    # After a refusal, only the spaces that this person changed keep what they typed.
    typed = {
        k: v
        for k in (*keys, notes.PINNED)
        if (v := request.POST.get(k, "")) != request.POST.get(f"seen:{k}", v)
    }
    context = {"spaces": table.typed_spaces(campaign, position.scene), "values": present | typed}
    return campaign_page(request, visit, position, "campaign/table-notes.html", context, failure)


def _edits(request: HttpRequest, keys: list[str]) -> dict[str, tuple[str, str]]:
    """Only the spaces that were changed, so that two people can fill in different ones."""

    def pair(key: str) -> tuple[str, str]:
        seen, typed = request.POST.get(f"seen:{key}", ""), request.POST.get(key, "")
        if key == notes.PINNED:
            clean, what, limit = forms.paragraphs, "The pinned note", limits.NOTE
        else:
            clean, what, limit = forms.line, "A space", limits.BLANK
        return clean(seen, what, limit), clean(typed, what, limit)

    pairs = {key: pair(key) for key in (notes.PINNED, *keys)}
    return {key: (seen, typed) for key, (seen, typed) in pairs.items() if seen != typed}
