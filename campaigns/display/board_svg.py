"""Where a grid's pieces go: in a picture that scales to any size, or in squares to tap."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from scripts_engine import Area, Square
from scripts_engine.scene import Scene, ShownBoard, ShownKind, Tile

SQUARE_SIZE = 40  # of a square, in the picture's units
MARGIN = 26  # for the letters and numbers
INSET = 2  # of a long tile's outline from its squares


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
    labels: Sequence[tuple[str, int, int]] = ()
    spans: Sequence[tuple[int, int, int, int]] = ()  # the outlines of long tiles
    drawn: Sequence[DrawnPiece] = ()


def boards(scene: Scene) -> list[Picture]:
    """Returns a picture of each listed board."""
    return [picture(shown) for shown in scene.boards if shown.board.listed]


def picture(shown: ShownBoard) -> Picture:
    """Returns the geometry of a board's SVG: its grid, its labels and its tiles."""
    if not (area := shown.area):
        return Picture(shown)
    width = MARGIN + SQUARE_SIZE * len(area.columns)
    height = MARGIN + SQUARE_SIZE * len(area.rows)
    lines = [f"M{x} {MARGIN}V{height}" for x in range(MARGIN, width + 1, SQUARE_SIZE)]
    lines += [f"M{MARGIN} {y}H{width}" for y in range(MARGIN, height + 1, SQUARE_SIZE)]
    spans = []
    drawn = []
    for square, tiles in shown.tiles.items():
        firsts = [tile for tile in tiles if tile.is_first]
        spans += [_span(area, tile) for tile in firsts if tile.far]
        drawn += _drawn(_corner(area, square), firsts)
    return Picture(shown, width + 1, height + 1, "".join(lines), _labels(area), spans, drawn)


def _labels(area: Area) -> list[tuple[str, int, int]]:
    """Returns the column numbers and the row letters, each with where its text goes."""
    middle = MARGIN + SQUARE_SIZE // 2
    labels = []
    for index, column in enumerate(area.columns):
        labels.append((str(column), middle + SQUARE_SIZE * index, 17))
    for index, row in enumerate(area.rows):
        labels.append((row, 11, middle + SQUARE_SIZE * index + 6))
    return labels


def _corner(area: Area, name: str | None) -> tuple[int, int]:
    square = Square.parse(name)
    assert square
    return (
        MARGIN + SQUARE_SIZE * (square.column - area.first.column),
        MARGIN + SQUARE_SIZE * (ord(square.row) - ord(area.first.row)),
    )


def _span(area: Area, tile: Tile) -> tuple[int, int, int, int]:
    x1, y1 = _corner(area, tile.first)
    x2, y2 = _corner(area, tile.far)
    width = abs(x2 - x1) + SQUARE_SIZE - 2 * INSET
    height = abs(y2 - y1) + SQUARE_SIZE - 2 * INSET
    return min(x1, x2) + INSET, min(y1, y2) + INSET, width, height


def _drawn(corner: tuple[int, int], tiles: list[Tile]) -> list[DrawnPiece]:
    """Returns where one square's pieces go.

    Several shrink to fit, and two stand on its diagonal.
    """
    across = math.ceil(math.sqrt(len(tiles))) or 1
    cells = [0, 3] if len(tiles) == 2 else range(len(tiles))
    step = SQUARE_SIZE // across
    left, top = corner
    drawn = []
    for cell, tile in zip(cells, tiles, strict=True):
        row, column = divmod(cell, across)
        x = left + column * step
        y = top + row * step
        drawn.append(DrawnPiece(tile.kind, x, y, scale=round(1 / across, 2)))
    return drawn


def rows(shown: ShownBoard) -> list[tuple[str, list[tuple[str, list[Tile]]]]]:
    """Returns each row's letter, and the name and tiles of each of its squares."""
    assert shown.area
    found = []
    for row in shown.area.rows:
        names = [str(Square(row, column)) for column in shown.area.columns]
        found.append((row, [(name, shown.tiles.get(name, [])) for name in names]))
    return found
