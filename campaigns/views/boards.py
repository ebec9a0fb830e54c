"""A grid, edited by taps. The piece in hand is in the address, so plain forms do as well."""

from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.display import drawing
from campaigns.models import Role
from campaigns.saves.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import Failure, campaign_page
from scripts_engine import UNPLACED, Move, Square
from scripts_engine.expressions import Scope
from scripts_engine.facts import Piece, obstacle
from scripts_engine.scene import ShownBoard

HAND = ("square", "kind", "adding", "stretch")


@campaign_view(get=Role.VIEWER)
def board(request: HttpRequest, visit: Visit, board: str) -> HttpResponse:
    position = Position.load(visit.campaign)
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
    asked = request.GET.dict()
    if refused:  # the piece stays in hand
        asked = {name: typed[0] for name, typed in refused.answers.items() if typed}
        if refused.name == shown.board.edits.add:
            asked["adding"] = "yes"
    may_edit = visit.may_play and not position.scene.stop.ending
    context = {
        "shown": shown,
        "edits": shown.board.edits,
        "leaves": drawing.leaves(shown),
        "pieces": _palette(position.scene.scope, shown),
        "may_edit": may_edit,
        "head": position.head,
        "asked": asked,
        "hand": urlencode({name: asked[name] for name in HAND if name in asked}),
    }
    context |= _in_hand(shown, asked) if may_edit else {}
    return campaign_page(request, visit, position, "campaign/board.html", context, failure)


def _palette(scope: Scope, shown: ShownBoard) -> list[tuple[str, Piece]]:
    """What can be added, the common kinds first. A piece that there is one of shows until used."""

    def limit(piece: Piece) -> int:
        return piece.per_board or piece.total or 0

    pieces = []
    for kind, piece in scope.pack.pieces.items():
        if not shown.board.holds_kind(kind, scope):
            continue
        used_up = limit(piece) == 1 and obstacle(scope, shown.id, kind, UNPLACED)
        if not used_up:
            pieces.append((str(kind), piece))
    return sorted(pieces, key=lambda each: limit(each[1]) == 1)


def _in_hand(shown: ShownBoard, asked: dict[str, Any]) -> dict[str, Any]:
    """What a tap on `square` picked: one of its pieces, or the empty square itself."""
    typed = asked.get("square", "")
    kind = asked.get("kind")
    adding = "adding" in asked
    parsed = Square.parse(typed)
    grid = shown.board.grid
    square = str(parsed) if parsed and grid and grid.has(parsed) else ""
    if typed == UNPLACED:
        waiting = next((each for each in shown.waiting if each.id == kind and not adding), None)
        return {"square": UNPLACED, "held": waiting} if waiting or adding else {}
    tiles = [] if adding else shown.tiles.get(square, [])
    tile = next((each for each in tiles if kind in (None, each.kind.id)), None)
    if not tile:
        return {"square": square}
    return {
        "square": tile.first,
        "held": tile.kind,
        "stretching": "stretch" in asked,
        "others": [each for each in tiles if each is not tile],
    }
