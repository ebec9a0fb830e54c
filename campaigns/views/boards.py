"""A grid, edited by taps. The piece in hand is in the address, so plain forms do as well."""

from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.access import Visit, campaign_view
from campaigns.display import drawing
from campaigns.models import Role
from campaigns.saves import Position
from campaigns.views.pages import Failure, campaign_page
from scripts_engine import Move
from scripts_engine.grids import ShownBoard
from scripts_engine.spelling import tidy
from scripts_engine.squares import UNPLACED, Square


@campaign_view(get=Role.VIEWER)
def board(request: HttpRequest, visit: Visit, board: str) -> HttpResponse:
    position = Position.load(visit.campaign)
    if not editable(position, board):
        raise Http404
    return show(request, visit, position, board)


def editable(position: Position, name: str) -> ShownBoard | None:
    return next(
        (b for b in position.scene.boards if b.id == name and b.area and b.board.edits), None
    )


def show(
    request: HttpRequest,
    visit: Visit,
    position: Position,
    name: str,
    failure: Failure | None = None,
    refused: Move | None = None,
) -> HttpResponse:
    shown, scope = editable(position, name), position.scene.scope
    assert shown
    assert shown.board.edits
    # A refused tap leaves the piece in hand.
    asked = {k: v[0] for k, v in refused.answers.items() if v} if refused else request.GET.dict()
    may_edit = visit.may_play and not position.scene.stop.ending
    context = {
        "shown": shown,
        "edits": shown.board.edits,
        "leaves": drawing.leaves(shown),
        "pieces": [
            (k, p) for k, p in position.pack.pieces.items() if shown.board.holds_kind(k, scope)
        ],
        "may_edit": may_edit,
        "head": position.campaign.entries.get(number=position.campaign.head),
        "asked": asked,
    }
    is_adding = "adding" in asked or (refused and refused.name == shown.board.edits.add)
    context |= _in_hand(shown, asked, adding=bool(is_adding)) if may_edit else {}
    context["hand"] = urlencode(
        {k: asked[k] for k in ("square", "kind", "adding", "stretch") if k in asked}
    )
    return campaign_page(request, visit, position, "campaign/board.html", context, failure)


def _in_hand(shown: ShownBoard, asked: dict[str, Any], *, adding: bool) -> dict[str, Any]:
    """What a tap on `square` picked: one of its pieces, or the empty square itself."""
    typed, kind = tidy(asked.get("square", "")), asked.get("kind")
    square = str(Square.parse(typed) or (typed == UNPLACED and UNPLACED) or "")
    if square == UNPLACED:
        waiting = next((each for each in shown.waiting if each.id == kind and not adding), None)
        return {"square": square, "held": waiting}
    tiles = [] if adding else shown.tiles.get(square, [])
    if not (tile := next((each for each in tiles if kind in (None, each.kind.id)), None)):
        return {"square": square}
    return {
        "square": tile.first,
        "held": tile.kind,
        "stretching": "stretch" in asked,
        "others": [each for each in tiles if each is not tile],
    }
