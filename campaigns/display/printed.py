"""One fact as it is printed: its value or a space for it, with its top, its unit and its age."""

from dataclasses import dataclass, field, replace
from typing import Literal

from django.utils.translation import gettext

from campaigns.saves.moments import Moments
from scripts_engine.expressions import plain
from scripts_engine.facts import Shown, ShownItem, ShownList, ShownTrack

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


def as_of_words(moment: str) -> str:
    return moment and gettext("as of %(moment)s") % {"moment": moment}


def number(moments: Moments, track: ShownTrack) -> Printed:
    """Returns a track as it is printed, with a space in place of a number that nobody counted."""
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
    return as_of_words(moments.earlier_turn(key)) if fact.markable and fact.lasts_a_battle else ""


def item_list(moments: Moments, shown: ShownList) -> Printed:
    if not shown.items:
        return Printed(shown.label, "words", None if shown.markable else gettext("none"))
    if shown.is_ticks:
        return Printed(shown.label, "words", shown.text or None)
    items = tuple(_item(moments, shown, each) for each in shown.items)
    return Printed(shown.label, "items", items=items)


def _item(moments: Moments, shown: ShownList, item: ShownItem) -> PrintedItem:
    if item.note:
        parts = {"item": item.name, "note": item.note}
        item = replace(item, name=gettext("%(item)s (%(note)s)") % parts)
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
