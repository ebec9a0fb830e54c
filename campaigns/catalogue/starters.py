"""The game files that come with Any game, in each language. Its PO files hold their words."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from pydantic import JsonValue

from campaigns.catalogue import layouts, library, translations
from campaigns.catalogue.layouts import Layout
from scripts_engine.translation import Message

# The keys under which a game file has words for players, and not ids or numbers.
WORDED = {
    *("title", "blurb", "label", "first_label", "note", "question", "remind", "end"),
    *("scenario_word", "section_word", "options", "items", "item", "events", "has", "state"),
}
# A line or a condition may repeat one of a field's words under these.
REPEATING = {"to", "is"}


@cache
def in_language(language: str) -> dict[str, Layout]:
    """Returns the starter layouts, by name."""
    return {name: translated(layout, language) for name, layout in layouts.starters().items()}


def translated(layout: Layout, language: str) -> Layout:
    """Returns one of Any game's files with its words in a language. Its ids stay as they are."""
    game = library.find(library.ANY_GAME)
    assert game
    data = json.loads(layouts.as_file(layout))
    catalogue = translations.catalogue_among(game.po_files, language)
    words = {original: catalogue.words(original) for original in _words_in(data)}
    return Layout.model_validate(_reworded(data, words))


def messages_in(folder: Path) -> dict[Message, str]:
    """Returns the words of the game files in a pack's subfolders, each with its first file."""
    found: dict[Message, str] = {}
    for path in sorted(folder.glob("*/*.json")):
        if layouts.is_file(content := path.read_bytes()):
            layouts.from_file(content)  # refuses a faulty one
            for words in _words_in(json.loads(content)):
                found.setdefault(Message(words), path.relative_to(folder).as_posix())
    return found


def _words_in(node: JsonValue, key: str = "") -> Iterator[str]:
    if isinstance(node, dict):
        for name, child in node.items():
            yield from _words_in(child, name)
    elif isinstance(node, list):
        for child in node:
            yield from _words_in(child, key)
    elif isinstance(node, str) and key in WORDED and any(map(str.isalpha, node)):
        yield node


def _reworded(node: JsonValue, words: Mapping[str, str], key: str = "") -> JsonValue:
    if isinstance(node, dict):
        return {name: _reworded(child, words, name) for name, child in node.items()}
    if isinstance(node, list):
        return [_reworded(child, words, key) for child in node]
    if isinstance(node, str) and key in WORDED | REPEATING:
        return words.get(node, node)
    return node
