"""The shape of an export, and of what a save code holds. Both come from strangers."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    ConfigDict,
    Field,
    StrictBool,
    StrictStr,
    StringConstraints,
    TypeAdapter,
    model_validator,
)

from campaigns import limits
from scripts_engine import AT, MAX_SEATS, MAX_TEXT, SEATS, STOP, TO_ACT, tidy
from scripts_engine.expressions import MAX_ITEMS, MAX_NUMBER

FORMAT = "loremark-campaign"
VERSION = 1

Id = Annotated[StrictStr, StringConstraints(max_length=60)]
Name = Annotated[StrictStr, StringConstraints(max_length=150)]
Key = Annotated[StrictStr, StringConstraints(max_length=200, pattern=r"^[^/\s]+$")]
Title = Annotated[StrictStr, AfterValidator(tidy), Field(min_length=1, max_length=limits.TITLE)]
NoteText = Annotated[StrictStr, StringConstraints(max_length=limits.NOTE)]
Number = Annotated[int, Field(strict=True, ge=-MAX_NUMBER, le=MAX_NUMBER)]
Count = Annotated[int, Field(strict=True, ge=0, le=MAX_NUMBER)]
Moment = Annotated[
    AwareDatetime, Field(gt=datetime(2000, 1, 1, tzinfo=UTC), lt=datetime(3000, 1, 1, tzinfo=UTC))
]
Scalar = StrictBool | Number | Annotated[StrictStr, StringConstraints(max_length=MAX_TEXT)] | None

_ANY_VALUE: TypeAdapter[Any] = TypeAdapter(
    Scalar | Annotated[list[Scalar], Field(max_length=MAX_ITEMS)]
)
_SHAPES: dict[str, TypeAdapter[Any]] = {
    "track": TypeAdapter(Number),
    "sticker": TypeAdapter(Count),
    "cancelled": TypeAdapter(Count),
    "piece": TypeAdapter(Annotated[list[Number | Id], Field(max_length=MAX_ITEMS)]),
    "name": TypeAdapter(Name),
    STOP: TypeAdapter(Id),
    AT: TypeAdapter(Id),
    TO_ACT: TypeAdapter(Id | None),
    SEATS: TypeAdapter(
        Annotated[list[Annotated[Id, Field(pattern=r"^[^/\s.]+$")]], Field(max_length=MAX_SEATS)]
    ),
}


def _check_shape(key: str, value: Any) -> None:
    _SHAPES.get(key.partition(".")[0], _ANY_VALUE).validate_python(value)


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class StoredTest(Strict):
    key: Key
    value: Any
    source: str | None

    @model_validator(mode="after")
    def _fits_its_key(self) -> Self:
        _check_shape(self.key, self.value)
        return self


class StoredReading(Strict):
    passage: Id
    label: str
    title: str
    text: str
    because: str
    tested: list[StoredTest]
    turnings: Count


class StoredChange(Strict):
    after: Any
    source: str


class StoredEntry(Strict):
    number: Count
    parent: Count | None
    made_at: Moment
    author: Name
    kind: Literal["setup", "save-code", "move", "correction"]
    move: Id
    answers: dict[Key, list[str]]
    reason: Annotated[str, StringConstraints(max_length=limits.REASON)]
    repaired: bool
    told: str
    readings: list[StoredReading]
    todo: list[str]
    rulings: list[Id]
    turnings: Count
    changes: dict[Key, StoredChange]

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.parent is None) != (self.kind in ("setup", "save-code")):
            raise ValueError("only a start has no parent")
        if self.parent is not None and not 0 < self.parent < self.number:
            raise ValueError("a parent comes first")
        for key, change in self.changes.items():
            _check_shape(key, change.after)
        if (self.parent is None) != (SEATS in self.changes):
            raise ValueError("the seats are given at the start, and never change")
        return self


class StoredNote(Strict):
    moment: Moment
    whole_evening: bool
    author: Name
    text: NoteText


class StoredBlank(Strict):
    key: Key
    text: Annotated[str, StringConstraints(max_length=limits.BLANK)]
    part: Id


class Document(Strict):
    format: Literal["loremark-campaign"]
    version: Literal[1]
    pack: Name
    title: Title
    head: Count
    pinned: NoteText
    to_enter: list[str]
    blanks: list[StoredBlank]
    notes: list[StoredNote] = Field(max_length=limits.NOTES_A_CAMPAIGN)
    journal: list[StoredEntry]

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        numbers = [entry.number for entry in self.journal]
        if numbers != list(range(1, len(numbers) + 1)) or self.head not in numbers:
            raise ValueError("entries are numbered from 1, and the head is one of them")
        if len({blank.key for blank in self.blanks}) < len(self.blanks):
            raise ValueError("a blank is given twice")
        return self


class Snapshot(Strict):
    """What a save code holds."""

    pack: Name
    title: Title
    facts: dict[Key, Any]

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        for key, value in self.facts.items():
            _check_shape(key, value)
        return self
