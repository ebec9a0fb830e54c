"""Rewinding and repairing. Each shows what will change before anything is stored."""

from contextlib import suppress
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaigns.display import repairs as display
from campaigns.forms import answers_in, pairs
from campaigns.forms.text import PreviewSeenForm
from campaigns.models import Entry, Repair, Role
from campaigns.saves import routes
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import (
    Failure,
    attempt,
    campaign_page,
    failure_of,
    move_in,
    revision_seen,
)
from campaigns.views.playing.screen import show as show_table
from campaigns.writes.game import journal, play, repairs
from scripts_engine import Move


@campaign_view(get=Role.GM, post=Role.GM)
def rewind(request: HttpRequest, visit: Visit, number: int) -> HttpResponse:
    campaign = visit.campaign
    entry = get_object_or_404(campaign.entries, number=number)
    failure = None
    if request.method == "POST":
        revision = revision_seen(request)
        failure = failure_of(lambda: play.rewind(campaign, revision, number, visit.name))
        if not failure:
            return redirect(campaign)
    return _preview_trip(request, visit, entry, failure)


@campaign_view(get=Role.GM, post=Role.GM)
def undo_repair(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign = visit.campaign
    failure = None
    if request.method == "POST":
        revision = revision_seen(request)
        failure = failure_of(lambda: repairs.undo_repair(campaign, revision, visit.name))
        if not failure:
            return redirect(campaign)
    if last := campaign.last_repair():
        return _preview_trip(request, visit, last, failure)
    if failure:
        return show_table(request, visit, Position.load(campaign), failure)
    return redirect("history", campaign.pk)


def _preview_trip(
    request: HttpRequest, visit: Visit, target: Entry | Repair, failure: Failure | None
) -> HttpResponse:
    """Shows what would change on rewinding to an entry, or on taking a repair back."""
    number = target.number if isinstance(target, Entry) else target.head
    now, route = routes.from_the_present(visit.campaign, number)
    if isinstance(target, Entry):
        context = display.rewind_preview(now, route, target)
    else:
        context = display.undo_repair_preview(now, route, target)
    return campaign_page(request, visit, now, "campaign/rewind.html", context, failure)


@campaign_view(get=Role.PLAYER, post=Role.PLAYER)
def drop_last_move(request: HttpRequest, visit: Visit) -> HttpResponse:
    """GET shows which marks would go with the last move, and POST takes that move back."""
    campaign = visit.campaign
    failure = None
    if request.method == "POST":
        revision, shown = revision_seen(request), PreviewSeenForm(request.POST).last_entry()
        failure = failure_of(lambda: repairs.drop_last_move(campaign, revision, shown, visit.name))
        if not failure:
            return redirect(campaign)
    plan = attempt(lambda: repairs.plan_last_move_drop(campaign, visit.name))
    if isinstance(plan, Failure):
        if not failure:
            return redirect(campaign)
        return show_table(request, visit, Position.load(campaign), failure)
    context = display.drop_preview(plan)
    return campaign_page(request, visit, plan.now, "campaign/drop-last-move.html", context, failure)


@campaign_view(get=Role.GM, post=Role.GM)
def repair(request: HttpRequest, visit: Visit, number: str, how: repairs.How) -> HttpResponse:
    """GET asks for the move, or previews the one in its query. POST with `?accept` stores it.

    The form's POST only leads to the preview, so that Back never has a form to send again.
    """
    campaign = visit.campaign
    entry = get_object_or_404(campaign.entries, number=number)
    if not repairs.applies(how, entry):
        raise Http404
    if request.method == "POST":
        return _submit(request, visit, entry, how)
    if not entry.live:
        return redirect("entry", campaign.pk, entry.number)
    if how != "drop" and "move" not in request.GET:
        return _ask(request, visit, entry, how)
    move = Move(request.GET.get("move", ""), answers_in(request.GET))
    plan = attempt(lambda: repairs.plan(campaign, entry, how, move, visit.name))
    if isinstance(plan, Failure):
        return _ask(request, visit, entry, how, plan, move)
    context = display.repair_preview(plan)
    return campaign_page(request, visit, plan.now, "campaign/repair-preview.html", context)


def _submit(request: HttpRequest, visit: Visit, entry: Entry, how: repairs.How) -> HttpResponse:
    campaign, move = visit.campaign, move_in(request)
    if entry.live and "accept" not in request.GET:
        return redirect(f"{request.path}?{urlencode([('move', move.name), *pairs(move.answers)])}")
    revision = revision_seen(request)
    failure = failure_of(lambda: repairs.accept(campaign, revision, entry, how, move, visit.name))
    if failure:
        return _ask(request, visit, entry, how, failure, move)
    return redirect(campaign)


@campaign_view(post=Role.PLAYER)
def entered(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Dismisses the list of moves that a repair left to enter again."""
    repairs.put_list_away(visit.campaign)
    return redirect(visit.campaign)


def _ask(
    request: HttpRequest,
    visit: Visit,
    entry: Entry,
    how: repairs.How,
    failure: Failure | None = None,
    refused: Move | None = None,
) -> HttpResponse:
    """Asks what really happened. A replacement starts from the answers of the old move."""
    position = Position.load(visit.campaign)
    typed = refused
    if not refused and how in ("replace", "setup"):
        typed = repairs.as_move(position.pack, entry)
    context: dict[str, object] = {"entry": entry, "how": how, "refused": typed}
    if typed and how == "setup":
        context |= display.set_up_form(position, typed)
    elif how != "drop":
        with suppress(journal.Stale):  # an entry that has been set aside has nothing to ask
            position, before, _ = repairs.look_back(visit.campaign, entry)
            context |= {"then": before.scene, "offers": display.offers(before, typed)}
            if how == "replace":
                context["mark"] = display.number_form(position, entry, refused)
    return campaign_page(request, visit, position, "campaign/repair.html", context, failure)
