"""Putting pieces on boards and taking them off, within the pack's limits."""

from collections import Counter
from typing import Any

from scripts_engine.effects.run import Run
from scripts_engine.errors import Refused
from scripts_engine.expressions import Scope
from scripts_engine.facts import MAX_OF_A_KIND
from scripts_engine.squares import UNPLACED, Square, near_end, span
from scripts_engine.state import key_of


def put(run: Run, board: str, kind: str, place: Any, far: Any, *, strict: bool) -> None:
    """Adds a piece. A group's placing is `strict`, and may be refused; the book's never is."""
    if not is_place(run, board, place):
        raise run.fault(f"`{place}` is not a place on `{board}`")
    if far not in (None, UNPLACED, place):
        check_far_end(run, board, kind, place, far)
    problem = obstacle(run, board, kind, place)
    if problem and strict:
        raise Refused(problem)
    if problem:
        for holder in _one_only(run, board, kind):
            take(run, holder, kind, None, None)
    if not (problem and obstacle(run, board, kind, place)):
        stored = span(place, None if far == UNPLACED else far)
        run.write(key_of("piece", kind, board), in_order([*run.stored_places(board, kind), stored]))


def take(run: Run, board: str, kind: str, place: Any, count: int | None) -> None:
    stored = run.stored_places(board, kind)
    there = [n for n, each in enumerate(stored) if place is None or near_end(each) == place]
    if going := set(there[:count]):
        run.write(key_of("piece", kind, board), [s for n, s in enumerate(stored) if n not in going])


def in_order(places: list[Any]) -> list[Any]:
    """Numbers, then squares row by row, then words."""

    def order(place: Any) -> tuple[int, Any]:
        if isinstance(place, int):
            return 0, place
        return (1, square) if (square := Square.parse(near_end(place))) else (2, place)

    return sorted(places, key=order)


def is_place(scope: Scope, board: str, place: Any) -> bool:
    declared = scope.pack.boards[board]
    if declared.grid:
        square = Square.parse(place)
        return place == UNPLACED or bool(
            square and declared.grid.has(square) and str(square) == place
        )
    return isinstance(place, str | int) and place in declared.places.options(scope)


def check_far_end(scope: Scope, board: str, kind: str, place: Any, far: Any) -> None:
    piece = scope.pack.pieces.get(kind)
    if not (piece and piece.long):
        raise Refused(f"{scope.words(kind)} covers one square, so it has no far end.")
    if not (Square.parse(place) and Square.parse(far) and is_place(scope, board, far)):
        raise Refused("A far end needs two squares on the board: the first, and the last.")


def obstacle(scope: Scope, board: str, kind: str, place: Any) -> str:
    """Why one more piece cannot go there, if it cannot."""
    return broken_limit(scope, board, kind, [*scope.places(board, kind), place])


def broken_limit(scope: Scope, board: str, kind: str, places: list[Any]) -> str:
    """Why a board cannot hold pieces of one kind in all these places, if it cannot."""
    label, piece = scope.words(kind), scope.pack.pieces.get(kind)
    scope.spend(2 * len(places))
    limit = piece.per_board if piece and piece.per_board else MAX_OF_A_KIND
    for place, count in Counter(places).items():
        if count > 1 and place != UNPLACED:
            return f"{scope.words(place)} already has that piece: {label}."
    if len(places) > limit:
        return f"{scope.words(board)} already holds its limit of {limit}: {label}."
    if piece and piece.total:
        others = [each for each in _counted_with(scope, board) if each != board]
        if len(places) + sum(len(scope.places(each, kind)) for each in others) > piece.total:
            return f"The game has only {piece.total} of that piece: {label}."
    return ""


def _counted_with(scope: Scope, board: str) -> list[str]:
    """The boards that share a `total`. A hidden board holds copies, and counts alone."""
    boards = scope.pack.boards
    return [name for name in boards if boards[name].label] if boards[board].label else [board]


def _one_only(scope: Scope, board: str, kind: str) -> list[str]:
    """The boards that a one-only piece leaves, so that it can move to a new place."""
    piece = scope.pack.pieces.get(kind)
    if piece and piece.total == 1:
        return _counted_with(scope, board)
    return [board] if piece and piece.per_board == 1 else []
