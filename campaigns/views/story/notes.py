"""Notes in History, and the table notes: the pinned note and the sheet's blanks."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext, gettext_noop

from campaigns.display import history, unheard
from campaigns.forms.text import EditNoteForm, NewNoteForm, TableNotesForm
from campaigns.models import Role
from campaigns.saves.position import Position
from campaigns.views import errors
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import attempt, campaign_page, once, revision_seen
from campaigns.views.story.history import address_in_history
from campaigns.writes.evening import notes

CLASH = gettext_noop(
    "Someone else has just changed this, and their text is shown too. Save again to keep yours."
)


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def add(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    campaign = visit.campaign
    entry = get_object_or_404(campaign.entries, number=number)

    def write() -> None:
        note = NewNoteForm(request.POST).accepted()
        notes.add_note(
            campaign, entry, note["text"], visit.name, visit.guest, whole_evening=note["evening"]
        )

    is_from_the_game = request.GET.get("from") == "game"
    back = campaign.get_absolute_url() if is_from_the_game else address_in_history(campaign, number)
    failure, change = None, once(request, campaign, write)
    if request.method == "POST" and not (failure := attempt(change)):
        if is_from_the_game:
            messages.success(request, gettext("Your note is saved in History."))
        return redirect(back)
    sent = request.POST if failure else request.GET
    context = {"entry": entry, "back": back, "is_on_the_evening": "evening" in sent}
    position = Position.load(campaign)
    return campaign_page(request, visit, position, "campaign/new-note.html", context, failure)


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def edit(request: HttpRequest, visit: Visit, note_id: int) -> HttpResponse:
    note = get_object_or_404(visit.campaign.notes, pk=note_id)
    if not (visit.is_gm or note.guest == visit.guest):
        return errors.not_allowed(request, visit.campaign, visit.role)

    def write() -> None:
        typed = EditNoteForm(request.POST).accepted()
        notes.edit_note(note, typed["seen"], typed["text"])

    failure, change = None, once(request, visit.campaign, write)
    if request.method == "POST" and not (failure := attempt(change, stale=CLASH)):
        return redirect(address_in_history(visit.campaign, history.entry_of(note)))
    context = {"note": note, "text": request.POST.get("text", note.text)}
    position = Position.load(visit.campaign)
    return campaign_page(request, visit, position, "campaign/note.html", context, failure)


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def table_notes(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign = visit.campaign
    position = Position.load(campaign)
    present = notes.table_notes(position)
    form = TableNotesForm(request.POST, notes.PINNED, on_offer=present)

    def write() -> None:
        revision = revision_seen(request) if "revision" in request.POST else campaign.revision
        notes.write_table_notes(campaign, revision, form.edits(), visit.name)

    failure, change = None, once(request, campaign, write)
    if request.method == "POST" and not (failure := attempt(change, stale=CLASH)):
        return redirect(campaign)
    # The blanks would give away where an unread passage leads.
    spaces = [] if unheard.is_waiting(position) and not failure else position.scene.spaces
    # After a refusal, only the spaces that this person changed keep what they typed.
    context = {"values": present | form.typed, "spaces": spaces}
    return campaign_page(request, visit, position, "campaign/table-notes.html", context, failure)
