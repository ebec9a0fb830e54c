"""The verbs that change boards."""

from typing import Annotated

from pydantic import Field

from scripts_engine.effects import placing
from scripts_engine.effects.effect import Effect
from scripts_engine.effects.run import Run
from scripts_engine.errors import Where
from scripts_engine.expressions import (
    ANYTHING,
    NOTHING,
    Locals,
    NamingOperand,
    Value,
    constant,
    default_to,
    names,
)
from scripts_engine.squares import UNPLACED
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
            placing.put(run, board, kind, place, far, strict=self.strict)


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
            placing.take(run, board, kind, place, self.count)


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
