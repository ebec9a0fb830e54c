"""The page on which a grid is edited: the pieces to add, and the one that is in hand."""

from collections.abc import Mapping

from scripts_engine import UNPLACED, Square
from scripts_engine.expressions import Scope
from scripts_engine.facts import Piece, obstacle
from scripts_engine.scene import ShownBoard


def palette(scope: Scope, shown: ShownBoard) -> list[tuple[str, Piece]]:
    """Returns the pieces that can be added, common kinds first. A unique piece shows until used."""
    pieces = []
    for kind, piece in scope.pack.pieces.items():
        if not shown.board.holds_kind(kind, scope):
            continue
        used_up = _is_unique(piece) and obstacle(scope, shown.id, kind, UNPLACED)
        if not used_up:
            pieces.append((str(kind), piece))
    return sorted(pieces, key=lambda each: _is_unique(each[1]))


def _is_unique(piece: Piece) -> bool:
    return (piece.per_board or piece.total) == 1


def in_hand(shown: ShownBoard, asked: Mapping[str, str]) -> dict[str, object]:
    """Returns what a tap on `square` picked: one of its pieces, or the empty square itself."""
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
