"""The main counters of a battle, which stand on the dock while its steps scroll."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from campaigns.display.kinds import kind_of
from campaigns.display.screen.cards import CardInPlay
from scripts_engine.expressions import plain
from scripts_engine.facts import Shown
from scripts_engine.scene import Panel

MAX_COUNTERS = 2
MAX_SEATS = 4  # whose counters share the tray, in two rows


class TrayCounter(NamedTuple):
    fact: Shown
    owner: str = ""  # the name of its seat or card


def main_counters(shared: Panel, in_play: list[CardInPlay]) -> list[TrayCounter]:
    """Returns the counters for the tray. Where none stands out, those are every seat's."""
    cards = [card for card in in_play if not (card.is_put_away or card.panel.minor)]
    if chosen := list(islice(_in_order(shared, cards), MAX_COUNTERS)):
        return chosen
    scores = _scores([card for card in cards if card.panel.seat])
    return scores if len(scores) <= MAX_SEATS else []


def _in_order(shared: Panel, cards: list[CardInPlay]) -> Iterator[TrayCounter]:
    """Yields the shared tracks or else a shared number, a seat's counter, and then the cards'.

    Two sides with no figure beside them come first, since their scores belong together.
    """
    seats = [card for card in cards if card.panel.seat]
    figures = [fact for fact in shared.now if _is_a_number(fact)]
    scores = _scores(seats)
    if len(seats) == len(scores) == MAX_COUNTERS and not figures:
        yield from scores
    tracks = list(filter(_is_a_track, shared.now))
    yield from map(TrayCounter, tracks or figures[:1])
    if seat := _seat_in_hand(seats):
        yield from _front(seat)
    for card in cards:
        if card.panel.card:
            yield from _front(card)


def _scores(seats: list[CardInPlay]) -> list[TrayCounter]:
    return [counter for seat in seats for counter in _front(seat) if counter.fact.markable]


def _is_a_track(fact: Shown) -> bool:
    return kind_of(fact).fits_the_tray(fact)


def _is_a_number(fact: Shown) -> bool:
    return kind_of(fact).group(fact) == "figures" and plain(fact.text).isdecimal()


def _seat_in_hand(seats: list[CardInPlay]) -> CardInPlay | None:
    """Returns the seat that is acting, or else this device's, or else the only one."""
    if len(seats) == 1:
        return seats[0]
    chosen = [seat for seat in seats if seat.panel.acting] + [s for s in seats if s.is_mine]
    return chosen[0] if chosen else None


def _front(card: CardInPlay) -> list[TrayCounter]:
    return [TrayCounter(fact, card.panel.name) for fact in card.panel.front[:1]]
