"""Taps on a board, which say less than the moves that they make."""

from django.utils.translation import gettext as _

from campaigns.models import Campaign
from campaigns.saves.position import Position
from campaigns.writes.game import journal, play
from scripts_engine import Move, Refused, Square
from scripts_engine.scene import Scene, ShownBoard


def tap_board(
    campaign: Campaign, revision: int, move: Move, author: str, tap: str = ""
) -> Position:
    with journal.locked(campaign, revision, tap=tap, allow_newer_marks=True) as campaign:
        position = Position.load_locked(campaign)
        return play.append_move(position, _keeping_shape(position.scene, move), author)


def _keeping_shape(scene: Scene, move: Move) -> Move:
    """Returns the move with a long tile's far end moved along, since a tap names one square."""
    given = {name: typed[0] for name, typed in move.answers.items() if typed and typed[0]}
    shown = _board_moved_on(scene, given.get("board"), move.name)
    first = Square.parse(given.get("square"))
    to = Square.parse(given.get("to"))
    if "far" in given or not (shown and first and to) or to == first:
        return move
    far = _far_end(shown, first, given.get("kind"))
    if not far:
        return move
    row = chr(ord(far.row) + ord(to.row) - ord(first.row))
    far = Square(row, far.column + to.column - first.column)
    grid = shown.board.grid
    if grid and grid.has(to) and not grid.has(far):
        raise Refused(
            _("From %(square)s, the piece’s far end would be off the board.") % {"square": to}
        )
    return Move(move.name, {**move.answers, "far": [str(far)]})


def _board_moved_on(scene: Scene, board_id: str | None, move_name: str) -> ShownBoard | None:
    for shown in scene.boards:
        edits = shown.board.edits
        if shown.id == board_id and edits and edits.move == move_name:
            return shown
    return None


def _far_end(shown: ShownBoard, first: Square, kind: str | None) -> Square | None:
    for tile in shown.tiles.get(str(first), []):
        if tile.is_first and tile.kind.id == kind:
            return Square.parse(tile.far)
    return None
