"""Tracks, values and stickers, worked out for drawing."""

from dataclasses import dataclass, field
from typing import Any

from scripts_engine.expressions import Scope
from scripts_engine.facts import Recorded, Sticker, Track
from scripts_engine.play import value_of
from scripts_engine.spelling import roman
from scripts_engine.state import TO_ACT, key_of

MAX_SLOTS = 13  # what fits across a phone; a longer track shows the part around its marker


@dataclass(frozen=True, slots=True)
class Slot:
    text: str
    current: bool
    mark: str = ""
    last: bool = False


@dataclass(frozen=True, slots=True)
class ShownTrack:
    key: str
    label: str
    icon: str
    style: str
    number: str
    top: int | None
    slots: list[Slot]
    hint: str
    marker: bool


@dataclass(frozen=True, slots=True)
class ShownValue:
    key: str
    label: str
    text: str
    stored: bool


@dataclass(frozen=True, slots=True)
class ShownSticker:
    key: str
    code: str  # empty where the id is only the pack's own word for it
    label: str
    icon: str
    where: str
    text: str
    count: int
    cancelled: bool
    marker: bool


@dataclass(frozen=True, slots=True)
class Panel:
    """The live facts of one seat, or those of the whole game."""

    seat: str | None
    name: str
    icon: str
    acting: bool
    tracks: list[ShownTrack] = field(default_factory=list)
    values: list[ShownValue] = field(default_factory=list)
    stickers: list[ShownSticker] = field(default_factory=list)


def panel(scope: Scope, seat: str | None = None) -> Panel:
    def shown(section: dict[Any, Any]) -> list[Any]:
        mine = ((n, fact) for n, fact in section.items() if bool(fact.per) == bool(seat))
        return [
            (name, fact)
            for name, fact in mine
            if scope.weigh(fact.label) and fact.live(scope, seat)
        ]

    pack = scope.pack
    live_stickers = shown(pack.stickers)
    stickers = [
        shown_sticker(scope, code, sticker, seat, family, count)
        for family in ("sticker", "cancelled")
        for code, sticker in live_stickers
        if (count := scope.state.get(key_of(family, code, seat)))
    ]
    return Panel(
        seat,
        scope.words(seat) if seat else "",
        next((icon for each, icon in pack.about.emblems.items() if each == seat), "person"),
        bool(seat) and scope.state.get(TO_ACT) == seat,
        [_track(scope, name, track, seat) for name, track in shown(pack.tracks)],
        [_value(scope, name, value, seat) for name, value in shown(pack.values)],
        stickers,
    )


def track_words(track: Track, number: int) -> str:
    return roman(number) if track.roman else str(number)


def value_words(scope: Scope, declared: Recorded, value: Any, seat: str | None) -> str:
    return declared.text(scope, {"seat": seat, "value": value}) or scope.words(value)


def printed_code(code: str) -> str:
    return "" if code.islower() else str(code)


def shown_sticker(
    scope: Scope, code: str, sticker: Sticker, seat: str | None, family: str, count: int
) -> ShownSticker:
    return ShownSticker(
        key_of(family, code, seat),
        printed_code(code),
        sticker.label,
        sticker.icon or "star",
        sticker.where,
        sticker.text(scope, sticker.locals_for(seat)),
        count,
        family == "cancelled",
        sticker.marker,
    )


def _value(scope: Scope, name: str, declared: Recorded, seat: str | None) -> ShownValue:
    text = value_words(scope, declared, value_of(scope, name, declared, seat), seat)
    return ShownValue(key_of("value", name, seat), declared.label, text, not declared.definition)


def _track(scope: Scope, name: str, track: Track, seat: str | None) -> ShownTrack:
    key = key_of("track", name, seat)
    number, top = scope.state[key], track.top(scope, seat)
    slots = [] if track.style == "counter" else _slots(scope, track, seat, number, top)
    hint = track.hint(scope, track.locals_for(seat))
    words = track_words(track, number)
    return ShownTrack(
        key, track.label, track.icon, track.style, words, top, slots, hint, track.marker
    )


def _slots(
    scope: Scope, track: Track, seat: str | None, number: int, top: int | None
) -> list[Slot]:
    scope.spend(MAX_SLOTS)
    local = track.locals_for(seat)
    drawn = top if track.slots(scope, local) is None else track.slots.number(scope, local)
    last = max(number, number + 3 if drawn is None else drawn)
    first = max(track.min, min(number - MAX_SLOTS // 2, last - MAX_SLOTS + 1))
    return [
        Slot(track_words(track, n), n == number, track.marks(scope, {**local, "slot": n}), n == top)
        for n in range(first, min(last + 1, first + MAX_SLOTS))
    ]
