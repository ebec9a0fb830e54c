"""The cards and seats, each with the notes that belong inside it."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from scripts_engine import listed
from scripts_engine.expressions import plain
from scripts_engine.facts import Shown
from scripts_engine.scene import Notes, Panel, Scene, Section

NAMED = 3  # of those that are put away
SHORT_HINT = 24  # characters, which fit beside a counter
ONE_LINE = 45  # and across a card with none


@dataclass(frozen=True)
class CardView:
    panel: Panel
    table_notes: Notes
    is_mine: bool = False

    @cached_property
    def notes(self) -> list[Section]:
        """Those inside it. A closed card with counters shows none, and so works none out."""
        if self.panel.seat:
            return self.table_notes.of_seat(self.panel.seat)
        return self.table_notes.on_card(self.panel.card or "")

    @property
    def drawer(self) -> str:
        return f"seat.{self.panel.seat}" if self.panel.seat else f"card.{self.panel.card}"

    @property
    def is_put_away(self) -> bool:
        return self.panel.folded or self.panel.retired

    @property
    def has_a_long_hint(self) -> bool:
        return len(plain(self.panel.hint)) > (SHORT_HINT if self.panel.front else ONE_LINE)

    @property
    def matters_now(self) -> bool:
        if self.panel.card:
            return bool(self.panel.now or not self.panel.has_facts)
        return bool(self.panel.now or self.panel.acting or self.notes)

    @property
    def lasting(self) -> list[Shown]:
        """What the Campaign view lists under its name."""
        facts = self.panel.in_view("campaign")
        return [fact for fact in facts if fact.control != "sticker" and fact.text]

    @property
    def summaries(self) -> list[str]:
        """A card with nothing of the battle's says how its tracks stand."""
        if self.panel.now:
            return self.panel.summaries
        return [f"{track.label} **{track.text}**" for track in self.panel.tracks]


@dataclass(frozen=True)
class Cards:
    shown: list[CardView]
    put_away: list[CardView]

    @property
    def put_away_in_brief(self) -> str:
        names = [member.panel.name for member in self.put_away]
        if len(names) > NAMED + 1:
            names[NAMED:] = [f"{len(names) - NAMED} more"]
        return listed(names)

    def __bool__(self) -> bool:
        return bool(self.shown or self.put_away)


def members(scene: Scene, my_seat: str) -> list[CardView]:
    """The cards, then this device's seat, then the other seats."""
    notes = scene.table_notes
    cards = [CardView(panel, notes) for panel in scene.cards]
    seats = [CardView(panel, notes, panel.seat == my_seat) for panel in scene.seats]
    return cards + sorted(seats, key=lambda seat: not seat.is_mine)


def cards_of(some: list[CardView]) -> Cards:
    shown = [member for member in some if not member.is_put_away]
    return Cards(shown, [member for member in some if member.is_put_away])
