"""A grid, edited by taps. The piece in hand is in the address, so plain forms do as well."""

from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.display import board_editor, board_svg, unheard
from campaigns.models import Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import Failure, back_to_the_passage, campaign_page
from scripts_engine import Move
from scripts_engine.scene import ShownBoard

HAND = ("square", "kind", "adding", "stretch")


@campaign_view(get=Role.VIEWER)
def board(request: HttpRequest, visit: Visit, board: str) -> HttpResponse:
    position = Position.load(visit.campaign)
    if unheard.is_waiting(position):
        return back_to_the_passage(request, visit.campaign)
    if not (shown := editable(position, board)):
        raise Http404
    return show(request, visit, position, shown)


def editable(position: Position, name: str) -> ShownBoard | None:
    for shown in position.scene.boards:
        if shown.id == name and shown.area and shown.board.edits:
            return shown
    return None


def show(
    request: HttpRequest,
    visit: Visit,
    position: Position,
    shown: ShownBoard,
    failure: Failure | None = None,
    refused: Move | None = None,
) -> HttpResponse:
    assert shown.board.edits
    asked = {name: request.GET.get(name, "") for name in request.GET}
    if refused:  # the piece stays in hand
        asked = {name: typed[0] for name, typed in refused.answers.items() if typed}
        if refused.name == shown.board.edits.add:
            asked["adding"] = "yes"
    may_edit = visit.may_play and not position.scene.stop.ending
    context = {
        "shown": shown,
        "edits": shown.board.edits,
        "rows": board_svg.rows(shown),
        "pieces": board_editor.palette(position.scene.scope, shown),
        "may_edit": may_edit,
        "head": position.head,
        "asked": asked,
        "hand": urlencode({name: asked[name] for name in HAND if name in asked}),
    }
    if may_edit:
        context |= board_editor.in_hand(shown, asked)
    return campaign_page(request, visit, position, "campaign/board.html", context, failure)
