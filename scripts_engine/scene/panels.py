"""Facts gathered for drawing: the whole game's, one card's, or one seat's."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from scripts_engine.expressions import NO_LOCALS, Locals, Scope, holds
from scripts_engine.facts import (
    CardFace,
    DeclaredFact,
    Shown,
    ShownSticker,
    ShownTrack,
    Track,
    View,
    own_facts,
)
from scripts_engine.state import TO_ACT

Facts = list[tuple[str, DeclaredFact]]


@dataclass
class Panel:
    """Live facts that stand together. Each is worked out only once something asks for it."""

    scope: Scope
    declared: Facts
    seat: str | None = None
    card: str | None = None
    name: str = ""
    icon: str = ""
    hint: str = ""
    room: int = 0  # for counters on its front
    acting: bool = False
    folded: bool = False
    minor: bool = False
    retired: bool = False
    _worked_out: dict[str, list[Shown]] = field(default_factory=dict, init=False)

    def _those(self, is_wanted: Callable[[DeclaredFact], bool]) -> Iterator[Shown]:
        for name, fact in self.declared:
            if not is_wanted(fact):
                continue
            if name not in self._worked_out:
                self._worked_out[name] = _shown(self.scope, name, fact, self.seat or "")
            yield from self._worked_out[name]

    def in_view(self, view: View) -> Iterator[Shown]:
        return self._those(lambda fact: fact.drawn_in == view)

    @cached_property
    def facts(self) -> list[Shown]:
        return list(self._those(lambda fact: True))

    @property
    def has_facts(self) -> bool:
        return any(self._those(lambda fact: True))

    @cached_property
    def tracks(self) -> list[ShownTrack]:
        tracks = self._those(lambda fact: isinstance(fact, Track))
        return [track for track in tracks if isinstance(track, ShownTrack)]

    @property
    def turn(self) -> ShownTrack | None:
        turns = self._those(lambda fact: fact.counts_turns)
        return next((track for track in turns if isinstance(track, ShownTrack)), None)

    @cached_property
    def stickers(self) -> list[ShownSticker]:
        """Returns the active ones, and then the cancelled."""
        stickers = [fact for fact in self.facts if isinstance(fact, ShownSticker)]
        return sorted(stickers, key=lambda sticker: sticker.cancelled)

    @cached_property
    def values(self) -> list[Shown]:
        """Returns all that is neither a track nor a sticker."""
        return [fact for fact in self.facts if fact.control not in ("counter", "sticker")]

    @cached_property
    def now(self) -> list[Shown]:
        return list(self.in_view("now"))

    @cached_property
    def front(self) -> list[Shown]:
        """Returns the counters that show while its card is closed."""
        return [fact for fact in self.now if fact.control == "counter"][: self.room]

    @property
    def summaries(self) -> list[str]:
        """Returns what its closed card says of the other facts that matter now."""
        return [fact.summary for fact in self.now if fact.summary]


def shared_panel(scope: Scope) -> Panel:
    facts = [(name, fact) for name, fact in _drawn(scope) if not (fact.per or fact.card)]
    return Panel(scope, scope.metered(facts))


def card_panels(scope: Scope) -> list[Panel]:
    panels = []
    for name, card in scope.pack.cards.items():
        if not holds(card.when, scope):
            continue
        panel = Panel(scope, scope.metered(scope.pack.on_cards.get(name, [])), card=name)
        if card.when or panel.has_facts:
            panel.name = card.label(scope)
            panel.icon = card.icon
            panel.minor = card.minor
            panels.append(_with_face(panel, card, NO_LOCALS))
    return panels


def seat_panels(scope: Scope) -> list[Panel]:
    facts = [(name, fact) for name, fact in _drawn(scope) if fact.per]
    return [_seat_panel(scope, facts, seat) for seat in scope.seats]


def _seat_panel(scope: Scope, facts: Facts, seat: str) -> Panel:
    panel = Panel(
        scope,
        scope.metered(facts),
        seat=seat,
        name=scope.words(seat),
        icon=scope.pack.about.emblems.get(seat, "person"),
        acting=scope.state.get(TO_ACT) == seat,
        retired=scope.is_retired(seat),
    )
    return _with_face(panel, scope.pack.seating, {"seat": seat})


def _with_face(panel: Panel, face: CardFace, local: Locals) -> Panel:
    panel.hint = face.hint(panel.scope, local)
    panel.room = face.front
    panel.folded = bool(face.folded and face.folded(panel.scope, local))
    return panel


def _drawn(scope: Scope) -> Facts:
    return [*scope.pack.drawn, *own_facts(scope.state).items()]


def _shown(scope: Scope, name: str, fact: DeclaredFact, seat: str) -> list[Shown]:
    keys = fact.keys_for(name, scope.pack, [seat])
    return [fact.shown(scope, key) for key in keys if fact.is_drawn(scope, key)]
