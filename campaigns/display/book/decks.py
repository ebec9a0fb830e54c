"""A group's decks and bags: how many cards are left, the last draw, and the piles."""

from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.display.book.now import Link, next_step
from campaigns.display.book.rows import BookRows
from campaigns.saves import books
from campaigns.saves.position import Position
from scripts_engine import Key, name_key
from scripts_engine.book import in_book_order
from scripts_engine.facts import (
    DECK_STATES,
    DISCARDED,
    IN_DECK,
    OUT_OF_GAME,
    OwnDeck,
    SectionRecord,
    own_facts,
)


class DeckCard(NamedTuple):
    id: str
    name: str


@dataclass(frozen=True)
class DeckView:
    id: str
    label: str
    is_bag: bool
    has_sections: bool
    url: str
    piles: dict[str, list[DeckCard]]  # by state, each in the order of its cards' names

    @property
    def drawable(self) -> list[str]:
        """Returns each name that a draw could give, once."""
        cards = self.piles[IN_DECK] or self.piles[DISCARDED]
        return list({name_key(card.name): card.name for card in cards}.values())

    @property
    def is_of_use_in_play(self) -> bool:
        """Returns False for an event deck with no cards, which would push the counters down."""
        return not self.has_sections or any(self.piles.values())

    @property
    def has_discards(self) -> bool:
        return bool(self.piles[DISCARDED])

    @property
    def draw_label(self) -> str:
        return _("Draw a token") if self.is_bag else _("Draw a card")

    @property
    def left(self) -> str:
        count = len(self.piles[IN_DECK])
        if not self.drawable:
            return _("It is empty.")
        if not count and self.is_bag:
            return _("It is empty. The next draw puts back the tokens that were set aside.")
        if not count:
            return _("It is empty. The next draw shuffles the discards back in.")
        if self.is_bag:
            words = ngettext("It holds %(count)s token.", "It holds %(count)s tokens.", count)
        else:
            words = ngettext("%(count)s card is left.", "%(count)s cards are left.", count)
        return words % {"count": count}

    @property
    def headed_piles(self) -> list[tuple[str, list[DeckCard]]]:
        headings = {
            IN_DECK: _("In the bag") if self.is_bag else _("In the deck"),
            DISCARDED: _("Set aside") if self.is_bag else _("Discarded"),
            OUT_OF_GAME: _("Removed from the game"),
        }
        return [(headings[state], cards) for state, cards in self.piles.items() if cards]


@dataclass(frozen=True)
class LastDraw:
    deck: DeckView
    card: str
    entry: int
    read: Link | None  # its section

    @property
    def others(self) -> list[str]:
        """Returns the names that it could have been."""
        cards = self.deck.piles[IN_DECK]
        names = {name_key(card.name): card.name for card in cards}
        return [name for key, name in names.items() if key != name_key(self.card)]


def all_decks(position: Position) -> list[DeckView]:
    facts = own_facts(position.state) if position.pack.book else {}
    return [
        _view(position, name, fact) for name, fact in facts.items() if isinstance(fact, OwnDeck)
    ]


def _view(position: Position, name: str, deck: OwnDeck) -> DeckView:
    piles: dict[str, list[DeckCard]] = {state: [] for state in DECK_STATES}
    items = deck.present_items(position.scene.scope, Key("list", "", name))
    for item in sorted(items, key=lambda item: in_book_order(str(item.name))):
        piles.get(item.value, piles[OUT_OF_GAME]).append(DeckCard(item.key.item, str(item.name)))
    deck_id = name.removeprefix("_")
    url = deck_url(position.campaign.pk, deck_id)
    return DeckView(deck_id, deck.label, deck.bag, deck.sections, url, piles)


def deck_url(campaign_id: int, deck_id: str) -> str:
    return reverse("deck", args=[campaign_id], query={"deck": deck_id})


def last_draw(position: Position, decks: list[DeckView]) -> LastDraw | None:
    """Returns the last move, if it was a draw from one of these decks."""
    if not decks or position.last_move.move != "draw":
        return None
    entry = position.last_move
    deck = next((each for each in decks if [each.id] == entry.answers.get("deck")), None)
    if not deck:
        return None
    card, read = "".join(entry.answers.get("card", [])), None
    if deck.has_sections and SectionRecord.of(position.scene.scope, card).dates:
        book = books.with_lines(position.campaign)
        row = BookRows(position, book, []).plain(book.section(card), "due")
        read = next_step(position.campaign.pk, row)
    return LastDraw(deck, card, entry.number, read)
