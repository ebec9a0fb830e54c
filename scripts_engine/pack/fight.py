"""The fight: which counters stand as rows on one screen, and the lists that it keeps about them.

A fight stores nothing of its own. Each number is a track or a list that the pack declares, so
every hit is an ordinary mark.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, NamedTuple
from zlib import crc32

from pydantic import Field

from scripts_engine.errors import Refused
from scripts_engine.expressions import (
    NO_TEXT,
    STRING,
    Declaration,
    Formula,
    Label,
    Locals,
    PackText,
    Scope,
    TypedText,
    Value,
    default_to,
    holds,
    refers,
)
from scripts_engine.facts import OUT, ItemList, ListItem
from scripts_engine.json_types import Json
from scripts_engine.language import _
from scripts_engine.pack.briefing import Button
from scripts_engine.spelling import form_value, name_key, slug
from scripts_engine.state import Key

CounterName = Annotated[str, refers("track"), STRING]

COLOURS = ("red", "orange", "green", "blue")


class Fighters(Declaration):
    """A row for each seat, for each item of a list, or for one card, as `counter` has it."""

    counter: CounterName
    condition: Formula | None = Field(None, alias="if")
    full: CounterName | None = None  # remembers where the counter starts
    kind: Value | None = None  # the item of `full`, where several fighters share one
    hint: PackText = default_to(NO_TEXT)
    shielded: Formula | None = None  # it cannot be hurt now
    colour: Value | None = None
    help: PackText = default_to(NO_TEXT)  # where to find its starting number
    reminder: PackText = default_to(NO_TEXT)  # shown with each hit on it
    add: Label = ""  # the line that adds an item to the list

    def binds(self) -> Iterable[str]:
        return ["fighter"]

    def present(self, scope: Scope) -> Iterator["Fighter"]:
        for fighter in self._all(scope):
            if holds(self.condition, scope, fighter.local):
                yield fighter

    def _all(self, scope: Scope) -> Iterator["Fighter"]:
        fact = scope.pack.readable[self.counter]
        for key in scope.metered(fact.keys_for(self.counter, scope.pack, scope.playing)):
            if not fact.live(scope, key):
                continue
            if isinstance(fact, ItemList):
                for item in fact.present_items(scope, key):
                    yield Fighter(self, item.name, item.key, item.value)
            else:
                yield Fighter(self, key.owner or str(fact.card), key, fact.value(scope, key))


class Fighter(NamedTuple):
    group: Fighters
    id: Any  # a seat, a card, or an item's name
    key: Key  # of its counter
    number: int | None

    @property
    def local(self) -> Locals:
        return {"fighter": self.id}

    def kind(self, scope: Scope) -> Any:
        kind = self.group.kind.storable(scope, self.local) if self.group.kind else self.id
        is_typed = isinstance(self.id, TypedText) and kind not in scope.pack.names
        return TypedText(kind) if is_typed else kind


class Side(Declaration):
    label: Label
    enemy: bool = False  # it is drawn darker, and its fighters leave once they are at 0
    fighters: list[Fighters] = Field(min_length=1, max_length=20)


class Fight(Declaration):
    when: Formula | None = None
    unit: Label
    minor: bool = False  # it stands under the steps and the other counters
    sides: list[Side] = Field(min_length=1, max_length=4)
    round: CounterName | None = None
    ticks: CounterName | None = None  # a box on each row, such as who has acted
    damage: CounterName | None = None  # counts up, for a fighter whose starting number is skipped
    prompts: list[Button] = Field([], max_length=5)  # moves that the numbers call for

    def is_on(self, scope: Scope) -> bool:
        return holds(self.when, scope)

    @property
    def groups(self) -> list[Fighters]:
        return [group for side in self.sides for group in side.fighters]

    def keeps(self, name: str) -> bool:
        """Returns whether each item of the named list is a fighter, or is about one."""
        counters = [each for group in self.groups for each in (group.counter, group.full)]
        return name in (self.ticks, self.damage, *counters)

    def counts_down(self, name: str) -> bool:
        """Returns whether the named fact holds what its fighters have left, in the fight's unit."""
        return any(group.counter == name for group in self.groups)

    def item_for(self, scope: Scope, name: str, typed: str) -> ListItem:
        """Returns the item that stands for a fighter in one of the fight's lists."""
        for group in self.groups if self.is_on(scope) else []:
            if name not in (self.ticks, self.damage, group.full):
                continue
            for fighter in group.present(scope):
                if form_value(fighter.id) == typed:
                    about = fighter.kind(scope) if name == group.full else fighter.id
                    return item_about(scope, name, about)
        raise Refused(_("That fighter is not in the fight now."))

    def next_round(self, scope: Scope) -> dict[str, Json]:
        """Returns what to write as a round ends: no ticks, and each defeated enemy put away."""
        writes: dict[str, Json] = {}
        if self.round:
            key = Key("track", "", self.round)
            track = scope.pack.tracks[self.round]
            writes |= track.assigned(scope, key, None, (track.value(scope, key) or 0) + 1)
        if self.ticks:
            writes |= self._cleared_ticks(scope, self.ticks)
        return writes

    def _cleared_ticks(self, scope: Scope, name: str) -> dict[str, Json]:
        ticks = scope.pack.lists[name]
        writes = ticks.resets(scope, Key("list", "", name))
        if OUT in ticks.states:
            for fighter in self._defeated_enemies(scope):
                item = item_about(scope, name, fighter.id)
                writes[str(item.key)] = item.holding(OUT)
        return writes

    def _defeated_enemies(self, scope: Scope) -> Iterator[Fighter]:
        enemies = [group for side in self.sides if side.enemy for group in side.fighters]
        for group in enemies:
            yield from (fighter for fighter in group.present(scope) if fighter.number == 0)


def item_about(scope: Scope, name: str, about: Json) -> ListItem:
    """Returns the item that one of the fight's lists keeps about a fighter or a kind.

    Its key follows from the name alone, so that two phones which begin it at once agree.
    """
    spelled = form_value(about)
    item_id = slug(spelled)[:60]
    if isinstance(about, TypedText):
        item_id = f"_f{crc32(name_key(spelled).encode()):08x}"
    key = Key("list", "", name, item_id)
    held = scope.fact(str(key))
    return ListItem(key, 0, about, held[2] if held else None)


def held_about(scope: Scope, name: str | None, about: Json) -> Any:
    """Returns the count or state of that item, or None if there is no such list or item."""
    return item_about(scope, name, about).value if name else None
