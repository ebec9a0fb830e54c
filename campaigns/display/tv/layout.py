"""Fits panels of rows into the TV's two columns, and returns what finds no room.

A row is shown whole or not at all, since half a rule is a wrong rule. Sizes are in em, and follow
static/css/tv.css. Letters are taken to be as wide as in a bold face, so a row never needs more.
"""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from math import ceil
from typing import Literal

from scripts_engine.expressions import plain

WORD = re.compile(r"[^ \t\n]+")  # a no-break space does not end one
LINE_HEIGHT = 1.2
COLUMN_HEIGHT = 22.9
PANEL_FRAME = 2.1  # its heading, its border and the gap below it
ROW_WIDTH = 22.6
ROW_PADDING = 0.5
GAP = 0.6  # between the parts of a row
MARKER_WIDTH = 1.4  # a step's number, or a tick box
NAME_SIZE = 1.25
NUMBER_SIZE = 1.6
NUMBER_HEIGHT = 2.0  # with its meter


@dataclass(frozen=True, kw_only=True)
class TvRow:
    """One line of a panel. `name` and `text` may have a pack's bold marks."""

    name: str = ""
    text: str = ""
    step: int | None = None
    is_ticked: bool | None = None  # None if it has no tick box
    colour: str = ""
    number: str = ""
    unit: str = ""
    meter: tuple[int, int] | None = None  # how much, of how much
    is_shielded: bool = False

    @property
    def height(self) -> float:
        width = ROW_WIDTH
        if self.step or self.is_ticked is not None:
            width -= MARKER_WIDTH + GAP
        if self.number:
            number = width_of(self.number) * NUMBER_SIZE + width_of(f" {self.unit}")
            width -= number + GAP + (MARKER_WIDTH if self.is_shielded else 0)
        name = f"{self.name} W" if self.colour else self.name  # a letter's room for the dot
        lines = line_count(name, width / NAME_SIZE) * NAME_SIZE + line_count(self.text, width)
        content = max(lines * LINE_HEIGHT, NUMBER_HEIGHT if self.number else MARKER_WIDTH)
        return content + ROW_PADDING


@dataclass(frozen=True)
class TvPanel:
    heading: str
    rows: list[TvRow]
    look: Literal["", "enemies", "paper"] = ""
    is_ordered: bool = False  # so no row is shown after one that is left out
    may_continue: bool = False  # in the other column


@dataclass
class Column:
    panels: list[TvPanel] = field(default_factory=list)
    room: float = COLUMN_HEIGHT

    def add(self, panel: TvPanel) -> list[TvRow]:
        """Takes as many of the panel's rows as fit, and returns the others."""
        extra_lines = line_count(panel.heading.upper(), ROW_WIDTH) - 1
        room = self.room - PANEL_FRAME - extra_lines * LINE_HEIGHT
        shown: list[TvRow] = []
        left: list[TvRow] = []
        for row in panel.rows:
            if (left and panel.is_ordered) or room < MARKER_WIDTH or row.height > room:
                left.append(row)
            else:
                shown.append(row)
                room -= row.height
        if shown:
            self.panels.append(replace(panel, rows=shown))
            self.room = room
        return left


def lay_out(panels: list[TvPanel]) -> tuple[list[list[TvPanel]], list[TvPanel]]:
    """Returns the columns, and what was left out. Earlier panels get their room first."""
    columns = [Column(), Column()]
    left_out = []
    for panel in panels:
        first, other = sorted(columns, key=lambda column: -column.room)
        if panel.is_ordered and panel.may_continue:  # so that it reads from left to right
            first, other = columns
        rest = first.add(panel)
        if rest and panel.may_continue:
            rest = other.add(replace(panel, rows=rest))
        if rest:
            left_out.append(replace(panel, rows=rest))
    return [column.panels for column in columns if column.panels], left_out


def line_count(text: str, width: float) -> int:
    """Returns how many lines the text takes, when it wraps between words."""
    width = max(width, 2)
    lines, room = 0, 0.0
    for word in WORD.findall(plain(text)):
        needed = width_of(word)
        if needed > room:
            # A word that is longer than a line breaks, and each break may waste a letter's room.
            taken = 1 if needed <= width else ceil(needed / (width - 1))
            lines += taken
            room = width if taken == 1 else 0
        room -= needed + width_of(" ")
    return lines


def width_of(text: str) -> float:
    return sum(map(_letter_width, text))


def _letter_width(letter: str) -> float:
    if letter in " iIjl.,:;'’·":
        return 0.29
    if letter in "frt-()!":
        return 0.36
    if letter in "mwMW%@—…":
        return 0.96
    if unicodedata.east_asian_width(letter) in ("W", "F"):
        return 1.25
    if letter.isascii():
        return 0.75 if letter.isupper() else 0.58
    return 0.9 if letter.isupper() else 0.7
