"""Limits how much a group's fields and lists hold together, so that every page can be drawn.

Only growth is refused: a save that is over a limit already still opens and plays.
"""

from collections.abc import Mapping
from typing import NamedTuple

from scripts_engine.errors import Refused
from scripts_engine.facts.list_items import is_added_item
from scripts_engine.facts.own import FIELD
from scripts_engine.json_types import Json, stored_list, stored_mapping, stored_text, stored_texts
from scripts_engine.language import grouped, ngettext
from scripts_engine.state import SEATS, State

MAX_ITEMS_IN_ALL = 60_000
MAX_ADDED_ITEMS = 10_000
MAX_CHARACTERS = 1_000_000


class Size(NamedTuple):
    items: int
    added_items: int
    characters: int


def check_growth(before: State, after: State) -> None:
    """Refuses a change that grows the fields and lists past a limit."""
    new = _size_of(after)
    limits = Size(MAX_ITEMS_IN_ALL, MAX_ADDED_ITEMS, MAX_CHARACTERS)
    if all(size <= limit for size, limit in zip(new, limits, strict=True)):
        return
    problems = (
        ngettext(
            "A campaign’s lists hold %(limit)s item at most. Each character’s copy counts.",
            "A campaign’s lists hold %(limit)s items at most. Each character’s copy counts.",
            limits.items,
        ),
        ngettext(
            "A campaign’s lists hold %(limit)s added item at most. Remove some first.",
            "A campaign’s lists hold %(limit)s added items at most. Remove some first.",
            limits.added_items,
        ),
        ngettext(
            "A campaign’s fields hold %(limit)s letter at most. Each character’s copy counts.",
            "A campaign’s fields hold %(limit)s letters at most. Each character’s copy counts.",
            limits.characters,
        ),
    )
    for size, old_size, limit, problem in zip(new, _size_of(before), limits, problems, strict=True):
        if size > max(limit, old_size):
            raise Refused(problem % {"limit": grouped(limit)})


def _size_of(state: State) -> Size:
    starting = added = characters = 0
    for key, held in state.items():
        if held and key.startswith(f"{FIELD}."):
            # A field for each character must leave room for the first one to join.
            definition = stored_mapping(held)
            copies = max(1, len(stored_list(state[SEATS]))) if definition.get("per_seat") else 1
            names = stored_texts(definition.get("items"))
            starting += copies * len(names)
            characters += copies * sum(map(len, names)) + _characters_in_words(definition)
        elif held and is_added_item(key):
            added += 1
            characters += len(str(stored_list(held)[1]))
        if held and key.startswith("list."):
            characters += sum(map(len, stored_texts(held)[3:]))  # its note
    return Size(starting + added, added, characters)


def _characters_in_words(definition: Mapping[str, Json]) -> int:
    events = map(stored_list, stored_list(definition.get("events")))
    reminders = [stored_text(words) for _number, words in events]
    return sum(map(len, [*stored_texts(definition.get("options")), *reminders]))
