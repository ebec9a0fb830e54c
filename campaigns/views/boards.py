"""A grid, edited by taps. The piece in hand is in the address, so plain forms do as well."""

from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse

from campaigns.display import drawing
from campaigns.models import Campaign, Role
from campaigns.position import Position
from campaigns.views.access import Visit, campaign_view
from campaigns.views.pages import Failure, campaign_page
from scripts_engine import UNPLACED, Move, Refused, Square
from scripts_engine.effects import obstacle
from scripts_engine.expressions import Scope
from scripts_engine.facts import Piece
from scripts_engine.scene import ShownBoard

HAND = ("square", "kind", "adding", "stretch")


@campaign_view(get=Role.VIEWER)
def board(request: HttpRequest, visit: Visit, board: str) -> HttpResponse:
    position = Position.load(visit.campaign)
    if not (shown := editable(position, board)):
        raise Http404
    return show(request, visit, position, shown)


def editable(position: Position, name: str) -> ShownBoard | None:
    boards = position.scene.boards
    return next((b for b in boards if b.id == name and b.area and b.board.edits), None)


def keeping_shape(campaign: Campaign, move: Move) -> Move:
    """A tap says where a long tile's first square goes. Its far end goes along."""
    given = {name: typed[0] for name, typed in move.answers.items() if typed and typed[0]}
    shown = editable(Position.load(campaign), given.get("board", ""))
    if not (shown and shown.board.edits and move.name == shown.board.edits.move) or "far" in given:
        return move
    first, to = Square.parse(given.get("square")), Square.parse(given.get("to"))
    tiles = shown.tiles.get(str(first), [])
    tile = next((t for t in tiles if t.is_first and t.kind.id == given.get("kind")), None)
    if not (first and to and to != first and tile and (far := Square.parse(tile.far))):
        return move
    row = chr(ord(far.row) + ord(to.row) - ord(first.row))
    far = Square(row, far.column + to.column - first.column)
    if shown.board.grid and shown.board.grid.has(to) and not shown.board.grid.has(far):
        raise Refused(f"From {to}, its far end would be off the board.")
    return Move(move.name, {**move.answers, "far": [str(far)]})


def show(
    request: HttpRequest,
    visit: Visit,
    position: Position,
    shown: ShownBoard,
    failure: Failure | None = None,
    refused: Move | None = None,
) -> HttpResponse:
    assert shown.board.edits
    # A refused tap leaves the piece in hand.
    asked = {k: v[0] for k, v in refused.answers.items() if v} if refused else request.GET.dict()
    if refused and refused.name == shown.board.edits.add:
        asked["adding"] = "yes"
    may_edit = visit.may_play and not position.scene.stop.ending
    context = {
        "shown": shown,
        "edits": shown.board.edits,
        "leaves": drawing.leaves(shown),
        "pieces": _palette(position.scene.scope, shown),
        "may_edit": may_edit,
        "head": position.last_taps[-1],
        "asked": asked,
        "hand": urlencode({name: asked[name] for name in HAND if name in asked}),
    }
    context |= _in_hand(shown, asked) if may_edit else {}
    return campaign_page(request, visit, position, "campaign/board.html", context, failure)


def _palette(scope: Scope, shown: ShownBoard) -> list[tuple[str, Piece]]:
    """What can be added, the common kinds first. A piece that there is one of shows until used."""

    def limit(piece: Piece) -> int:
        return piece.per_board or piece.total or 0

    pieces = [
        (str(kind), piece)
        for kind, piece in scope.pack.pieces.items()
        if shown.board.holds_kind(kind, scope)
        and not (limit(piece) == 1 and obstacle(scope, shown.id, kind, UNPLACED))
    ]
    return sorted(pieces, key=lambda each: limit(each[1]) == 1)


def _in_hand(shown: ShownBoard, asked: dict[str, Any]) -> dict[str, Any]:
    """What a tap on `square` picked: one of its pieces, or the empty square itself."""
    typed, kind, adding = asked.get("square", ""), asked.get("kind"), "adding" in asked
    parsed, grid = Square.parse(typed), shown.board.grid
    square = str(parsed) if parsed and grid and grid.has(parsed) else ""
    if typed == UNPLACED:
        waiting = next((each for each in shown.waiting if each.id == kind and not adding), None)
        return {"square": UNPLACED, "held": waiting} if waiting or adding else {}
    tiles = [] if adding else shown.tiles.get(square, [])
    if not (tile := next((each for each in tiles if kind in (None, each.kind.id)), None)):
        return {"square": square}
    return {
        "square": tile.first,
        "held": tile.kind,
        "stretching": "stretch" in asked,
        "others": [each for each in tiles if each is not tile],
    }
