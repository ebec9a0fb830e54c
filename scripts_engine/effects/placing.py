"""Putting pieces on boards and taking them off, within the pack's limits."""

from typing import Any

from scripts_engine.effects.run import Run
from scripts_engine.errors import Refused
from scripts_engine.expressions import Scope
from scripts_engine.facts import check_far_end, counted_with, in_order, is_place, obstacle
from scripts_engine.squares import UNPLACED, near_end, span
from scripts_engine.state import key_of


def put(run: Run, board: str, kind: str, place: Any, far: Any, *, strict: bool) -> None:
    """Adds a piece. A group's placing is `strict`, and may be refused; the book's never is."""
    if not is_place(run, board, place):
        raise run.fault(f"`{place}` is not a place on `{board}`")
    if far not in (None, UNPLACED, place):
        check_far_end(run, board, kind, place, far)
    if problem := obstacle(run, board, kind, place):
        if strict:
            raise Refused(problem)
        for holder in _one_only(run, board, kind):
            take(run, holder, kind, None, None)
        if obstacle(run, board, kind, place):
            return
    stored = span(place, None if far == UNPLACED else far)
    run.write(key_of("piece", kind, board), in_order([*run.stored_places(board, kind), stored]))


def take(run: Run, board: str, kind: str, place: Any, count: int | None) -> None:
    stored = run.stored_places(board, kind)
    there = [index for index, each in enumerate(stored) if place is None or near_end(each) == place]
    if going := set(there[:count]):
        staying = [each for index, each in enumerate(stored) if index not in going]
        run.write(key_of("piece", kind, board), staying)


def _one_only(scope: Scope, board: str, kind: str) -> list[str]:
    """The boards that a one-only piece leaves, so that it can move to a new place."""
    piece = scope.pack.pieces.get(kind)
    if piece and piece.total == 1:
        return counted_with(scope, board)
    return [board] if piece and piece.per_board == 1 else []
