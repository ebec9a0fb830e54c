"""How each kind of fact is drawn: its place in a view, its partial, its drawer and its print."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from django.utils.translation import gettext

from campaigns.display import printed
from campaigns.display.drawn_list import DrawnList
from campaigns.display.printed import Printed
from campaigns.saves.moments import Moments
from scripts_engine import Key, labelled
from scripts_engine.expressions import Scope, escape_bold, plain
from scripts_engine.facts import Shown, ShownItem, ShownList, ShownSticker, ShownTrack, ShownValue

S = TypeVar("S", bound=Shown)
Group = Literal["counters", "tracks", "figures", "editors", "stickers"]

LONGEST_TV_NUMBER = 8  # characters; a longer value is written out after its label


class FactDrawer(NamedTuple):
    """The drawer that edits one key of a fact."""

    template: str
    item: ShownItem | None = None
    is_counted: bool = False  # `item` has a count, which a number pad edits


class TvValue(NamedTuple):
    """A fact on the TV: its name, and then either words or a large number."""

    name: str
    words: str = ""
    number: str | None = None
    unit: str = ""


class Kind(ABC, Generic[S]):
    """The drawing of one kind of fact. `KINDS` lists them all."""

    editor: str  # the partial that marks it, for a kind that can be in the group "editors"
    has_history = True  # a page of its own, with each change

    def group(self, fact: S) -> Group:
        """Returns the part of a view in which the fact stands."""
        return "editors" if fact.markable else "figures"

    def for_editor(self, fact: S) -> Shown:
        """Returns the fact with all that its `editor` partial reads."""
        return fact

    def drawer(self, fact: S, key: str) -> FactDrawer | None:
        """Returns the drawer for `key`, if that is this fact's and is edited in one."""
        return None

    def has_a_value(self, fact: S) -> bool:
        """Returns whether the fact holds anything that applies now."""
        return bool(fact.text)

    def items(self, fact: S) -> Sequence[ShownItem]:
        """Returns the items that Search finds one by one, and that count against a view's limit."""
        return ()

    def searched_text(self, fact: S) -> str:
        """Returns the value by which Search finds the whole fact."""
        return fact.text

    def search_keywords(self, fact: S) -> str:
        """Returns words by which Search finds the fact, and which it does not show."""
        return ""

    def search_remark(self, fact: S) -> str:
        """Returns a sentence that Search shows with the fact, and does not search."""
        return ""

    def needs_explaining(self, fact: S) -> bool:
        """Returns whether the fact has more to say than its label and its value."""
        return bool(fact.hint)

    def is_the_turn(self, fact: S) -> bool:
        """Returns whether the fact counts the game's turns."""
        return False

    def fits_the_tray(self, fact: S) -> bool:
        """Returns whether a shared fact stands on the dock as a track."""
        return False

    def on_tv(self, fact: S) -> TvValue:
        """Returns what the TV shows of the fact."""
        return TvValue(escape_bold(plain(fact.label)), escape_bold(plain(fact.text)))

    def counters(self, moments: Moments, fact: S, *, is_in_view: bool) -> list[Printed] | None:
        """Returns the counters that Pack up asks about, or None if it lists the fact in words."""
        return None

    def is_touched(self, scope: Scope, fact: S) -> bool:
        """Returns whether players have changed the fact from its starting value."""
        key = Key.parse(fact.key)
        held = scope.fact(fact.key)
        declared = scope.declaration(key)
        return held is not None and not (declared and declared.is_at_its_start(key, held))

    @abstractmethod
    def printed(self, moments: Moments, fact: S) -> Printed:
        """Returns the fact as the sheet, Pack up and the recap list it."""


class FigureKind(Kind[Shown]):
    """A value that is only read."""

    def group(self, fact: Shown) -> Group:
        return "figures"

    def printed(self, moments: Moments, fact: Shown) -> Printed:
        return Printed(fact.label, "words", fact.text)


class StickerKind(Kind[ShownSticker]):
    def group(self, fact: ShownSticker) -> Group:
        return "stickers"

    def has_a_value(self, fact: ShownSticker) -> bool:
        return not fact.cancelled

    def searched_text(self, fact: ShownSticker) -> str:
        return "" if fact.cancelled else fact.does

    def search_keywords(self, fact: ShownSticker) -> str:
        return fact.code

    def search_remark(self, fact: ShownSticker) -> str:
        return gettext("This has been cancelled.") if fact.cancelled else ""

    def on_tv(self, fact: ShownSticker) -> TvValue:
        copies = f" × {fact.count}" if fact.count > 1 else ""
        return TvValue(fact.code, escape_bold(plain(fact.label)) + copies)

    def printed(self, moments: Moments, fact: ShownSticker) -> Printed:
        return Printed(fact.label, "words", fact.text)


