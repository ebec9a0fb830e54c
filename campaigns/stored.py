"""The shapes of the JSON that the journal's rows hold. Saves depend on every key here."""

import json
import re
from typing import Any, NotRequired, TypedDict

from scripts_engine import Json

# An entry's number, the passage in it, and its time in ISO 8601. `position.Origin` names them.
StoredOrigin = list[Any]


def parse_json(content: bytes | str) -> Any:
    """Parses JSON that both databases can store. Raises `ValueError` or `RecursionError`."""
    data = json.loads(content)
    plain = json.dumps(data, ensure_ascii=False).encode()
    if rb"\u0000" in plain and re.search(rb"(?<!\\)(?:\\\\)*\\u0000", plain):
        raise ValueError("PostgreSQL cannot store a NUL")
    return data


class StoredChange(TypedDict):
    before: Json
    after: Json
    source: str  # the passage that made it
    was: StoredOrigin | None  # the origin of `before`, or None if the fact had no row


class StoredTest(TypedDict):
    """A fact that a branch looked at."""

    key: str
    value: Json
    origin: StoredOrigin | None


class StoredReading(TypedDict):
    """A passage as it was shown, or a line that was only said."""

    passage: str
    label: str
    title: str
    text: str
    because: str
    tested: list[StoredTest]
    turnings: int  # the engine's `untaken`


class UndoNotice(TypedDict, total=False):
    """What an undo, redo, rewind or repair did. Empty once a move has followed it."""

    told: str  # an English message, to be translated as it is shown
    step: str  # for its placeholder, in the campaign's language
    author: str
    is_repair: bool


class WayBack(TypedDict):
    """Where Redo leads."""

    head: int
    to_enter: NotRequired[list[str]]  # given if the head left for another branch


class RecentChange(TypedDict):
    """A change that was not a mark, kept to tell a late tap who was first."""

    revision: int
    author: str
    told: str


class StoredLine(TypedDict):
    """Something that a move said to do by hand."""

    id: str
    text: str
    chore: str
    battle: str


class StoredPhysicalTable(TypedDict, total=False):
    """`physical_table.PhysicalTable` says what each of these is."""

    shows: dict[str, Json]
    lines: list[StoredLine]
    ticks: list[str]
    is_set_up: bool
