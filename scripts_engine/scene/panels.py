"""Facts gathered for drawing: the whole game's, one card's, or one seat's."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from scripts_engine.expressions import NO_LOCALS, Locals, Scope, holds
from scripts_engine.facts import CardFace, DeclaredFact, Shown, ShownSticker, ShownTrack, own_facts
from scripts_engine.state import TO_ACT

Facts = list[tuple[str, DeclaredFact]]


@dataclass
class Panel:
    """Live facts that stand together."""

    facts: list[Shown]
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

    @cached_property
    def tracks(self) -> list[ShownTrack]:
        return [fact for fact in self.facts if isinstance(fact, ShownTrack)]

    @cached_property
    def stickers(self) -> list[ShownSticker]:
        """The active ones, and then the cancelled."""
        stickers = [fact for fact in self.facts if isinstance(fact, ShownSticker)]
        return sorted(stickers, key=lambda sticker: sticker.cancelled)

    @cached_property
    def values(self) -> list[Shown]:
        """All that is neither a track nor a sticker."""
        return [fact for fact in self.facts if fact.control not in ("counter", "sticker")]

    @cached_property
    def now(self) -> list[Shown]:
        return [fact for fact in self.facts if fact.view == "now"]

    @cached_property
    def front(self) -> list[Shown]:
        """The counters that show while its card is closed."""
        return [fact for fact in self.now if fact.control == "counter"][: self.room]

    @property
    def summaries(self) -> list[str]:
        """What its closed card says of the other facts that matter now."""
        return [fact.summary for fact in self.now if fact.summary]


def shared_panel(scope: Scope) -> Panel:
    facts = [(name, fact) for name, fact in _drawn(scope) if not (fact.per or fact.card)]
    return Panel(_shown(scope, facts))


def card_panels(scope: Scope) -> list[Panel]:
    panels = []
    for name, card in scope.pack.cards.items():
        if not holds(card.when, scope):
            continue
        shown = _shown(scope, scope.pack.on_cards.get(name, []))
        if shown or card.when:
            face = _face(scope, card, NO_LOCALS)
            face["minor"] = card.minor
            panels.append(Panel(shown, card=name, name=card.label(scope), icon=card.icon, **face))
    return panels


def seat_panels(scope: Scope) -> list[Panel]:
    facts = [(name, fact) for name, fact in _drawn(scope) if fact.per]
    return [_seat_panel(scope, facts, seat) for seat in scope.seats]


def _seat_panel(scope: Scope, facts: Facts, seat: str) -> Panel:
    return Panel(
        _shown(scope, facts, seat),
        seat=seat,
        name=scope.words(seat),
        icon=scope.pack.about.emblems.get(seat, "person"),
        acting=scope.state.get(TO_ACT) == seat,
        retired=scope.is_retired(seat),
        **_face(scope, scope.pack.seating, {"seat": seat}),
    )


def _face(scope: Scope, card: CardFace, local: Locals) -> dict[str, Any]:
    folded = bool(card.folded and card.folded(scope, local))
    return {"hint": card.hint(scope, local), "room": card.front, "folded": folded}


def _drawn(scope: Scope) -> Facts:
    return [*scope.pack.drawn, *own_facts(scope.state).items()]


def _shown(scope: Scope, facts: Facts, seat: str = "") -> list[Shown]:
    shown = []
    for name, fact in scope.metered(facts):
        for key in fact.keys_for(name, scope.pack, [seat]):
            if fact.is_drawn(scope, key):
                shown.append(fact.shown(scope, key))
    return shown
