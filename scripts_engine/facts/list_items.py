"""One item of a list, and how it is stored.

Each item is a key of its own, so a mark stores one item, and two phones can add at once. It
holds `[order, name, count or state]`, and then its note if it has one. A starting item is absent
until it changes, and holds an empty list once it is removed. The id of an item that someone typed
starts with an underscore. One that was added in play holds nothing once it is removed.
"""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from scripts_engine.expressions import Scope, TypedText
from scripts_engine.facts.fact import NewId
from scripts_engine.facts.tracks import VERSION_2_RULES
from scripts_engine.facts.values import is_line
from scripts_engine.json_types import Json
from scripts_engine.spelling import form_value, name_key, search_key
from scripts_engine.state import Answers, Key

REMOVED: list[Json] = []

# An own list numbers its starting items, and any other id with an underscore is a mark's.
_ADDED_ITEM = re.compile(r"list\.[^:]+:_(?!\d+$)")


class ListItem(NamedTuple):
    key: Key
    order: int
    name: Any  # a pack's id or number, or what was typed
    value: Any  # its count or state
    note: str = ""

    def holding(self, value: Json) -> list[Json]:
        """Returns the item as it is stored, with this count or state."""
        name = str(self.name) if isinstance(self.name, TypedText) else self.name
        return [self.order, name, value, self.note] if self.note else [self.order, name, value]


@dataclass
class ShownItem:
    key: str
    name: str
    value: Any
    text: str  # its count or state in words
    touched: bool  # or else it is at its start
    note: str = ""


def item_called(
    scope: Scope, items: list[ListItem], name: str, answers: Answers
) -> ListItem | None:
    """Returns the item with this name, as it is stored or as a page shows it."""
    loosen = search_key if VERSION_2_RULES in answers else name_key
    wanted = loosen(name)
    for item in items:
        if wanted in (loosen(form_value(item.name)), loosen(scope.words(item.name))):
            return item
    return None


def added_key(scope: Scope, key: Key, new_id: NewId) -> Key:
    """Returns a free key for an item that is added to this list."""
    item_id = new_id(lambda each: str(key._replace(item=f"_{each}")) in scope.state)
    return key._replace(item=f"_{item_id}")


def is_added_item(key: str) -> bool:
    """Returns whether a key is that of an item that a player added, and no list starts with."""
    return bool(_ADDED_ITEM.match(key))


def is_item(stored: Json) -> bool:
    """Returns whether a stored value has the shape of an item."""
    if not (isinstance(stored, list) and len(stored) in (3, 4)):
        return False
    order, name, held, *note = stored
    if not all(map(is_line, note)):
        return False
    is_name = type(name) is int or is_line(name)
    return type(order) is int and is_name and isinstance(held, int | str | None)


def name_as_read(key: Key, name: Json) -> Json:
    """Returns an item's stored name, as `TypedText` if a player typed it."""
    return TypedText(name) if key.item.startswith("_") else name


def next_order(items: list[ListItem]) -> int:
    """Returns the order that puts a new item after all of these."""
    return 1 + max([0, *(item.order for item in items)])
