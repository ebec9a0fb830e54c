"""A game's state: one flat mapping from a fact's key to a JSON value.

`track.NAME`, `value.NAME`, `sticker.CODE` and `cancelled.CODE` take a seat in the middle when
there is one for each seat. So does `list.NAME:ITEM`, which is one item of a list.
`piece.BOARD.KIND` lists places, `name.SEAT` is a name as typed, and `field.NAME` defines a fact
that the group added. The cursor and the battle's id are more keys, so that undoing a move is no
more than restoring its keys.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from scripts_engine.json_types import Json

State = Mapping[str, Json]
Answers = Mapping[str, list[str]]

STOP = "stop"
AT = "at"
TO_ACT = "to-act"
SEATS = "seats"
SEAT_ORDER = "seat-order"
BATTLE = "battle"
UP_NEXT = "up-next"
MAX_SEATS = 100


class Key(NamedTuple):
    family: str
    owner: str  # a seat, a board, or nothing
    name: str
    item: str = ""  # of a list, or a cell of a blank

    def __str__(self) -> str:
        family, owner, name, item = self
        whole = f"{family}.{owner}" if owner else family
        if name:
            whole = f"{whole}.{name}"
        return f"{whole}:{item}" if item else whole

    @property
    def whole(self) -> "Key":
        """Returns the list that an item is in."""
        return Key(*self[:3])

    @property
    def both_sides(self) -> list[str]:
        """Returns a sticker's two keys: its active copies, and its cancelled ones."""
        return [str(self._replace(family=family)) for family in ("sticker", "cancelled")]

    @staticmethod
    @lru_cache(maxsize=8192)
    def parse(key: str) -> "Key":
        whole, _, item = key.partition(":")
        family, _, rest = whole.partition(".")
        owner, _, name = rest.rpartition(".")
        return Key(family, owner, name, item)


def key_of(family: str, name: str, owner: str | None = None) -> str:
    return f"{family}.{owner}.{name}" if owner else f"{family}.{name}"


def when_absent(key: str) -> Json:
    """Returns what a key holds while it is absent."""
    family = key.partition(".")[0]
    if family in ("sticker", "cancelled"):
        return 0
    return [] if family == "piece" else None


@dataclass(frozen=True, slots=True)
class Move:
    """A move as a form sends it: every answer is a list of text. A mark is named by its key."""

    name: str
    answers: Answers = field(default_factory=dict)
    id: str = ""  # what it names a new battle, seat or item by; a replay gives the same


@dataclass(slots=True)
class Change:
    before: Json
    after: Json
    source: str = ""  # the passage that made it


@dataclass(slots=True)
class Tested:
    """A fact that a branch looked at. `source` is None unless this same move had changed it."""

    key: str
    value: Json
    source: str | None = None


@dataclass(slots=True)
class Reading:
    """A passage that was read, or a line that was said, and why."""

    passage: str
    label: str
    title: str
    text: str
    because: str
    tested: list[Tested]
    untaken: int  # the branches passed over on the way


class ValueChange(NamedTuple):
    """What a mark did, in words, so that a run of them can be told as one."""

    title: str
    before: str
    after: str


@dataclass(slots=True)
class Outcome:
    state: State
    summary: str
    changes: dict[str, Change]
    readings: list[Reading]
    todo: list[str]
    rulings: list[str]
    untaken: int = 0  # the other ways that a move which went somewhere could have gone
    states_at_start_points: dict[str, State] = field(default_factory=dict)  # by their scripts
    scripts: set[str] = field(default_factory=set)  # those that ran
    chores: dict[str, str] = field(default_factory=dict)  # for the lines of `todo` that name one
    value_change: ValueChange | None = None  # for a mark
    on_paper: State | None = None  # for a start from paper: the real table, before the opening

    @property
    def read(self) -> list[str]:
        return [reading.passage for reading in self.readings if reading.passage]


def differences(before: State, after: State) -> dict[str, Change]:
    changes = {}
    for key in {**before, **after}:
        absent = when_absent(key)
        old, new = before.get(key, absent), after.get(key, absent)
        if old != new:
            changes[key] = Change(old, new)
    return changes
