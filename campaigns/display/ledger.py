"""Facts as they go on paper: each one's value, or a space for a pencil where nobody counted."""

from dataclasses import dataclass, replace
from typing import Literal

from scripts_engine import listed
from scripts_engine.expressions import plain
from scripts_engine.facts import Shown, ShownItem, ShownList, ShownSticker, ShownTrack, ShownValue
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


def printed_panel(panel: Panel) -> PrintedPanel:
    facts = [_printed(fact) for fact in (*panel.tracks, *panel.values)]
    return PrintedPanel(panel.name, facts, panel.stickers, panel.retired)


def alike_together(panels: list[Panel]) -> list[PrintedPanel]:
    """Seats whose facts read the same share a line, so that a long roster stays on the page."""
    groups: dict[object, list[PrintedPanel]] = {}
    for each in map(printed_panel, panels):
        stickers = [(sticker.label, sticker.text) for sticker in each.stickers]
        groups.setdefault((*each.facts, *stickers, each.is_retired), []).append(each)
    lines = []
    for alike in groups.values():
        lines.append(replace(alike[0], name=listed([each.name for each in alike])))
    return lines


def _printed(fact: Shown) -> Printed:
    if isinstance(fact, ShownTrack):
        return _number(fact)
    if isinstance(fact, ShownList):
        return _list(fact)
    if not (isinstance(fact, ShownValue) and fact.markable):
        return Printed(fact.label, "words", fact.text)
    if fact.control == "tick":
        return Printed(fact.label, "tick", fact.text if "yes" in fact.answer else None)
    return Printed(fact.label, "words", fact.text if any(fact.answer) else None)


def _number(track: ShownTrack) -> Printed:
    # A group that never taps for the next turn stays on the first.
    may_be_uncounted = track.style == "turns" and track.number == track.low == 1
    is_known = track.counted and track.number is not None and not may_be_uncounted
    top = track.top if track.style != "turns" and (track.slots or track.markable) else None
    return Printed(track.label, "number", track.text if is_known else None, top)


def _list(shown: ShownList) -> Printed:
    if not shown.items:
        return Printed(shown.label, "words", None if shown.markable else "none")
    return Printed(shown.label, "items", items=tuple(_item(shown, each) for each in shown.items))


def _item(shown: ShownList, item: ShownItem) -> PrintedItem:
    if shown.counted:
        is_only_a_start = shown.markable and shown.lasts_a_battle and not item.touched
        return PrintedItem(item.name, None if item.value is None or is_only_a_start else item.text)
    is_plain = item.value == shown.states[0].value
    if shown.striking:
        return PrintedItem(item.name, "", is_struck=not is_plain)
    return PrintedItem(item.name, item.text, is_plain=is_plain)
