"""Finds a pack's words for players."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scripts_engine.expressions import Declaration, Operand, PlainWords, Text, TextCase
from scripts_engine.facts import DeclaredBlank, ItemList
from scripts_engine.pack import Pack


class Message(NamedTuple):
    """A label, or one case of a text, as the pack spells it."""

    words: str
    plural: str = ""

    @classmethod
    def of(cls, case: TextCase) -> "Message":
        return cls(*case.sources)


def messages_in(pack: Pack) -> dict[Message, str]:
    """Returns each message in the pack's order, with the path to its first place in the pack."""
    found: dict[Message, str] = {}
    for path, node in _nodes(pack, ""):
        for message in _messages_of(node):
            if _has_letters(message):
                found.setdefault(message, path.lstrip("."))
    return found


def _has_letters(message: Message) -> bool:
    """Returns whether a message has anything to translate, outside its placeholders."""
    words = re.sub(r"\{[^{}]*\}", "", message.words + message.plural)
    return bool(re.search(r"[^\W\d_]", words))


def values_in_words(pack: Pack) -> set[str]:
    """Returns the values that are shown as they are written. They are translated only as shown."""
    return {value for _path, node in _nodes(pack, "") for value in _values_of(node)}


def _messages_of(node: object) -> Iterator[Message]:
    if isinstance(node, Text):
        yield from map(Message.of, node.cases)
    elif isinstance(node, PlainWords):
        yield Message(str(node))
    else:
        yield from map(Message, _values_of(node))


def _values_of(node: object) -> list[str]:
    match node:
        case ItemList() if "states" in node.model_fields_set:
            return node.states
        case DeclaredBlank():
            return node.columns
        case Operand(constant=str() as value) | _DataValue(value) if _is_words(value):
            return [value]
    return []


def _is_words(value: str) -> bool:
    """Returns whether a value is words for players, and not an id or a code."""
    has_small_letters = any(letter.islower() for letter in value)
    return has_small_letters and (value[0].isupper() or " " in value)


class _DataValue(NamedTuple):
    """A string in one of the tables under `data`."""

    value: str


def _nodes(node: object, path: str) -> Iterator[tuple[str, object]]:
    """Yields everything inside a pack in the order that it is declared, each with its path."""
    is_data = isinstance(node, str) and path.startswith(".data.")
    yield path, _DataValue(str(node)) if is_data else node
    if isinstance(node, Declaration):
        for name, field in type(node).model_fields.items():
            yield from _nodes(getattr(node, name), f"{path}.{field.alias or name}")
    elif isinstance(node, dict):
        for key, child in node.items():
            yield from _nodes(child, f"{path}.{key}")
    elif isinstance(node, list | tuple | Operand):
        for child in node.parts if isinstance(node, Operand) else node:
            name = getattr(child, "name", "")  # a move's
            yield from _nodes(child, f"{path}.{name}" if name else path)
