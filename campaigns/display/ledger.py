"""Facts as the sheet, Pack up and the recap list them: each with its top, its unit and its age."""

from dataclasses import dataclass, replace
from functools import cached_property

from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext

from campaigns.display.kinds import kind_of
from campaigns.display.printed import Printed, as_of_words
from campaigns.saves.moments import Moments
from campaigns.saves.position import Position
from scripts_engine import listed
from scripts_engine.facts import (
    BlankCell,
    Shown,
    ShownBlank,
    ShownSticker,
)
from scripts_engine.scene import Panel


@dataclass(frozen=True)
class PrintedPanel:
    """What is printed of the whole table, of one card or of one seat."""

    name: str
    facts: list[Printed]
    stickers: list[ShownSticker]
    is_retired: bool

    @property
    def long_lists(self) -> list[Printed]:
        return [fact for fact in self.facts if fact.is_long]

    @property
    def but_for_long_lists(self) -> list[Printed]:
        return [fact for fact in self.facts if not fact.is_long]


@dataclass(frozen=True)
class PrintedCell:
    blank: BlankCell
    words: str  # what was typed, or the word for a tick
    is_old: bool  # play has gone on since it was typed
    as_of: str


@dataclass(frozen=True)
class PrintedSpace:
    """One of the sheet's blanks. Each row is its label and its cells."""

    label: str
    columns: list[str]
    rows: list[tuple[str, list[PrintedCell]]]
    tick: bool

    @property
    def cells(self) -> list[PrintedCell]:
        return [cell for _, cells in self.rows for cell in cells]

    @property
    def filled_cells(self) -> list[PrintedCell]:
        return [cell for cell in self.cells if cell.blank.text]

    @property
    def filled_rows(self) -> list[tuple[str, list[PrintedCell]]]:
        return [(row, cells) for row, cells in self.rows if any(each.blank.text for each in cells)]

    @cached_property
    def as_of(self) -> str:
        """Returns the age that all its filled cells share, so that a table says it once."""
        ages = {cell.as_of for cell in self.filled_cells}
        return ages.pop() if len(ages) == 1 else ""


def printed_spaces(moments: Moments) -> list[PrintedSpace]:
    return [_space(moments, space) for space in moments.position.scene.spaces]


def filled_cells(position: Position) -> list[PrintedCell]:
    """Returns the cells of the sheet's blanks that the group has filled in."""
    spaces = printed_spaces(Moments(position)) if position.scene.filled_in else []
    return [cell for space in spaces for cell in space.filled_cells]


def _space(moments: Moments, space: ShownBlank) -> PrintedSpace:
    rows = [(row, [_cell(moments, space, cell) for cell in cells]) for row, cells in space.rows]
    return PrintedSpace(space.label, space.columns, rows, space.tick)


def _cell(moments: Moments, space: ShownBlank, cell: BlankCell) -> PrintedCell:
    words = gettext("Yes") if space.tick and cell.text else cell.text
    if not (cell.text and moments.is_old(cell.key)):
        return PrintedCell(cell, words, is_old=False, as_of="")
    typed_at = date_format(localtime(moments.position.origins[cell.key].when), gettext("j F, H:i"))
    as_of = as_of_words(moments.earlier_turn(cell.key) or typed_at)
    return PrintedCell(cell, words, is_old=True, as_of=as_of)


def printed_panel(moments: Moments, panel: Panel) -> PrintedPanel:
    """Returns a panel's facts, but for a value that only repeats a track."""
    tracks = {(track.label, track.text) for track in panel.tracks}
    values = [value for value in panel.values if (value.label, value.text) not in tracks]
    facts = [printed(moments, fact) for fact in (*panel.tracks, *values)]
    return PrintedPanel(panel.name, facts, panel.stickers, panel.retired)


def alike_together(moments: Moments, panels: list[Panel]) -> list[PrintedPanel]:
    """Returns the panels with those that read the same as one, so a long roster fits a page."""
    groups: dict[object, list[PrintedPanel]] = {}
    for panel in panels:
        each = printed_panel(moments, panel)
        stickers = [(sticker.label, sticker.text) for sticker in each.stickers]
        groups.setdefault((*each.facts, *stickers, each.is_retired), []).append(each)
    lines = []
    for alike in groups.values():
        lines.append(replace(alike[0], name=listed([each.name for each in alike])))
    return lines


def printed(moments: Moments, fact: Shown) -> Printed:
    return kind_of(fact).printed(moments, fact)
