"""Boards, worked out for drawing: a list by kind, and for a grid its squares."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from scripts_engine.expressions import Scope
from scripts_engine.facts import Board, Piece, place_words
from scripts_engine.squares import UNPLACED, Area, Square, far_end, near_end
from scripts_engine.state import Key, key_of


@dataclass(frozen=True, slots=True)
class ShownKind:
    id: str
    key: str
    label: str
    piece: Piece | None
    places: list[str]  # in a player's words
    waiting: int  # how many have no square yet


@dataclass(frozen=True, slots=True)
class Tile:
    """A piece on a square. A long tile has one on each square that it covers."""

    kind: ShownKind
    first: str
    far: str | None
    is_first: bool


@dataclass(frozen=True, slots=True)
class ShownBoard:
    id: str
    board: Board
    kinds: list[ShownKind]
    area: Area | None = None
    tiles: dict[str, list[Tile]] = field(default_factory=dict)

    @property
    def placed(self) -> list[ShownKind]:
        return [kind for kind in self.kinds if kind.places]

    @property
    def waiting(self) -> list[ShownKind]:
        return [kind for kind in self.kinds if kind.waiting]


@dataclass(frozen=True, slots=True)
class BoardInBrief:
    """All that a link to a board needs."""

    id: str
    board: Board
    has_pieces: bool
    waiting: bool  # some have no square yet


def _in_play(scope: Scope) -> Iterator[tuple[str, Board]]:
    for name, board in scope.pack.boards.items():
        if board.label and board.live(scope, Key("piece", name, "")):
            yield name, board


def boards_in_brief(scope: Scope) -> list[BoardInBrief]:
    briefs = []
    for name, board in _in_play(scope):
        kinds = scope.kinds(name)
        waiting = any(UNPLACED in scope.stored_places(name, kind) for kind in kinds)
        briefs.append(BoardInBrief(name, board, bool(kinds), waiting))
    return briefs


def shown_boards(scope: Scope) -> list[ShownBoard]:
    return [shown_board(scope, name, board) for name, board in _in_play(scope)]


def shown_board(scope: Scope, name: str, board: Board) -> ShownBoard:
    kinds = [_kind(scope, name, kind) for kind in scope.kinds(name)]
    if not board.grid:
        return ShownBoard(name, board, kinds)
    tiles: dict[Square, list[Tile]] = {}
    for kind in kinds:
        for stored in scope.stored_places(name, kind.id):
            first, far = near_end(stored), far_end(stored)
            ends = [end for end in map(Square.parse, (first, far)) if end]
            for square in scope.metered(Area.around(ends).squares if ends else [], 2):
                tiles.setdefault(square, []).append(Tile(kind, first, far, square == ends[0]))
    area = Area.around([*(board.window or board.grid), *tiles])
    by_name = {str(square): on_it for square, on_it in tiles.items()}
    return ShownBoard(name, board, kinds, area, by_name)


def _kind(scope: Scope, board: str, kind: str) -> ShownKind:
    stored = scope.stored_places(board, kind)
    places = [place_words(scope, each) for each in stored if each != UNPLACED]
    key, piece = key_of("piece", kind, board), scope.pack.pieces.get(kind)
    return ShownKind(kind, key, scope.words(kind), piece, places, stored.count(UNPLACED))
