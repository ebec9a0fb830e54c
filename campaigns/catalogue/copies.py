"""Tells apart packs that share an id.

A pack that an export carries is kept beside a different one of its id, as a copy. A copy's id
comes from its contents, so it is the same on every shelf.
"""

import hashlib
import json
import re
from dataclasses import replace
from itertools import count
from pathlib import Path

from campaigns.catalogue import games, library, translations
from campaigns.catalogue.library import Game
from scripts_engine import PackError, decoded
from scripts_engine.loading import is_yaml

_COPY = re.compile(r"(.+)-copy-([0-9a-f]{6})(?:-\d+)?")


def original_id(game_id: str) -> str:
    """Returns the id that a copy was made of. Any other id is its own original."""
    copy = _COPY.fullmatch(game_id)
    return copy[1] if copy else game_id


def place(owner_id: int, carried: Game, language: str) -> tuple[Game, bool]:
    """Returns the game to play a carried pack by, and whether it has yet to be added.

    A game with the same rules will not do if it lacks the translation that the campaign reads.
    """
    wanted = _fingerprint(carried)
    original = original_id(carried.id)
    translation = _translation(carried, language)

    def will_do(game: Game) -> bool:
        return _fingerprint(game) == wanted and translation in ([], _translation(game, language))

    for game_id in dict.fromkeys([carried.id, original, library.declared_id(carried)]):
        present = games.find(owner_id, game_id) if game_id else None
        if present and will_do(present):
            return present, False
    if not games.find(owner_id, carried.id):
        return carried, True
    game_id = first_id = f"{original[: library.MAX_ID - 16].strip('-_')}-copy-{wanted[:6]}"
    numbers = count(2)
    while present := games.find(owner_id, game_id):
        if will_do(present):
            return present, False
        game_id = f"{first_id}-{next(numbers)}"  # that copy has been replaced since
    return replace(carried, id=game_id, folder=Path(game_id)), True


def find(owner_id: int, game_id: str) -> Game | None:
    """Returns the game that a save names. One shelf's copy may be another's original."""
    game = games.find(owner_id, game_id)
    copy = _COPY.fullmatch(game_id)
    if game or not copy:
        return game
    original = games.find(owner_id, copy[1])
    return original if original and _fingerprint(original).startswith(copy[2]) else None


def _translation(game: Game, language: str) -> list[bytes]:
    """Returns the lines of a game's PO file for a language, or none if it has no such file."""
    for name, content in game.po_files.items():
        if translations.language_of(name) == language:
            return content.splitlines()
    return []


def _fingerprint(game: Game) -> str:
    """Returns a digest of a pack's YAML files, whatever their line endings. Empty if unreadable."""
    try:
        files = library.files_in(game)
        texts = {name: decoded(name, files[name]) for name in files if is_yaml(Path(name))}
    except PackError:
        return ""
    return hashlib.sha256(json.dumps(texts, sort_keys=True).encode()).hexdigest()
