"""How far a group has come in their own book. The book itself is no part of the save.

`scenario:NUMBER` and `section:NUMBER` each hold one record, and `in-play` a scenario's number.
A key has its number in small letters, with no space or slash. The record has it as the book
spells it.
"""

from json import dumps
from typing import ClassVar, Literal, Self
from urllib.parse import unquote

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from scripts_engine.expressions import Scope, WholeNumber, escape_bold
from scripts_engine.facts.fact import Citation, DeclaredFact
from scripts_engine.facts.values import is_line
from scripts_engine.json_types import Json, stored_mapping
from scripts_engine.language import _
from scripts_engine.spelling import name_key
from scripts_engine.state import Key

IN_PLAY = "in-play"
MAX_DATES = 50  # of one section
_ESCAPES = str.maketrans({"%": "%25", " ": "%20", "/": "%2F"})

PassageKind = Literal["scenario", "section"]
ScenarioState = Literal["locked", "unlocked", "closed", "done"]


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    kind: ClassVar[PassageKind]

    number: str
    outcomes: list[str] = []  # the ids of all that it has ever had

    @classmethod
    def key_of(cls, number: str) -> str:
        return str(Key(cls.kind, "", "", name_key(number).translate(_ESCAPES)))

    @classmethod
    def of(cls, scope: Scope, number: str) -> Self:
        """Returns the record of this number, which is blank until play has touched it."""
        return cls.model_validate(scope.fact(cls.key_of(number)) or {"number": number})

    @classmethod
    def all_in(cls, scope: Scope) -> list[Self]:
        keys = scope.item_keys(Key(cls.kind, "", ""))
        return [cls.model_validate(scope.state[str(key)]) for key in keys]

    def changed(self, **changes: object) -> dict[str, Json]:
        """Returns what to write for this record to have these changes."""
        record = self.model_copy(update=changes)
        return {self.key_of(self.number): record.model_dump(mode="json", exclude_defaults=True)}

    def outcomes_with(self, outcome_id: str) -> list[str]:
        return list(dict.fromkeys([*self.outcomes, outcome_id]))


class ScenarioRecord(Record):
    kind: ClassVar[PassageKind] = "scenario"

    state: ScenarioState = "locked"
    met: bool = False  # it has been unlocked at some time, so pages may name it
    move: str = ""  # the one that gave it this state, as a `book.Cause`

    @property
    def is_done(self) -> bool:
        return self.state == "done"

    @classmethod
    def in_states(cls, scope: Scope, *states: ScenarioState) -> list[Self]:
        """Returns the records that have one of these states. It reads none of the others."""
        records = []
        for key in scope.item_keys(Key(cls.kind, "", "")):
            stored = stored_mapping(scope.state[str(key)])
            if stored.get("state", "locked") in states:
                records.append(cls.model_validate(stored))
        return records


class Date(BaseModel):
    """One reason to read a section. With a `counter`, it comes once that has reached `at`."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    counter: str = ""
    at: WholeNumber = 0
    source: tuple[Literal["scenario", "section", "deck"], str] | None = None  # what set it
    move: str = ""  # the one that did, as a `book.Cause`

    def is_like(self, other: "Date") -> bool:
        return (self.counter, self.at) == (other.counter, other.at)


class SectionRecord(Record):
    kind: ClassVar[PassageKind] = "section"

    dates: list[Date] = Field([], max_length=MAX_DATES)

    @property
    def is_done(self) -> bool:
        """Returns whether it has been read."""
        return bool(self.outcomes)


RECORDS: dict[str, type[ScenarioRecord | SectionRecord]] = {
    "scenario": ScenarioRecord,
    "section": SectionRecord,
}


def is_record(key: Key, stored: object) -> bool:
    """Returns whether a stored value is a valid record for this scenario's or section's key."""
    try:
        record = RECORDS[key.family].model_validate_json(dumps(stored), strict=True)
    except ValidationError:
        return stored is None
    return is_line(record.number) and record.key_of(record.number) == str(key)


class Progress(DeclaredFact):
    """The declaration of every record, so that a reason can link to the move that changed one."""

    families: ClassVar[tuple[str, ...]] = tuple(RECORDS)
    correctable: ClassVar[bool] = False
    has_items: ClassVar[bool] = True

    def allows(self, scope: Scope, key: Key, value: Json) -> bool:
        return is_record(key, value)

    def can_be_edited(self, scope: Scope, key: Key) -> bool:
        return False

    def title(self, scope: Scope, key: Key, met: bool = False) -> str:
        record = RECORDS[key.family].of(scope, unquote(key.item))
        number = {"number": escape_bold(record.number)}
        if isinstance(record, SectionRecord):
            return _("Section %(number)s") % number
        return _("Scenario %(number)s") % number if record.met else _("A scenario")

    def words(self, scope: Scope, key: Key, value: Json) -> str:
        record = RECORDS[key.family].model_validate(value or {"number": key.item})
        if isinstance(record, SectionRecord):
            return _("read") if record.is_done else _("not read")
        states = {
            "locked": _("locked"),
            "unlocked": _("unlocked"),
            "closed": _("closed"),
            "done": _("done"),
        }
        return states[record.state]

    def cite(self, scope: Scope, key: Key, value: Json, *, changed: bool) -> Citation | None:
        is_hidden = key.family == "scenario" and not stored_mapping(value).get("met")
        return None if is_hidden else super().cite(scope, key, value, changed=changed)


class InPlay(DeclaredFact):
    families: ClassVar[tuple[str, ...]] = (IN_PLAY,)
    correctable: ClassVar[bool] = False

    def allows(self, scope: Scope, key: Key, value: Json) -> bool:
        return value is None or is_line(value)


PROGRESS = Progress.model_construct(label="Book")
IN_PLAY_FACT = InPlay.model_construct()
