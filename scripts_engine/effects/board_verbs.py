"""The verbs that change boards."""

from typing import Annotated

from pydantic import Field

from scripts_engine.effects.effect import Effect
from scripts_engine.effects.run import Run
from scripts_engine.errors import Refused, Where
from scripts_engine.expressions import (
    ANYTHING,
    NOTHING,
    Locals,
    NamingOperand,
    Scope,
    Value,
    constant,
    default_to,
    names,
)
from scripts_engine.facts import check_far_end, counted_with, in_order, is_place, obstacle
from scripts_engine.json_types import Json
from scripts_engine.squares import UNPLACED, near_end, span
from scripts_engine.state import key_of

BoardName = Annotated[NamingOperand, names("board"), ANYTHING]
PieceKind = Annotated[NamingOperand, names("piece"), ANYTHING]


class Put(Effect):
    put: PieceKind
    board: BoardName
    place: Value = constant(UNPLACED)
    far: Value = default_to(NOTHING)
    count: int = Field(1, ge=1, le=100)
    strict: bool = False

    def where(self) -> Where:
        return self.put.where

    def apply(self, run: Run, local: Locals) -> None:
        board = self.board.among(run.pack.boards, run, local)
        kind = self.put.among((*run.pack.pieces, *run.seats), run, local)
        place = self.place.storable(run, local)
        far = self.far.storable(run, local)
        for _ in range(self.count):
            _put(run, board, kind, place, far, strict=self.strict)


class Take(Effect):
    """Takes pieces off a board: of one kind or `any`, from one place or all, a few or all."""

    take: PieceKind
    board: BoardName
    place: Value = default_to(NOTHING)
    count: int | None = Field(None, ge=1)

    def where(self) -> Where:
        return self.take.where

    def apply(self, run: Run, local: Locals) -> None:
        board = self.board.among(run.pack.boards, run, local)
        place = self.place.storable(run, local)
        if self.take.constant == "any":
            kinds = run.kinds(board)
        else:
            kinds = [self.take.among((*run.pack.pieces, *run.seats), run, local)]
        for kind in kinds:
            _take(run, board, kind, place, self.count)


class Copy(Effect):
    """Makes one board the same as another. With a hidden board, that is a checkpoint."""

    original: BoardName = Field(alias="copy")
    to: BoardName

    def where(self) -> Where:
        return self.original.where

    def apply(self, run: Run, local: Locals) -> None:
        original = self.original.among(run.pack.boards, run, local)
        to = self.to.among(run.pack.boards, run, local)
        for kind in (*run.kinds(original), *run.kinds(to)):
            run.write(key_of("piece", kind, to), run.stored_places(original, kind))


def _put(run: Run, board: str, kind: str, place: Json, far: Json, *, strict: bool) -> None:
    """Adds a piece. A group's placing is `strict`, and may be refused; the book's never is."""
    if not is_place(run, board, place):
        raise run.fault(f"`{place}` is not a place on `{board}`")
    if far not in (None, UNPLACED, place):
        check_far_end(run, board, kind, place, far)
    if problem := obstacle(run, board, kind, place):
        if strict:
            raise Refused(problem)
        for holder in _one_only(run, board, kind):
            _take(run, holder, kind, None, None)
        if obstacle(run, board, kind, place):
            return
    stored = span(place, None if far == UNPLACED else far)
    run.write(key_of("piece", kind, board), in_order([*run.stored_places(board, kind), stored]))


def _take(run: Run, board: str, kind: str, place: Json, count: int | None) -> None:
    stored = run.stored_places(board, kind)
    there = [index for index, each in enumerate(stored) if place is None or near_end(each) == place]
    if going := set(there[:count]):
        staying = [each for index, each in enumerate(stored) if index not in going]
        run.write(key_of("piece", kind, board), staying)


def _one_only(scope: Scope, board: str, kind: str) -> list[str]:
    """Returns the boards that a one-only piece leaves, so that it can move to a new place."""
    piece = scope.pack.pieces.get(kind)
    if piece and piece.total == 1:
        return counted_with(scope, board)
    return [board] if piece and piece.per_board == 1 else []
