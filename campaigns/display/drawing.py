"""Where a grid's pieces go: in a picture that scales to any size, or in squares to tap."""

import math
from dataclasses import dataclass

from scripts_engine import Area, Square
from scripts_engine.scene import Scene, ShownBoard, ShownKind, Tile

SIDE = 40  # of a square, in the picture's units
MARGIN = 26  # for the letters and numbers
LEAF = 6  # the most columns that stay 44 px wide on the narrowest phone


@dataclass(frozen=True)
class DrawnPiece:
    """A piece in the picture."""

    kind: ShownKind
    x: int
    y: int
    scale: float


@dataclass(frozen=True)
class Picture:
    shown: ShownBoard
    width: int = 0
    height: int = 0
    lines: str = ""
    labels: tuple[tuple[str, int, int], ...] = ()
    spans: tuple[tuple[int, int, int, int], ...] = ()  # the outlines of long tiles
    drawn: tuple[DrawnPiece, ...] = ()


@dataclass(frozen=True)
class Leaf:
    """Some of a grid's columns. Each row is its letter, and its squares with their tiles."""

    columns: list[int]
    rows: list[tuple[str, list[tuple[str, list[Tile]]]]]
    shifted: bool  # its chequer starts on the other colour


def boards(scene: Scene) -> list[Picture]:
    return [picture(shown) for shown in scene.boards if shown.board.listed]


def picture(shown: ShownBoard) -> Picture:
    if not (area := shown.area):
        return Picture(shown)
    width, height = (MARGIN + SIDE * len(axis) for axis in (area.columns, area.rows))
    lines = [f"M{x} {MARGIN}V{height}" for x in range(MARGIN, width + 1, SIDE)]
    lines += [f"M{MARGIN} {y}H{width}" for y in range(MARGIN, height + 1, SIDE)]
    middle = MARGIN + SIDE // 2
    labels = [(str(column), middle + SIDE * n, 17) for n, column in enumerate(area.columns)]
    labels += [(row, 11, middle + SIDE * n + 6) for n, row in enumerate(area.rows)]
    spans, drawn = [], []
    for square, tiles in shown.tiles.items():
        firsts = [tile for tile in tiles if tile.is_first]
        spans += [_span(area, tile) for tile in firsts if tile.far]
        drawn += _drawn(_corner(area, square), firsts)
    return Picture(shown, width + 1, height + 1, "".join(lines), (*labels,), (*spans,), (*drawn,))


def _corner(area: Area, name: str | None) -> tuple[int, int]:
    square = Square.parse(name)
    assert square
    return (
        MARGIN + SIDE * (square.column - area.first.column),
        MARGIN + SIDE * (ord(square.row) - ord(area.first.row)),
    )


def _span(area: Area, tile: Tile) -> tuple[int, int, int, int]:
    (x1, y1), (x2, y2) = _corner(area, tile.first), _corner(area, tile.far)
    return min(x1, x2) + 2, min(y1, y2) + 2, abs(x2 - x1) + SIDE - 4, abs(y2 - y1) + SIDE - 4


def _drawn(corner: tuple[int, int], tiles: list[Tile]) -> list[DrawnPiece]:
    """Pieces that share a square shrink to fit it. Two stand on its diagonal."""
    across = math.ceil(math.sqrt(len(tiles))) or 1
    cells = [0, 3] if len(tiles) == 2 else range(len(tiles))
    step = SIDE // across
    return [
        DrawnPiece(
            tile.kind,
            corner[0] + cell % across * step,
            corner[1] + cell // across * step,
            round(1 / across, 2),
        )
        for cell, tile in zip(cells, tiles, strict=True)
    ]


def leaves(shown: ShownBoard) -> list[Leaf]:
    assert shown.area
    columns = list(shown.area.columns)
    size = math.ceil(len(columns) / math.ceil(len(columns) / LEAF))
    starts = range(0, len(columns), size)
    return [_leaf(shown, shown.area.rows, columns[n : n + size], n % 2 == 1) for n in starts]


def _leaf(shown: ShownBoard, rows: list[str], columns: list[int], shifted: bool) -> Leaf:
    names = {row: [str(Square(row, column)) for column in columns] for row in rows}
    squares = [(row, [(name, shown.tiles.get(name, [])) for name in names[row]]) for row in rows]
    return Leaf(columns, squares, shifted)
