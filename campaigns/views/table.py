"""The table page, and the taps that are made on it."""

from collections.abc import Callable
from dataclasses import replace

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse

from campaigns import play, shelf
from campaigns.access import Visit, campaign_view
from campaigns.display import table as display
from campaigns.display.story_map import story_map
from campaigns.forms import answers_in
from campaigns.models import Campaign, Role
from campaigns.saves import Position, Unplayable
from campaigns.views import boards
from campaigns.views.pages import Failure, attempt, campaign_page, revision_seen
from scripts_engine import Move
from scripts_engine.report import report


@campaign_view(get=Role.VIEWER)
def table(request: HttpRequest, visit: Visit) -> HttpResponse:
    return show(request, visit, Position.load(visit.campaign))


@campaign_view(post=Role.PLAYER)
def move(request: HttpRequest, visit: Visit) -> HttpResponse:
    made = Move(request.POST.get("move", ""), answers_in(request.POST))
    revision = revision_seen(request)
    return _tap(
        request, visit, lambda: play.make_move(visit.campaign, revision, made, visit.name), made
    )


@campaign_view(post=Role.PLAYER)
def undo(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _tap(
        request, visit, lambda: play.undo(visit.campaign, revision_seen(request), visit.name)
    )


@campaign_view(post=Role.PLAYER)
def redo(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _tap(
        request, visit, lambda: play.redo(visit.campaign, revision_seen(request), visit.name)
    )


@campaign_view(get=Role.VIEWER)
def poll(request: HttpRequest, visit: Visit) -> HttpResponse:
    """204 while there is no news. Otherwise the device fetches its own page again."""
    if request.GET.get("seen") == str(visit.campaign.updates):
        return HttpResponse(status=204)
    return JsonResponse({"updates": visit.campaign.updates})


@campaign_view(get=Role.VIEWER)
def state(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    head = position.campaign.entries.get(number=position.campaign.head)
    try:
        facts = report(position.pack, position.state, head.read.split())
    except Unplayable as trouble:
        return JsonResponse(
            {"error": str(trouble), "revision": position.campaign.revision}, status=409
        )
    return JsonResponse(facts | {"revision": position.campaign.revision})


def _tap(
    request: HttpRequest, visit: Visit, change: Callable[[], Position], made: Move | None = None
) -> HttpResponse:
    """Makes a change, and answers with the page that it was made on: the table, or `?board=`."""
    result, board = attempt(change), request.GET.get("board")
    if isinstance(result, Position) and not getattr(request, "htmx", False):
        on_board = board in result.pack.boards if board else False
        return redirect(
            reverse("board", args=[visit.campaign.pk, board]) if on_board else visit.campaign
        )
    failure = result if isinstance(result, Failure) else None
    position = Position.load(Campaign.objects.get(pk=visit.campaign.pk)) if failure else result
    if failure and failure.status == 409:
        failure, made = replace(failure, message=_who_was_first(position.campaign)), None
    refused = made if failure else None
    if board and boards.editable(position, board):
        return boards.show(request, visit, position, board, failure, refused)
    return show(request, visit, position, failure, refused)


def _who_was_first(campaign: Campaign) -> str:
    latest = campaign.detour or campaign.entries.values("author", "told").get(number=campaign.head)
    return f"The game had already moved on. **{latest['author']}** was first: {latest['told']}."


def show(
    request: HttpRequest,
    visit: Visit,
    position: Position,
    failure: Failure | None = None,
    refused: Move | None = None,
) -> HttpResponse:
    context = display.context(position, refused) | {"refused": refused}
    if not position.scene.stop.ending:
        return campaign_page(request, visit, position, "campaign/table.html", context, failure)
    found = shelf.endings_found(position.campaign).intersection(position.pack.endings)
    ended = position.campaign.line.exclude(readings=[]).values_list("readings", flat=True).last()
    context |= {"map": story_map(position), "found": len(found), "closing": ended and ended[-1]}
    return campaign_page(request, visit, position, "campaign/ending.html", context, failure)
