"""Rewrites a book's JSON, so that its lines and tests follow a renamed field, item or word."""

from collections.abc import Callable, Mapping

from pydantic import JsonValue

from scripts_engine.book.typed import MAX_SPELLINGS
from scripts_engine.spelling import name_key

_FIELD_KEYS = ("field", "add", "remove", "set")
_KEYS_WITH_AN_ID = (*_FIELD_KEYS, "subtract", "draw", "by", "from", "of")


def with_fields_renamed(data: JsonValue, ids: Mapping[str, str]) -> JsonValue:
    """Returns a book's data with new ids for fields.

    `ids` gives the new id of each field that has one.
    """
    if isinstance(data, list):
        return [with_fields_renamed(each, ids) for each in data]
    if not isinstance(data, dict):
        return data
    changed = {key: with_fields_renamed(each, ids) for key, each in data.items()}
    for key in _KEYS_WITH_AN_ID:
        if isinstance(old := data.get(key), str):
            changed[key] = ids.get(old, old)
    return changed


def with_item_renamed(
    data: JsonValue, field_id: str, old: str, new: str, *, for_everyone: bool
) -> JsonValue:
    """Returns a book's data with a list's item renamed.

    One character's rename lets lines know the new name too, but they still add the old one.
    """

    def respell(names: list[str]) -> list[str]:
        return [new, *names] if for_everyone else [names[0], new, *names[1:]]

    return _respelled(data, field_id, ("item", "has"), old, respell)


def with_word_renamed(data: JsonValue, field_id: str, old: str, new: str) -> JsonValue:
    """Returns a book's data with a choice's word, or a checklist's state, renamed."""
    return _respelled(data, field_id, ("to", "is", "state"), old, lambda names: [new, *names])


def _respelled(
    data: JsonValue,
    field_id: str,
    keys: tuple[str, ...],
    old: str,
    respell: Callable[[list[str]], list[str]],
) -> JsonValue:
    if isinstance(data, list):
        return [_respelled(each, field_id, keys, old, respell) for each in data]
    if not isinstance(data, dict):
        return data
    changed = {key: _respelled(each, field_id, keys, old, respell) for key, each in data.items()}
    if any(data.get(key) == field_id for key in _FIELD_KEYS):
        for key in keys:
            held = data.get(key)
            names = held if isinstance(held, list) else [held]
            spellings = [each for each in names if isinstance(each, str)]
            if name_key(old) in map(name_key, spellings):
                respelled = list(dict.fromkeys(respell(spellings)))
                changed[key] = [*respelled[:MAX_SPELLINGS]]
    return changed