class CounterKind(Kind[ShownTrack]):
    def group(self, fact: ShownTrack) -> Group:
        return "counters" if fact.markable else "tracks"

    def drawer(self, fact: ShownTrack, key: str) -> FactDrawer | None:
        return FactDrawer("table/drawers.html#pad") if fact.key == key else None

    def has_a_value(self, fact: ShownTrack) -> bool:
        return fact.number is not None

    def needs_explaining(self, fact: ShownTrack) -> bool:
        return super().needs_explaining(fact) or any(slot.event for slot in fact.slots)

    def is_the_turn(self, fact: ShownTrack) -> bool:
        return fact.style == "turns"

    def fits_the_tray(self, fact: ShownTrack) -> bool:
        return not self.is_the_turn(fact)

    def on_tv(self, fact: ShownTrack) -> TvValue:
        in_words = super().on_tv(fact)
        if len(fact.text) > LONGEST_TV_NUMBER:
            return in_words
        unit = "" if fact.out_of is None else gettext("of %(full)s") % {"full": fact.out_of}
        return TvValue(in_words.name, number=plain(fact.text), unit=unit)

    def counters(self, moments: Moments, fact: ShownTrack, *, is_in_view: bool) -> list[Printed]:
        return [self.printed(moments, fact)] if fact.counted or is_in_view else []

    def printed(self, moments: Moments, fact: ShownTrack) -> Printed:
        return printed.number(moments, fact)


class TickKind(Kind[ShownValue]):
    editor = "table/editors.html#tick"

    def printed(self, moments: Moments, fact: ShownValue) -> Printed:
        if not fact.markable:
            return Printed(fact.label, "words", fact.text)
        return Printed(fact.label, "tick", fact.text if "yes" in fact.answer else None)


@dataclass
class AnswerKind(Kind[ShownValue]):
    """A value that players choose or type."""

    editor: str

    def printed(self, moments: Moments, fact: ShownValue) -> Printed:
        is_blank = fact.markable and not any(fact.answer)
        return Printed(fact.label, "words", None if is_blank else fact.text)


class ListKind(Kind[ShownList]):
    editor = "table/editors.html#list"
    has_history = False

    def for_editor(self, fact: ShownList) -> DrawnList:
        return DrawnList(**vars(fact))

    def drawer(self, fact: ShownList, key: str) -> FactDrawer | None:
        item = next((item for item in fact.items if item.key == key), None)
        return FactDrawer("table/drawers.html#item", item, fact.counted) if item else None

    def items(self, fact: ShownList) -> Sequence[ShownItem]:
        return fact.items

    def searched_text(self, fact: ShownList) -> str:
        return ""

    def counters(
        self, moments: Moments, fact: ShownList, *, is_in_view: bool
    ) -> list[Printed] | None:
        """Returns each counted item as a counter. Without a unit it needs its list's name."""
        if not (fact.counted and (fact.lasts_a_battle or fact.unit)):
            return None
        counters = []
        for item in self.printed(moments, fact).items:
            if item.words is not None:
                name = plain(item.name)
                label = name if item.unit else labelled(fact.label, name)
                counter = Printed(label, "number", item.words, unit=item.unit, as_of=item.as_of)
                counters.append(replace(counter, key=item.key))
        return counters

    def is_touched(self, scope: Scope, fact: ShownList) -> bool:
        return any(item.touched for item in fact.items)

    def printed(self, moments: Moments, fact: ShownList) -> Printed:
        return printed.item_list(moments, fact)


KINDS: dict[str, Kind[Any]] = {
    "figure": FigureKind(),
    "sticker": StickerKind(),
    "counter": CounterKind(),
    "tick": TickKind(),
    "choice": AnswerKind("table/editors.html#choice"),
    "choices": AnswerKind("table/editors.html#choices"),
    "text": AnswerKind("table/editors.html#text"),
    "list": ListKind(),
}


def kind_of(fact: Shown) -> Kind[Any]:
    """Returns a fact's kind. One that `KINDS` lacks is a bug, and raises `KeyError`."""
    return KINDS[fact.control]
