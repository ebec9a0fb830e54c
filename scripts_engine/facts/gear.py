"""A group's own lists and checklists, whose items have notes and can be moved and given away."""

import re
from dataclasses import replace
from typing import ClassVar

from scripts_engine.arguments import MAX_LINE, Option, one_line, single_answer, whole_number
from scripts_engine.errors import Refused
from scripts_engine.expressions import Scope, escape_bold
from scripts_engine.facts.fact import MarkResult, NewId
from scripts_engine.facts.item_text import check_item_count
from scripts_engine.facts.list_items import ListItem, added_key
from scripts_engine.facts.lists import STRIKING, ShownList
from scripts_engine.facts.own_lists import OwnList
from scripts_engine.facts.tracks import NO_END
from scripts_engine.json_types import Json
from scripts_engine.language import _
from scripts_engine.spelling import name_key, search_key
from scripts_engine.state import Answers, Key

ITEM_ANSWERS = ("note", "up", "down", "give")


class GearList(OwnList):
    mark_answers: ClassVar[tuple[str, ...]] = (
        *OwnList.mark_answers,
        *ITEM_ANSWERS,
        "count",
        "sort",
    )

    @property
    def holds_things(self) -> bool:
        """Returns whether its items can change hands, as a checklist's cannot."""
        return self.states == STRIKING

    def present_items(self, scope: Scope, key: Key) -> list[ListItem]:
        return sorted(super().present_items(scope, key), key=self._place)

    def _place(self, item: ListItem) -> int:
        """Returns an item's rank. Starting items rank below 0, so that a move stores only two."""
        index = item.key.item.removeprefix("_")
        if item.order or not index.isdecimal():
            return item.order
        return int(index) - len(self.names)

    def shown(self, scope: Scope, key: Key) -> ShownList:
        return replace(super().shown(scope, key), is_gear=True)

    def marked(self, scope: Scope, key: Key, answers: Answers, new_id: NewId) -> MarkResult:
        if "sort" in answers:
            return self._sorted(scope, key.whole)
        if answers.keys().isdisjoint(ITEM_ANSWERS):
            return super().marked(scope, key, answers, new_id)
        items = self.present_items(scope, key)
        item = self.item_among(items, key)
        if "give" in answers:
            return self._given(scope, item, answers, new_id)
        if "note" in answers:
            return self._noted(scope, item, one_line(single_answer(answers["note"])))
        return self._moved(scope, items, item, up="up" in answers)

    def _noted(self, scope: Scope, item: ListItem, note: str) -> MarkResult:
        parts = {"item": self.item_title(scope, item), "note": escape_bold(note)}
        if note:
            summary = _("The note on **%(item)s** now says “%(note)s”") % parts
        else:
            summary = _("The note on **%(item)s** was removed") % parts
        return MarkResult({} if note == item.note else _stored(item._replace(note=note)), summary)

    # Order.

    def _moved(
        self, scope: Scope, items: list[ListItem], item: ListItem, *, up: bool
    ) -> MarkResult:
        index = items.index(item)
        other = index + (-1 if up else 1)
        if 0 <= other < len(items):
            items[index], items[other] = items[other], item
        summary = _("**%(item)s** moved up") if up else _("**%(item)s** moved down")
        return MarkResult(self._in_order(items), summary % {"item": self.item_title(scope, item)})

    def _sorted(self, scope: Scope, key: Key) -> MarkResult:
        items = sorted(self.present_items(scope, key), key=_by_name)
        summary = _("**%(list)s** was sorted by name") % {"list": self.title(scope, key)}
        return MarkResult(self._in_order(items), summary)

    def _in_order(self, items: list[ListItem]) -> dict[str, Json]:
        """Returns what to write for the items to stand in this order."""
        writes: dict[str, Json] = {}
        for item, place in zip(items, sorted(map(self._place, items)), strict=True):
            if place != self._place(item):
                writes |= _stored(item._replace(order=place))
        return writes

    # Giving.

    def receivers(self, scope: Scope, key: Key) -> list[Option]:
        """Returns the key and the name of each list to which this one's items can be given.

        Between a character and the party, both lists must last as long. If one's label holds the
        other's, as "Party items" holds "Items", no other is offered.
        """
        if not self.holds_things:
            return []
        across = {
            name: fact
            for name, fact in scope.pack.every_fact(scope.state)
            if isinstance(fact, GearList) and self._is_across_from(fact)
        }
        namesakes = {name: fact for name, fact in across.items() if _are_alike(self, fact)}
        others = [seat for seat in scope.playing if self.per and seat != key.owner]
        options = [Option(str(Key("list", seat, key.name)), scope.words(seat)) for seat in others]
        for name, fact in (namesakes or across).items():
            for each in fact.keys_for(name, scope.pack, scope.playing):
                owner = scope.words(each.owner) if each.owner else _("The party")
                parts = {"owner": owner, "list": escape_bold(fact.label)}
                words = owner if len(namesakes) == 1 else _("%(owner)s (%(list)s)") % parts
                options.append(Option(str(each), words))
        return options

    def _is_across_from(self, other: "GearList") -> bool:
        return other.holds_things and other.per != self.per and other.lasts == self.lasts

    def _given(self, scope: Scope, item: ListItem, answers: Answers, new_id: NewId) -> MarkResult:
        """Returns the one mark that takes an item from this list and adds it to another."""
        chosen = single_answer(answers["give"])
        if chosen not in (option.value for option in self.receivers(scope, item.key)):
            raise Refused(_("That character or list cannot be given this item."))
        count = whole_number(single_answer(answers.get("count") or ["1"]), 1, NO_END)
        if not self.copies(item):
            raise Refused(_("There is none left to give."))
        if count > self.copies(item):
            problem = _("You can give %(count)s at most, because no more are left.")
            raise Refused(problem % {"count": self.copies(item)})
        target = Key.parse(chosen)
        receiver = scope.declaration(target)
        assert isinstance(receiver, GearList)
        received = receiver.with_received(scope, target, item, count, new_id)
        parts = {
            "item": scope.words(item.name),
            "count": count,
            "giver": scope.words(item.key.owner) if item.key.owner else "",
            "receiver": scope.words(target.owner) if target.owner else "",
        }
        if self.counted:
            parts["item"] = _("%(count)s × %(item)s") % parts
        if not target.owner:
            summary = _("%(giver)s gave **%(item)s** to the party")
        elif not item.key.owner:
            summary = _("The party gave **%(item)s** to %(receiver)s")
        else:
            summary = _("%(giver)s gave **%(item)s** to %(receiver)s")
        return MarkResult(self.with_fewer(item, count) | received, summary % parts)

    def with_received(
        self, scope: Scope, key: Key, gift: ListItem, count: int, new_id: NewId
    ) -> dict[str, Json]:
        """Returns what adds `count` of an item. A list that does not count gets a line for each."""
        items = self.present_items(scope, key)
        name = str(gift.name)
        if self.counted:
            same = [item for item in items if name_key(str(item.name)) == name_key(name)]
            item = self.to_add_to(same) or self.new_item(scope, key, name, new_id)
            if self.copies(item) + count > NO_END:
                raise Refused(_("The other list cannot hold that many."))
            return self.with_more(item._replace(note=_both_notes(item.note, gift.note)), count)
        check_item_count(len(items) + count)
        first = self.new_item(scope, key, name, new_id)._replace(note=gift.note)
        writes = _stored(first)
        for offset in range(1, count):
            item_key = added_key(scope, key, new_id)
            writes |= _stored(first._replace(key=item_key, order=first.order + offset))
        return writes


def _are_alike(one: GearList, other: GearList) -> bool:
    words, others = (set(search_key(each.label).split()) for each in (one, other))
    return words <= others or others <= words


def _stored(item: ListItem) -> dict[str, Json]:
    return {str(item.key): item.holding(item.value)}


def _by_name(item: ListItem) -> list[str | int]:
    """Returns a sort key that ignores case and accents, and puts 9 before 10."""
    parts = re.split(r"(\d+)", search_key(str(item.name)))
    return [int(part) if index % 2 else part for index, part in enumerate(parts)]


def _both_notes(kept: str, given: str) -> str:
    """Returns the note for two piles of an item that become one."""
    if _has_words(kept, given):
        return kept
    both = given if _has_words(given, kept) else f"{kept} {given}"
    if len(both) > MAX_LINE:
        raise Refused(_("The two notes on this item are too long to join. Shorten one first."))
    return both


def _has_words(note: str, words: str) -> bool:
    """Returns whether a note holds these whole words. "12 uses" does not hold "2 uses"."""
    return not words or bool(re.search(rf"(?<!\S){re.escape(words)}[.,;]?(?!\S)", note))
