"""Squares of a grid: a letter down and a number across, as in `H-1`."""

import re
import string
import unicodedata
from typing import Any, NamedTuple

from scripts_engine.json_types import Json

UNPLACED = "unplaced"
NO_SQUARE = "?"  # what a player types for `UNPLACED`, in any language

_SQUARE = re.compile(r"([A-Z])[\s\-‐‑–—_.,]*([0-9]{1,3})")


class Square(NamedTuple):
    row: str
    column: int

    def __str__(self) -> str:
        return f"{self.row}-{self.column}"

    @staticmethod
    def parse(typed: Json) -> "Square | None":
        """Returns the square that was typed, if any. `h1`, `H 1` and `h-1` are one square."""
        text = unicodedata.normalize("NFKC", str(typed)).strip().upper()
        found = _SQUARE.fullmatch(text)
        return Square(found[1], int(found[2])) if found else None


class Area(NamedTuple):
    """A rectangle of squares."""

    first: Square
    last: Square

    def __str__(self) -> str:
        return f"{self.first} to {self.last}"

    @classmethod
    def around(cls, squares: list[Square]) -> "Area":
        rows, columns = zip(*squares, strict=True)
        return cls(Square(min(rows), min(columns)), Square(max(rows), max(columns)))

    @property
    def rows(self) -> list[str]:
        return [row for row in string.ascii_uppercase if self.first.row <= row <= self.last.row]

    @property
    def columns(self) -> range:
        return range(self.first.column, self.last.column + 1)

    @property
    def squares(self) -> list[Square]:
        return [Square(row, column) for row in self.rows for column in self.columns]

    def has(self, square: Square) -> bool:
        return self.first.row <= square.row <= self.last.row and square.column in self.columns


def span(place: Json, far: Json) -> Json:
    """Returns a piece's place as it is stored.

    A long tile is stored as `first:far`. Rules and facts know it by its first square.
    """
    return f"{place}:{far}" if far and far != place else place


def near_end(stored: Json) -> Any:
    return stored.partition(":")[0] if isinstance(stored, str) else stored


def far_end(stored: Json) -> str | None:
    return (stored.partition(":")[2] or None) if isinstance(stored, str) else None
