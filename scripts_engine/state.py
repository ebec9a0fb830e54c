"""A game's state: one flat mapping from a fact's key to a JSON value.

`track.NAME`, `value.NAME`, `sticker.CODE` and `cancelled.CODE` take a seat in the middle when
there is one for each seat. `piece.BOARD.KIND` lists places, and `name.SEAT` is a name as typed.
The cursor is four more keys, so that undoing a move is no more than restoring its keys.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

State = Mapping[str, Any]
Answers = Mapping[str, list[str]]

STOP = "stop"
AT = "at"
TO_ACT = "to-act"
SEATS = "seats"
MAX_SEATS = 24


class Key(NamedTuple):
    family: str
    owner: str  # a seat, a board, or nothing
    name: str

    def __str__(self) -> str:
        return ".".join(filter(None, self))

    @property
    def both_sides(self) -> list[str]:
        """A sticker's two keys: its active copies, and its cancelled ones."""
        return [str(self._replace(family=family)) for family in ("sticker", "cancelled")]

    @classmethod
    def parse(cls, key: str) -> "Key":
        family, _, rest = key.partition(".")
        owner, _, name = rest.rpartition(".")
        return cls(family, owner, name)


def key_of(family: str, name: str, owner: str | None = None) -> str:
    return f"{family}.{owner}.{name}" if owner else f"{family}.{name}"


def when_absent(key: str) -> Any:
    """What a key holds while it is absent."""
    family = key.partition(".")[0]
    return 0 if family in ("sticker", "cancelled") else [] if family == "piece" else None


@dataclass(frozen=True, slots=True)
class Move:
    """A move as a form sends it: every answer is a list of text."""

    name: str
    answers: Answers = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Change:
    before: Any
    after: Any
    source: str = ""  # the passage that made it


@dataclass(frozen=True, slots=True)
class Tested:
    """A fact that a branch looked at. `source` is None unless this same move had changed it."""

    key: str
    value: Any
    source: str | None = None


@dataclass(frozen=True)
class Reading:
    """A passage that was read, or a line that was said, and why."""

    passage: str
    label: str
    title: str
    text: str
    because: str
    tested: list[Tested]
    untaken: int  # the branches passed over on the way


@dataclass(frozen=True, slots=True)
class Outcome:
    state: State
    told: str
    changes: dict[str, Change]
    readings: list[Reading]
    todo: list[str]
    rulings: list[str]
    untaken: int = 0  # the other ways that a move which went somewhere could have gone
    states_at_ways_in: dict[str, State] = field(
        default_factory=dict
    )  # the state at each entry passed
    scripts: set[str] = field(default_factory=set)  # those that ran

    @property
    def read(self) -> list[str]:
        return [reading.passage for reading in self.readings if reading.passage]


def differences(before: State, after: State) -> dict[str, Change]:
    pairs = (
        (k, before.get(k, when_absent(k)), after.get(k, when_absent(k)))
        for k in {**before, **after}
    )
    return {key: Change(old, new) for key, old, new in pairs if old != new}
