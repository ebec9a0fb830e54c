"""The cards and seats, each with the notes that belong inside it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field, replace

from django.utils.functional import cached_property

from campaigns.display.kinds import kind_of
from campaigns.display.screen.facts import FigureView, figure_view
from scripts_engine.expressions import plain
from scripts_engine.facts import Shown, ShownSticker
from scripts_engine.scene import NoteGroup, Notes, Panel, Scene

SHORT_HINT = 24  # characters, which fit beside a counter
ONE_LINE = 45  # and across a card with none


@dataclass(frozen=True)
class CardView:
    """A closed card or seat. Only what its view shows is filled in."""

    name: str
    icon: str
    hint: str
    seat: str | None
    drawer: str
    is_mine: bool
    is_acting: bool
    is_retired: bool
    front: list[Shown] = field(default_factory=list)
    summaries: list[str] = field(default_factory=list)
    notes: list[NoteGroup] = field(default_factory=list)
    lasting: list[FigureView] = field(default_factory=list)
    stickers: list[ShownSticker] = field(default_factory=list)

    @property
    def has_a_long_hint(self) -> bool:
        return len(plain(self.hint)) > (SHORT_HINT if self.front else ONE_LINE)


@dataclass(frozen=True)
class CardInPlay:
    """A card or seat in play, from which each view takes its `CardView`."""

    panel: Panel
    pack_notes: Notes
    is_mine: bool = False

    @cached_property
    def notes(self) -> list[NoteGroup]:
        if self.panel.seat:
            return self.pack_notes.of_seat(self.panel.seat)
        return self.pack_notes.on_card(self.panel.card or "")

    @property
    def drawer(self) -> str:
        return f"seat.{self.panel.seat}" if self.panel.seat else f"card.{self.panel.card}"

    @property
    def is_put_away(self) -> bool:
        return self.panel.folded or self.panel.retired

    @property
    def matters_now(self) -> bool:
        if self.panel.card:
            return bool(self.panel.now or not self.panel.has_facts)
        return bool(self.panel.now or self.panel.acting or self.notes)

    def by_name(self) -> CardView:
        """Returns the card without its facts."""
        panel = self.panel
        return CardView(
            name=panel.name,
            icon=panel.icon,
            hint=panel.hint,
            seat=panel.seat,
            drawer=self.drawer,
            is_mine=self.is_mine,
            is_acting=panel.acting,
            is_retired=panel.retired,
        )

    def on_now(self, in_tray: Collection[str] = ()) -> CardView:
        """Returns the card with its counters, but for those whose keys are `in_tray`."""
        panel = self.panel
        tracks = [] if panel.now else panel.tracks
        return replace(
            self.by_name(),
            front=[fact for fact in panel.front if fact.key not in in_tray],
            summaries=panel.summaries + [f"{track.label} **{track.text}**" for track in tracks],
            notes=self.notes if panel.seat and not panel.front else [],
        )

    def on_campaign(self) -> CardView:
        """Returns the card with the facts that outlast a battle."""
        facts = [fact for fact in self.panel.in_view("campaign") if fact.text]
        lasting = [figure_view(fact) for fact in facts if kind_of(fact).group(fact) != "stickers"]
        return replace(self.by_name(), lasting=lasting, stickers=self.panel.stickers)


@dataclass(frozen=True)
class Cards:
    shown: list[CardView]
    put_away: list[CardView]

    def __bool__(self) -> bool:
        return bool(self.shown or self.put_away)


def all_cards(scene: Scene, my_seat: str) -> list[CardInPlay]:
    """Returns the cards, then this device's seat, then the other seats."""
    notes = scene.pack_notes
    cards = [CardInPlay(panel, notes) for panel in scene.cards]
    seats = [CardInPlay(panel, notes, panel.seat == my_seat) for panel in scene.seats]
    return cards + sorted(seats, key=lambda seat: not seat.is_mine)


def sorted_cards(cards: list[CardInPlay], view_of: Callable[[CardInPlay], CardView]) -> Cards:
    shown = [view_of(card) for card in cards if not card.is_put_away]
    return Cards(shown, [view_of(card) for card in cards if card.is_put_away])
