"""The main counters of a battle, which stand on the dock while its steps scroll."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from campaigns.display.screen.cards import Card
from scripts_engine.facts import Shown, ShownTrack
from scripts_engine.scene import Panel

ROOM = 2


class TrayCounter(NamedTuple):
    fact: Shown
    owner: str = ""  # the name of its seat or card


def main_counters(shared: Panel, in_play: list[Card]) -> list[TrayCounter]:
    """Returns the counters for the tray."""
    return list(islice(_in_order(shared, in_play), ROOM))


def _in_order(shared: Panel, in_play: list[Card]) -> Iterator[TrayCounter]:
    """Yields two sides' scores, the shared tracks, one seat's counter, and then the cards'."""
    panels = [card.panel for card in in_play if not (card.is_put_away or card.panel.minor)]
    seats = [panel for panel in panels if panel.seat]
    scores = [counter for seat in seats for counter in _front(seat) if counter.fact.markable]
    tracks = [fact for fact in shared.now if isinstance(fact, ShownTrack) and fact.style != "turns"]
    is_duel = len(seats) == len(scores) == ROOM and not tracks
    if is_duel:
        yield from scores
    yield from map(TrayCounter, tracks)
    acting = [seat for seat in seats if seat.acting]
    mine = [card.panel for card in in_play if card.is_mine and not card.is_put_away]
    for seat in (acting or mine or (seats if len(seats) == 1 else []))[:1]:
        yield from _front(seat)
    for panel in panels:
        if panel.card:
            yield from _front(panel)


def _front(panel: Panel) -> list[TrayCounter]:
    return [TrayCounter(fact, panel.name) for fact in panel.front[:1]]
