"""Lists: items in order, each with a count or one of a few states."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from pydantic import Field

from scripts_engine.arguments import Option, one_line, option_meant, single_answer, whole_number
from scripts_engine.errors import PackError, Refused
from scripts_engine.expressions import (
    AmountOrNone,
    KeyLabel,
    Label,
    Listing,
    Scope,
    TypedText,
    constant,
    escape_bold,
)
from scripts_engine.facts.fact import DeclaredFact, MarkResult, NewId, Shown
from scripts_engine.facts.item_text import (
    MAX_LIST_ITEMS,
    NewItem,
    check_item_count,
    items_to_add,
    summary_of_adding,
)
from scripts_engine.facts.list_items import (
    REMOVED,
    ListItem,
    ShownItem,
    added_key,
    is_added_item,
    is_item,
    item_called,
    name_as_read,
    next_order,
)
from scripts_engine.facts.tracks import NO_END, VERSION_2_RULES, count_summary, number_after_mark
from scripts_engine.facts.values import is_line
from scripts_engine.json_types import Json, stored_list
from scripts_engine.language import _, labelled, ngettext
from scripts_engine.spelling import form_value, name_key, search_key, slug
from scripts_engine.state import Answers, Key, ValueChange

MAX_STATES = 12
STRIKING = ["listed", "struck"]  # the states of a plain list
TICKED, OUT = "yes", "out"
TICK_STATES = ["no", TICKED, OUT]  # of a fight's ticks


@dataclass(kw_only=True)
class ShownList(Shown):
    items: list[ShownItem]
    counted: bool
    striking: bool  # its items are only listed, or struck out
    states: list[Option]
    suggestions: list[str]
    unit: str
    open: bool
    is_gear: bool = False  # its items take notes, and can be moved
    is_ticks: bool = False  # it holds the fight's ticks, and its text names who has one


class ItemList(DeclaredFact):
    families: ClassVar[tuple[str, ...]] = ("list",)
    correctable: ClassVar[bool] = False
    has_items: ClassVar[bool] = True
    mark_answers: ClassVar[tuple[str, ...]] = (
        "add",
        "first",
        "last",
        "by",
        "to",
        "name",
        "remove",
        "fighter",
    )

    items: Listing = constant([])  # those that it starts with
    counted: bool = False
    start: AmountOrNone = constant(1)  # the count that an `item` starts with
    states: list[KeyLabel] = Field(STRIKING, min_length=2, max_length=MAX_STATES)
    suggest: Listing = constant([])
    unit: Label = ""
    open: bool = True  # players may add items, and rename and remove them

    def binds(self) -> Iterable[str]:
        return [*super().binds(), "item"]

    # Its items.

    def present_items(self, scope: Scope, key: Key) -> list[ListItem]:
        """Returns the starting items in their order, and then the added ones in theirs."""
        whole = key.whole
        items = self.starting_items(scope, whole)
        stored = [(each, scope.fact(str(each))) for each in scope.metered(scope.item_keys(whole))]
        for each, held in sorted(stored, key=lambda pair: pair[1][:1]):  # by their orders
            if held == REMOVED:
                items.pop(each, None)
            else:
                order, name, value, *note = held
                name = name_as_read(each, name)
                if value is None and self._is_in_the_fight(scope, key):
                    value = self.start.number_or_none(scope, {"item": name})
                items[each] = ListItem(each, order, name, value, *note)
        return list(items.values())

    def starting_items(self, scope: Scope, whole: Key) -> dict[Key, ListItem]:
        local = self.locals_for(whole)
        items: dict[Key, ListItem] = {}
        for index, name in enumerate(scope.metered(self.items.options(scope, local), 2)):
            key = Key(whole.family, whole.owner, whole.name, self.starting_id(index, name))
            while key in items and items[key].name != name:  # `+1` and `-1` have one slug
                scope.spend(2)
                key = key._replace(item=f"{key.item}-")
            value: Json = self.states[0]
            if self.counted:
                value = self.start.number_or_none(scope, {**local, "item": name})
            items[key] = ListItem(key, 0, name_as_read(key, name), value)
        return items

    def starting_id(self, index: int, name: Json) -> str:
        return slug(form_value(name))[:60] or str(index)

    def named(self, scope: Scope, key: Key, name: Json) -> ListItem:
        """Returns the item that a verb names, which may be new."""
        if type(name) is not int and not is_line(name):
            raise PackError.at(scope.where, "A list's item needs a name.", "Give `item`.")
        items = self.present_items(scope, key)
        for loosen in (name_key, search_key):  # a pack may leave out an item's accents
            wanted = loosen(form_value(name))
            for item in items:
                if loosen(form_value(item.name)) == wanted:
                    return item
        if len(items) >= MAX_LIST_ITEMS:
            problem = ngettext(
                "%(list)s holds %(limit)s item at most.",
                "%(list)s holds %(limit)s items at most.",
                MAX_LIST_ITEMS,
            )
            raise Refused(problem % {"list": self.label or key.name, "limit": MAX_LIST_ITEMS})
        item_id = self.starting_id(len(items), name)
        while key._replace(item=item_id) in (item.key for item in items):
            item_id += "-"
        value = 0 if self.counted else self.states[0]
        return ListItem(key._replace(item=item_id), next_order(items), name, value)

    def resets(self, scope: Scope, key: Key) -> dict[str, Json]:
        return {str(each): None for each in scope.item_keys(key)}

    def item_resets(self, scope: Scope, key: Key, item: Json) -> dict[str, Json]:
        held = str(self.named(scope, key, item).key)
        return {held: None} if held in scope.state else {}

    def value(self, scope: Scope, key: Key) -> dict[Any, Any]:
        return {item.name: item.value for item in self.present_items(scope, key)}

    def allows(self, scope: Scope, key: Key, value: Any) -> bool:
        if value is None or value == REMOVED:
            return bool(key.item)
        if not (key.item and is_item(value)):
            return False
        held = value[2]
        if self.counted:
            return held is None or (type(held) is int and 0 <= held <= NO_END)
        return self.is_state(held)

    def is_state(self, held: Json) -> bool:
        return held in self.states

    def can_be_edited(self, scope: Scope, key: Key) -> bool:
        return False

    # Verbs.

    def assigned(self, scope: Scope, key: Key, item: Json, value: Json) -> dict[str, Json]:
        """Returns the facts that set an item to a value. None removes the item."""
        named = self.named(scope, key, item)
        return {str(named.key): REMOVED if value is None else named.holding(value)}

    def added_to(self, scope: Scope, key: Key, item: Json, step: int) -> dict[str, Json]:
        named = self.named(scope, key, item)
        if not self.counted:
            return {str(named.key): named.holding(named.value)}
        count = max(0, min(NO_END, (named.value or 0) + step))
        return {str(named.key): named.holding(count)}

    # Marks.

    def marked(self, scope: Scope, key: Key, answers: Answers, new_id: NewId) -> MarkResult:
        if "fighter" in answers:
            return self._marked_for_fighter(scope, key, answers)
        items = self.present_items(scope, key)
        if not self.open and answers.keys() & {"add", "first", "last", "name", "remove"}:
            raise Refused(_("The items on this list are fixed by the game."))
        if not key.item:
            return self._added(scope, key, items, answers, new_id)
        item = self.item_among(items, key)
        title = self.item_title(scope, item)
        if "remove" in answers:
            removed = None if is_added_item(str(key)) else REMOVED
            return MarkResult({str(key): removed}, _("**%(item)s** was removed") % {"item": title})
        if "name" in answers:
            return self._renamed(item, title, one_line(single_answer(answers["name"])))
        return self._changed(scope, item, title, answers)

    def item_among(self, items: list[ListItem], key: Key) -> ListItem:
        item = next((item for item in items if item.key == key), None)
        if not item:
            raise Refused(_("That item is no longer on the list."))
        return item

    def _marked_for_fighter(self, scope: Scope, key: Key, answers: Answers) -> MarkResult:
        """Marks what one of the fight's lists keeps about a fighter, which may be nothing yet."""
        if not scope.pack.fight:
            raise Refused(_("This game has no fight."))
        item = scope.pack.fight.item_for(scope, key.name, single_answer(answers["fighter"]))
        title = self.item_title(scope, item)
        if item.value is not None or (self.counted and "by" not in answers):
            return self._changed(scope, item, title, answers)
        # `by=0` begins a count, and leaves alone one that another phone has begun.
        begun = item._replace(value=0 if self.counted else self.states[0])
        result = self._changed(scope, begun, title, answers)
        if self.counted and not result.writes:
            summary = count_summary(title, None, 0, answers)
            return MarkResult({str(item.key): begun.holding(0)}, summary)
        return result

    def _is_in_the_fight(self, scope: Scope, key: Key) -> bool:
        return bool(scope.pack.fight and scope.pack.fight.keeps(key.name))

    def _is_the_fights_ticks(self, scope: Scope, key: Key) -> bool:
        return bool(scope.pack.fight and scope.pack.fight.ticks == key.name)

    def _renamed(self, item: ListItem, title: str, name: str) -> MarkResult:
        if not name:
            raise Refused(_("Give the item a name."))
        renamed = item._replace(name=name).holding(item.value)
        writes = {str(item.key): renamed} if name != item.name else {}
        summary = _("**%(item)s** is now %(name)s") % {"item": title, "name": escape_bold(name)}
        return MarkResult(writes, summary)

    def _changed(self, scope: Scope, item: ListItem, title: str, answers: Answers) -> MarkResult:
        after: Json
        if self.counted:
            after = number_after_mark(item.value, answers, 0, NO_END)
            summary = count_summary(title, item.value, after, answers)
        else:
            after = self._chosen_state(answers)
            summary = self._state_summary(scope, item, title, after)
        value_change = ValueChange(
            title, self._held_words(scope, item.value), self._held_words(scope, after)
        )
        writes = {str(item.key): item.holding(after)} if after != item.value else {}
        return MarkResult(writes, summary, value_change)

    def _state_summary(self, scope: Scope, item: ListItem, title: str, state: str) -> str:
        if not self._is_the_fights_ticks(scope, item.key):
            return labelled(f"**{title}**", self.state_words(scope, state))
        parts = {"tick": escape_bold(self.label), "fighter": scope.words(item.name)}
        if state == TICKED:
            return _("%(fighter)s: **%(tick)s** was ticked") % parts
        return _("%(fighter)s: **%(tick)s** was unticked") % parts

    def _chosen_state(self, answers: Answers) -> str:
        if "by" in answers or not answers.get("to"):
            raise Refused(_("Choose a state for the item."))
        state: str = option_meant(single_answer(answers["to"]), self.states)
        return state

    def _added(
        self, scope: Scope, key: Key, items: list[ListItem], answers: Answers, new_id: NewId
    ) -> MarkResult:
        new_items = items_to_add(answers, counted=self.counted)
        writes = {}
        for new in new_items:
            item = self._item_to_store(scope, key, items, new, answers, new_id)
            items = [*(each for each in items if each.key != item.key), item]
            writes[str(item.key)] = item.holding(item.value)
            check_item_count(len(items))
        return MarkResult(writes, summary_of_adding(self.title(scope, key), new_items))

    def _item_to_store(
        self,
        scope: Scope,
        key: Key,
        items: list[ListItem],
        new: NewItem,
        answers: Answers,
        new_id: NewId,
    ) -> ListItem:
        """Returns the item to store for one that a player adds.

        A counted list has one item of a name, so adding it again adds to its count.
        """
        value: Json = self.states[0]
        if self.counted:
            value = new.amount
            if value is None and answers.get("to"):
                value = whole_number(single_answer(answers["to"]), 0, NO_END)
            if same := item_called(scope, items, new.name, answers):
                is_a_namesake = value is None and self._is_in_the_fight(scope, key)
                if is_a_namesake and VERSION_2_RULES not in answers:
                    problem = _("%(name)s is in the fight already. Give the new one another name.")
                    raise Refused(problem % {"name": scope.words(same.name)})
                more = 1 if value is None else value
                return same._replace(value=min(NO_END, (same.value or 0) + more))
            if value is None:
                local = {**self.locals_for(key), "item": TypedText(new.name)}
                value = self.start.number_or_none(scope, local)
        elif answers.get("to"):
            value = self._chosen_state(answers)
        item_key = added_key(scope, key, new_id)
        return ListItem(item_key, next_order(items), TypedText(new.name), value)

    # Words.

    def title(self, scope: Scope, key: Key, met: bool = False) -> str:
        title = super().title(scope, key.whole)
        held = stored_list(scope.state.get(str(key))) if key.item else []
        return f"{title}, {scope.words(name_as_read(key, held[1]))}" if held else title

    def item_title(self, scope: Scope, item: ListItem) -> str:
        fight = scope.pack.fight
        if fight and fight.keeps(item.key.name):
            label = fight.unit if fight.counts_down(item.key.name) else self.label
            return f"{scope.words(item.name)}: {escape_bold(label)}"
        return f"{self.title(scope, item.key.whole)}, {scope.words(item.name)}"

    def _held_words(self, scope: Scope, held: Any) -> str:
        if held is None:
            return _("not counted")
        return str(held) if self.counted else self.state_words(scope, held)

    def state_words(self, scope: Scope, state: str) -> str:
        if self.states == STRIKING:
            return _("listed") if state == STRIKING[0] else _("struck")
        return self.state_label(scope, state)

    def state_label(self, scope: Scope, state: str) -> str:
        return scope.words(state)

    def words(self, scope: Scope, key: Key, value: Any) -> str:
        if key.item:
            return self._held_words(scope, value[2]) if value else _("not listed")
        if self._is_the_fights_ticks(scope, key):
            return ", ".join(scope.words(name) for name, held in value.items() if held == TICKED)
        briefs = [self._in_brief(scope, name, held) for name, held in value.items()]
        return ", ".join(filter(None, briefs))

    def _in_brief(self, scope: Scope, name: Any, held: Any) -> str:
        """Returns an item's words for a summary, or "" if it is used up or as it began."""
        words = scope.words(name)
        if self.counted and not held:
            return ""
        if self.counted and self.unit:
            return labelled(words, f"{held} {escape_bold(self.unit)}")
        if self.counted:
            return words if held == 1 else f"{words} × {held}"
        if self.states == STRIKING:
            return words if held == STRIKING[0] else ""
        return "" if held == self.states[0] else labelled(words, self.state_words(scope, held))

    def reported(self, scope: Scope, key: Key) -> dict[str, Json]:
        if not self.live(scope, key):
            return {}
        items = self.present_items(scope, key)
        names = [item.name for item in items]
        return {str(key): names} | {str(item.key): item.value for item in items}

    def shown(self, scope: Scope, key: Key) -> ShownList:
        items = self.present_items(scope, key)
        caption = self.caption(scope, key, {item.name: item.value for item in items})
        suggested = self.suggest.options(scope, self.locals_for(key)) if self.mark else []
        states = [] if self.counted else self.states
        return ShownList(
            control="list",
            items=[self._shown_item(scope, item) for item in items],
            counted=self.counted,
            striking=states == STRIKING,
            states=[Option(state, self.state_words(scope, state)) for state in states],
            suggestions=[scope.words(each) for each in suggested],
            unit=self.unit,
            open=self.open,
            is_ticks=self._is_the_fights_ticks(scope, key),
            summary=caption["text"],
            **caption,
        )

    def _shown_item(self, scope: Scope, item: ListItem) -> ShownItem:
        key = str(item.key)
        words = self._held_words(scope, item.value)
        touched = bool(scope.state.get(key))
        note = escape_bold(item.note)
        return ShownItem(key, scope.words(item.name), item.value, words, touched, note)
