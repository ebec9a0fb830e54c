"""How each kind of fact is drawn: its place in a view, its partial, its drawer and its print."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from campaigns.display import printed
from campaigns.display.printed import Printed
from campaigns.saves.moments import Moments
from scripts_engine.facts import Shown, ShownItem, ShownList, ShownTrack, ShownValue

S = TypeVar("S", bound=Shown)
Group = Literal["counters", "tracks", "figures", "editors", "stickers"]


class FactDrawer(NamedTuple):
    """The drawer that edits one key of a fact."""

    template: str
    item: ShownItem | None = None


class Kind(ABC, Generic[S]):
    """The drawing of one kind of fact. `KINDS` lists them all."""

    editor: str  # the partial that marks it, for a kind that can be in the group "editors"
    has_history = True  # a page of its own, with each change

    def group(self, fact: S) -> Group:
        """Returns the part of a view in which the fact stands."""
        return "editors" if fact.markable else "figures"

    def drawer(self, fact: S, key: str) -> FactDrawer | None:
        """Returns the drawer for `key`, if that is this fact's and is edited in one."""
        return None

    @abstractmethod
    def printed(self, moments: Moments, fact: S) -> Printed:
        """Returns the fact as the sheet, Pack up and the recap list it."""


class FigureKind(Kind[Shown]):
    """A value that is only read."""

    def group(self, fact: Shown) -> Group:
        return "figures"

    def printed(self, moments: Moments, fact: Shown) -> Printed:
        return Printed(fact.label, "words", fact.text)


class StickerKind(FigureKind):
    def group(self, fact: Shown) -> Group:
        return "stickers"


class CounterKind(Kind[ShownTrack]):
    def group(self, fact: ShownTrack) -> Group:
        return "counters" if fact.markable else "tracks"

    def drawer(self, fact: ShownTrack, key: str) -> FactDrawer | None:
        return FactDrawer("table/drawers.html#pad") if fact.key == key else None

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

    def drawer(self, fact: ShownList, key: str) -> FactDrawer | None:
        item = next((item for item in fact.items if item.key == key), None)
        return FactDrawer("table/drawers.html#item", item) if item else None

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
