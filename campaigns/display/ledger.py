"""Facts as the sheet, Pack up and the recap list them: each with its top, its unit and its age."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from django.utils.formats import date_format
from django.utils.timezone import localtime
from django.utils.translation import gettext

from campaigns.saves.moments import Moments
from scripts_engine import listed
from scripts_engine.expressions import plain
from scripts_engine.facts import (
    BlankCell,
    Shown,
    ShownItem,
    ShownList,
    ShownSticker,
    ShownTrack,
    ShownValue,
    Space,
)
from scripts_engine.scene import Panel

# In characters.
LONG_LIST = 100  # past which a shared list is set in columns, under its own heading
SHORT_ITEM = 12  # a name and its state that fit a narrow column
LONG_ITEM = 26  # past which they take half the page's width


@dataclass(frozen=True)
class PrintedItem:
    name: str
    words: str | None  # None is a space
    is_struck: bool = False
    is_plain: bool = False  # it is in its list's first state
    unit: str = ""
    as_of: str = ""  # when it was last counted, if that was in an earlier turn
    key: str = field(default="", compare=False)

    @property
    def length(self) -> int:
        return len(plain(self.name)) + 1 + len(plain(self.words or ""))


@dataclass(frozen=True)
class Printed:
    label: str
    kind: Literal["number", "words", "tick", "items"]
    words: str | None = None  # None is a space, or an empty box
    top: int | None = None
    items: tuple[PrintedItem, ...] = ()
    unit: str = ""
    as_of: str = ""  # when it was last counted, if that was in an earlier turn
    key: str = field(default="", compare=False)  # of a number that players can mark

    @property
    def is_long(self) -> bool:
        return sum(item.length for item in self.items) > LONG_LIST

    @property
    def columns(self) -> str:
        longest = max(item.length for item in self.items)
        if longest <= SHORT_ITEM:
            return "short"
        return "wide" if longest > LONG_ITEM else ""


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
        """The age that all its filled cells share, so that a table says it once."""
        ages = {cell.as_of for cell in self.filled_cells}
        return ages.pop() if len(ages) == 1 else ""


def printed_spaces(moments: Moments) -> list[PrintedSpace]:
    return [_space(moments, space) for space in moments.position.scene.spaces]


def _space(moments: Moments, space: Space) -> PrintedSpace:
    rows = [(row, [_cell(moments, cell) for cell in cells]) for row, cells in space.rows]
    return PrintedSpace(space.label, space.columns, rows, space.tick)


def _cell(moments: Moments, cell: BlankCell) -> PrintedCell:
    if not (cell.text and moments.is_old(cell.key)):
        return PrintedCell(cell, is_old=False, as_of="")
    typed_at = date_format(localtime(moments.position.origins[cell.key].when), "j F, H:i")
    return PrintedCell(cell, is_old=True, as_of=_as_of(moments.earlier_turn(cell.key) or typed_at))


def _as_of(moment: str) -> str:
    return moment and gettext("as of %(moment)s") % {"moment": moment}


def printed_panel(moments: Moments, panel: Panel) -> PrintedPanel:
    facts = [printed(moments, fact) for fact in (*panel.tracks, *panel.values)]
    return PrintedPanel(panel.name, facts, panel.stickers, panel.retired)


def alike_together(moments: Moments, panels: list[Panel]) -> list[PrintedPanel]:
    """Seats whose facts read the same share a line, so that a long roster stays on the page."""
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
    if isinstance(fact, ShownTrack):
        return _number(moments, fact)
    if isinstance(fact, ShownList):
        return _list(moments, fact)
    if not (isinstance(fact, ShownValue) and fact.markable):
        return Printed(fact.label, "words", fact.text)
    if fact.control == "tick":
        return Printed(fact.label, "tick", fact.text if "yes" in fact.answer else None)
    return Printed(fact.label, "words", fact.text if any(fact.answer) else None)


def _number(moments: Moments, track: ShownTrack) -> Printed:
    # A group that never taps for the next turn stays on the first.
    may_be_uncounted = track.style == "turns" and track.number == track.low == 1
    is_known = track.counted and track.number is not None and not may_be_uncounted
    shows_its_top = track.slots or track.markable or track.style == "bar"
    return Printed(
        track.label,
        "number",
        words=track.text if is_known else None,
        top=track.out_of if shows_its_top and track.style != "turns" else None,
        unit=track.unit if track.unit != track.label else "",
        as_of=_last_counted(moments, track, track.key) if is_known else "",
        key=track.key if track.markable else "",
    )


def _last_counted(moments: Moments, fact: Shown, key: str) -> str:
    return _as_of(moments.earlier_turn(key)) if fact.markable and fact.lasts_a_battle else ""


def _list(moments: Moments, shown: ShownList) -> Printed:
    if not shown.items:
        return Printed(shown.label, "words", None if shown.markable else "none")
    items = tuple(_item(moments, shown, each) for each in shown.items)
    return Printed(shown.label, "items", items=items)


def _item(moments: Moments, shown: ShownList, item: ShownItem) -> PrintedItem:
    if shown.counted:
        is_only_a_start = shown.markable and shown.lasts_a_battle and not item.touched
        if item.value is None or is_only_a_start:
            return PrintedItem(item.name, None, unit=shown.unit)
        as_of = _last_counted(moments, shown, item.key)
        return PrintedItem(item.name, item.text, unit=shown.unit, as_of=as_of, key=item.key)
    is_plain = item.value == shown.states[0].value
    if shown.striking:
        return PrintedItem(item.name, "", is_struck=not is_plain)
    return PrintedItem(item.name, item.text, is_plain=is_plain)
