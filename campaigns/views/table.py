"""The table page, and the taps that are made on it."""

from dataclasses import replace
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from campaigns.display import table as display
from campaigns.models import Campaign, Role
from campaigns.position import Position, Unplayable
from campaigns.views import boards
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import Failure, attempt, campaign_page, move_in, revision_seen
from campaigns.views.swaps import is_swap
from campaigns.writes import play
from campaigns.writes.boards import tap as tap_board
from scripts_engine import Move
from scripts_engine.expressions import verbatim
from scripts_engine.play import report


@campaign_view(get=Role.VIEWER)
def table(request: HttpRequest, visit: Visit) -> HttpResponse:
    return show(request, visit, Position.load(visit.campaign))


@campaign_view(post=Role.PLAYER)
def move(request: HttpRequest, visit: Visit) -> HttpResponse:
    made = move_in(request)
    make = tap_board if "board" in request.GET else play.make_move
    result = attempt(lambda: make(visit.campaign, revision_seen(request), made, visit.name))
    return _tap(request, visit, result, made)


@campaign_view(post=Role.PLAYER)
def undo(request: HttpRequest, visit: Visit) -> HttpResponse:
    result = attempt(lambda: play.undo(visit.campaign, revision_seen(request), visit.name))
    return _tap(request, visit, result)


@campaign_view(post=Role.PLAYER)
def redo(request: HttpRequest, visit: Visit) -> HttpResponse:
    result = attempt(lambda: play.redo(visit.campaign, revision_seen(request), visit.name))
    return _tap(request, visit, result)


@campaign_view(get=Role.VIEWER)
def state(request: HttpRequest, visit: Visit) -> HttpResponse:
    position = Position.load(visit.campaign)
    head = position.last_taps[-1]
    try:
        answer, status = report(position.pack, position.state, head.read.split()), 200
    except Unplayable as trouble:
        answer, status = {"error": str(trouble)}, 409
    return JsonResponse(answer | {"revision": position.campaign.revision}, status=status)


def _tap(
    request: HttpRequest, visit: Visit, result: Position | Failure, made: Move | None = None
) -> HttpResponse:
    """Answers a change with the page that it was made on: the table, or `?board=`."""
    if isinstance(result, Position):
        position, failure, refused = result, None, None
    else:
        position, failure, refused = Position.load(visit.campaign), result, made
        if failure.status == HTTPStatus.CONFLICT:
            failure, refused = replace(failure, message=_who_was_first(position.campaign)), None
    board = boards.editable(position, request.GET["board"]) if "board" in request.GET else None
    if not (failure or is_swap(request)):
        return redirect("board", visit.campaign.pk, board.id) if board else redirect(visit.campaign)
    if board:
        return boards.show(request, visit, position, board, failure, refused)
    return show(request, visit, position, failure, refused)


def _who_was_first(campaign: Campaign) -> str:
    latest = campaign.last_travel or campaign.entries.values("author", "told").get(
        number=campaign.head
    )
    author, told = verbatim(latest["author"]), latest["told"]
    return f"The game had already moved on. **{author}** was first: {told}."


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
    context |= display.ending(position)
    return campaign_page(request, visit, position, "campaign/ending.html", context, failure)
