"""A group's own lists and decks, and what a book's lines do to their items."""

from collections.abc import Sequence
from random import Random
from typing import ClassVar

from scripts_engine.arguments import option_meant, single_answer
from scripts_engine.errors import Refused
from scripts_engine.expressions import Scope, TypedText, escape_bold
from scripts_engine.facts.fact import MarkResult, NewId
from scripts_engine.facts.item_text import MAX_NAMED, check_item_count
from scripts_engine.facts.list_items import REMOVED, ListItem, added_key, is_added_item, next_order
from scripts_engine.facts.lists import STRIKING, ItemList
from scripts_engine.facts.tracks import NO_END
from scripts_engine.json_types import Json
from scripts_engine.language import _, ngettext
from scripts_engine.spelling import listed, name_key
from scripts_engine.state import Answers, Key

IN_DECK, DISCARDED, OUT_OF_GAME = DECK_STATES = ["in-deck", "discarded", "removed"]


class OwnList(ItemList):
    names: list[str] = []  # of the items that it starts with
    counts: list[int] = []

    def starting_items(self, scope: Scope, whole: Key) -> dict[Key, ListItem]:
        """Returns the items that it starts with.

        Nothing here is worked out, so it takes little of the pack's quota of steps.
        """
        scope.spend(len(self.names) // 2)
        first: int | str = 1 if self.counted else self.states[0]
        values: Sequence[int | str] = self.counts or [first for name in self.names]
        items = {}
        for index, (name, value) in enumerate(zip(self.names, values, strict=True)):
            key = Key(whole.family, whole.owner, whole.name, self.starting_id(index, name))
            items[key] = ListItem(key, 0, TypedText(name), value)
        return items

    def starting_id(self, index: int, name: Json) -> str:
        return f"_{index}"

    def is_state(self, held: Json) -> bool:
        """Accepts any word. Its states may have been changed since it was marked."""
        return isinstance(held, str)

    def state_label(self, scope: Scope, state: str) -> str:
        return escape_bold(state)

    def copies(self, item: ListItem) -> int:
        """Returns how many an item stands for. One that is struck out is absent."""
        if self.counted:
            return item.value or 0
        return int(self.states != STRIKING or item.value == STRIKING[0])

    def new_item(self, scope: Scope, key: Key, name: str, new_id: NewId) -> ListItem:
        """Returns an item to store. Its id is the move's, so a replay gives the same."""
        items = self.present_items(scope, key)
        check_item_count(len(items) + 1)
        value = 0 if self.counted else self.states[0]
        return ListItem(added_key(scope, key, new_id), next_order(items), TypedText(name), value)

    def to_add_to(self, same_name: list[ListItem]) -> ListItem | None:
        """Returns the item that stands for one more of this name, unless that needs a new one."""
        return max(same_name, key=self.copies, default=None)

    def with_more(self, item: ListItem, count: int) -> dict[str, Json]:
        """Returns what to write for the list to hold `count` more of an item."""
        value = item.value
        if self.counted:
            value = min(NO_END, self.copies(item) + count)
        elif not self.copies(item):
            value = self.states[0]
        return {str(item.key): item.holding(value)}

    def with_fewer(self, item: ListItem, count: int) -> dict[str, Json]:
        """Returns what to write for the list to hold `count` fewer of an item."""
        key = str(item.key)
        if self.counted and self.copies(item) > count:
            return {key: item.holding(self.copies(item) - count)}
        return {key: None if is_added_item(key) else REMOVED}


class OwnDeck(OwnList):
    """A list of cards in no order, so that nothing stored gives the next one away."""

    mark_answers: ClassVar[tuple[str, ...]] = (*OwnList.mark_answers, "cards", "pile", "shuffle")

    bag: bool = False  # its draws go back, and it has an item for each token
    sections: bool = False  # each card is the number of a section

    def state_label(self, scope: Scope, state: str) -> str:
        words = {
            IN_DECK: _("in the bag") if self.bag else _("in the deck"),
            DISCARDED: _("set aside") if self.bag else _("discarded"),
            OUT_OF_GAME: _("removed"),
        }
        return words.get(state) or escape_bold(state)

    def copies(self, item: ListItem) -> int:
        return int(item.value != OUT_OF_GAME)

    def to_add_to(self, same_name: list[ListItem]) -> ListItem | None:
        if self.bag:
            return next((item for item in same_name if item.value == OUT_OF_GAME), None)
        return super().to_add_to(same_name)

    def with_more(self, item: ListItem, count: int) -> dict[str, Json]:
        return {str(item.key): item.holding(IN_DECK)}

    def with_fewer(self, item: ListItem, count: int) -> dict[str, Json]:
        if self.bag:
            return super().with_fewer(item, count)
        return {str(item.key): item.holding(OUT_OF_GAME)}

    def marked(self, scope: Scope, key: Key, answers: Answers, new_id: NewId) -> MarkResult:
        """Returns a mark's result. A deck also takes `cards` with a `pile`, and `shuffle`."""
        if not answers.keys() & {"cards", "pile", "shuffle"}:
            return super().marked(scope, key, answers, new_id)
        cards = self.present_items(scope, key)
        if "shuffle" in answers:
            return self._moved(scope, [card for card in cards if card.value == DISCARDED], IN_DECK)
        picked = set(answers.get("cards", []))
        if not picked:
            raise Refused(_("Tick one or more first."))
        if picked - {card.key.item for card in cards}:
            raise Refused(_("That item is no longer on the list."))
        pile = option_meant(single_answer(answers.get("pile", [])), DECK_STATES)
        return self._moved(scope, [card for card in cards if card.key.item in picked], pile)

    def _moved(self, scope: Scope, cards: list[ListItem], pile: str) -> MarkResult:
        moving = [card for card in cards if card.value != pile]
        summary = ngettext(
            "**%(deck)s**: %(cards)s is now %(state)s",
            "**%(deck)s**: %(cards)s are now %(state)s",
            len(moving),
        )
        names = [escape_bold(str(card.name)) for card in moving[:MAX_NAMED]]
        if more := len(moving) - len(names):
            names.append(ngettext("%(count)s more", "%(count)s more", more) % {"count": more})
        parts = {
            "deck": escape_bold(self.label),
            "cards": listed(names),
            "state": self.state_label(scope, pile),
        }
        return MarkResult({str(card.key): card.holding(pile) for card in moving}, summary % parts)

    def drawable(self, scope: Scope, name: str) -> list[ListItem]:
        """Returns the cards in the deck, or its discards if it is empty."""
        cards = self.present_items(scope, Key("list", "", name))
        for state in (IN_DECK, DISCARDED):
            if found := [card for card in cards if card.value == state]:
                return found
        raise Refused(_("%(deck)s has nothing left to draw.") % {"deck": escape_bold(self.label)})

    def random_card(self, scope: Scope, name: str, rng: Random) -> str:
        return str(rng.choice(self.drawable(scope, name)).name)

    def drawn(self, scope: Scope, name: str, typed: str) -> tuple[str, dict[str, Json]]:
        """Returns the name of the card that was drawn, and what to write for its draw."""
        cards = self.drawable(scope, name)
        card = next((card for card in cards if name_key(card.name) == name_key(typed)), None)
        if not card:
            problem = _("“%(card)s” is not in %(deck)s now.")
            parts = {"card": escape_bold(typed[:60]), "deck": escape_bold(self.label)}
            raise Refused(problem % parts, "card")
        reshuffled = [each for each in cards if each.value != IN_DECK]
        writes: dict[str, Json] = {str(each.key): each.holding(IN_DECK) for each in reshuffled}
        if not self.bag:
            writes[str(card.key)] = card.holding(DISCARDED)
        return str(card.name), writes
