"""Where pieces may stand, and how many of them."""

from collections import Counter

from scripts_engine.errors import Refused
from scripts_engine.expressions import Scope
from scripts_engine.json_types import Json
from scripts_engine.language import _
from scripts_engine.squares import UNPLACED, Square, far_end, near_end

MAX_OF_A_KIND = 200


def place_words(scope: Scope, stored: Json) -> str:
    if stored == UNPLACED:
        return _("no square yet")
    if far := far_end(stored):
        return _("%(first)s to %(last)s") % {"first": near_end(stored), "last": far}
    return scope.words(stored)


def in_order(places: list[Json]) -> list[Json]:
    """Returns the places sorted: numbers, then squares row by row, then words."""

    def order(place: Json) -> tuple[int, Json]:
        if isinstance(place, int):
            return 0, place
        if square := Square.parse(near_end(place)):
            return 1, square
        return 2, place

    return sorted(places, key=order)


def is_place(scope: Scope, board: str, place: Json) -> bool:
    declared = scope.pack.boards[board]
    if not declared.grid:
        return isinstance(place, str | int) and place in declared.places.options(scope)
    if place == UNPLACED:
        return True
    square = Square.parse(place)
    return square is not None and declared.grid.has(square) and str(square) == place


def check_far_end(scope: Scope, board: str, kind: str, place: Json, far: Json) -> None:
    piece = scope.pack.pieces.get(kind)
    if not (piece and piece.long):
        problem = _("%(piece)s covers one square, so it has no far end.")
        raise Refused(problem % {"piece": scope.words(kind)})
    if not (Square.parse(place) and Square.parse(far) and is_place(scope, board, far)):
        raise Refused(_("A long piece needs two squares on the board: its first and its last."))


def obstacle(scope: Scope, board: str, kind: str, place: Json) -> str:
    """Returns why one more piece cannot go there, if it cannot."""
    return broken_limit(scope, board, kind, [*scope.places(board, kind), place])


def broken_limit(scope: Scope, board: str, kind: str, places: list[Json]) -> str:
    """Returns why a board cannot hold pieces of one kind in all these places, if it cannot."""
    label = scope.words(kind)
    piece = scope.pack.pieces.get(kind)
    limit = piece.per_board if piece and piece.per_board else MAX_OF_A_KIND
    for place, count in Counter(scope.metered(places, 2)).items():
        if count > 1 and place != UNPLACED:
            problem = _("%(place)s already has that piece: %(piece)s.")
            return problem % {"place": scope.words(place), "piece": label}
    if len(places) > limit:
        problem = _("%(board)s already holds its limit of %(limit)s: %(piece)s.")
        return problem % {"board": scope.words(board), "limit": limit, "piece": label}
    if piece and piece.total:
        others = [each for each in counted_with(scope, board) if each != board]
        if len(places) + sum(len(scope.places(each, kind)) for each in others) > piece.total:
            problem = _("The game has only %(total)s of that piece: %(piece)s.")
            return problem % {"total": piece.total, "piece": label}
    return ""


def counted_with(scope: Scope, board: str) -> list[str]:
    """Returns the boards that share a `total`. A hidden board holds copies, and counts alone."""
    boards = scope.pack.boards
    return [name for name in boards if boards[name].label] if boards[board].label else [board]
