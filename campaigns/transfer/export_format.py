"""The shape of an export, and of what a save code holds. Both come from strangers."""

from base64 import b64decode, b64encode
from datetime import UTC, datetime
from typing import Annotated, Any, Literal, Self, TypeVar

from django.utils.translation import gettext as _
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
from campaigns.languages import ENGLISH, LANGUAGES
from campaigns.models import UID_LENGTH
from scripts_engine import AT, BATTLE, MAX_SEATS, MAX_TEXT, SEATS, STOP, TO_ACT, Key, tidy
from scripts_engine.book import PASSAGES
from scripts_engine.expressions import MAX_ITEMS, MAX_NUMBER
from scripts_engine.facts import FIELD
from scripts_engine.saves import has_shape

FORMAT = "loremark-campaign"
VERSION = 3
LINE_BYTES = 300_000

Element = TypeVar("Element")
Items = Annotated[list[Element], Field(fail_fast=True)]
Id = Annotated[StrictStr, StringConstraints(max_length=60)]
ShortText = Annotated[StrictStr, StringConstraints(max_length=150)]
KeyText = Annotated[StrictStr, StringConstraints(max_length=300, pattern=r"^[^/\s]+$")]
Title = Annotated[StrictStr, AfterValidator(tidy), Field(min_length=1, max_length=limits.TITLE)]
NoteText = Annotated[StrictStr, StringConstraints(max_length=limits.NOTE)]
Integer = Annotated[int, Field(strict=True, ge=-MAX_NUMBER, le=MAX_NUMBER)]
Unsigned = Annotated[int, Field(strict=True, ge=0, le=MAX_NUMBER)]
# Version 1 has none, and `version_1` then fills it in.
Uid = Annotated[StrictStr, StringConstraints(pattern=rf"^[a-z][a-z0-9]{{{UID_LENGTH - 1}}}$")]
# Any date that a wrong clock can give, short of those that overflow in some time zone.
Time = Annotated[
    AwareDatetime, Field(gt=datetime(1000, 1, 1, tzinfo=UTC), lt=datetime(9000, 1, 1, tzinfo=UTC))
]
Scalar = StrictBool | Integer | Annotated[StrictStr, StringConstraints(max_length=MAX_TEXT)] | None

_ANY_VALUE: TypeAdapter[Any] = TypeAdapter(
    Scalar | Annotated[Items[Scalar], Field(max_length=MAX_ITEMS)]
)
_SHAPES: dict[str, TypeAdapter[Any]] = {
    "track": TypeAdapter(Integer | None),
    BATTLE: TypeAdapter(Id | None),
    "sticker": TypeAdapter(Unsigned),
    "cancelled": TypeAdapter(Unsigned),
    "piece": TypeAdapter(Annotated[list[Integer | Id], Field(max_length=MAX_ITEMS)]),
    "name": TypeAdapter(ShortText),
    STOP: TypeAdapter(Id),
    AT: TypeAdapter(Id),
    TO_ACT: TypeAdapter(Id | None),
    SEATS: TypeAdapter(
        Annotated[list[Annotated[Id, Field(pattern=r"^[^/\s.]+$")]], Field(max_length=MAX_SEATS)]
    ),
}


def in_lines(content: bytes) -> list[str]:
    """Encodes a file as lines of Base64, each of which decodes by itself."""
    starts = range(0, len(content), LINE_BYTES)
    return [b64encode(content[start : start + LINE_BYTES]).decode() for start in starts]


def from_lines(lines: list[str]) -> bytes:
    """Decodes lines of Base64. Raises `ValueError`."""
    return b"".join(b64decode(line, validate=True) for line in lines)


def _check_shape(key: str, value: Any) -> None:
    family = Key.parse(key).family
    if family not in (FIELD, *PASSAGES):
        _SHAPES.get(family, _ANY_VALUE).validate_python(value)
    if not has_shape(key, value):
        raise ValueError(_("%(key)s cannot have that value.") % {"key": key[:60]})


def _known_language(language: str) -> str:
    """Returns the language, or English for one that only a later Loremark speaks."""
    return language if language in LANGUAGES else ENGLISH


Language = Annotated[Id, AfterValidator(_known_language)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class ExportedTest(Strict):
    key: KeyText
    value: Any
    source: str | None = None

    @model_validator(mode="after")
    def _fits_its_key(self) -> Self:
        _check_shape(self.key, self.value)
        return self


class ExportedReading(Strict):
    passage: Id = ""
    label: str = ""
    title: str = ""
    text: str = ""
    because: str = ""
    tested: Items[ExportedTest] = []
    turnings: Unsigned = 0


class ExportedChange(Strict):
    after: Any
    source: str = ""


class ExportedEntry(Strict):
    number: Unsigned
    parent: Unsigned | None
    uid: Uid = ""
    made_at: Time
    author: ShortText
    kind: Literal["setup", "save-code", "move", "mark", "correction"]
    told: str
    changes: dict[KeyText, ExportedChange]
    move: Annotated[StrictStr, StringConstraints(max_length=300)] = ""
    answers: dict[KeyText, Items[str]] = {}
    reason: Annotated[str, StringConstraints(max_length=limits.REASON)] = ""
    repaired: bool = False
    readings: Items[ExportedReading] = []
    todo: Items[str] = []
    chores: dict[str, ShortText] = {}
    shift: tuple[str, str, str] | None = None
    rulings: Items[Id] = []
    turnings: Unsigned = 0

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.parent is None) != (self.kind in ("setup", "save-code")):
            raise ValueError(
                _("The first step must have no parent, and every other step needs one.")
            )
        if self.parent is not None and not 0 < self.parent < self.number:
            raise ValueError(_("A step’s parent must come before it."))
        for key, change in self.changes.items():
            _check_shape(key, change.after)
        if self.parent is None and SEATS not in self.changes:
            raise ValueError(_("The first step must give the seats."))
        if self.parent is not None and SEATS in self.changes:
            joined = self.changes[SEATS].after[-1:]
            if not joined or f"name.{joined[0]}" not in self.changes:
                raise ValueError(_("The seats can change only when a named character joins."))
        return self


class ExportedNote(Strict):
    entry: Uid = ""
    moment: Time
    whole_evening: bool
    author: ShortText
    text: NoteText


class ExportedPhoto(Strict):
    entry: Uid
    battle: Id
    taken_at: Time
    author: ShortText
    jpeg: Annotated[Items[StrictStr], Field(min_length=1)]


class ExportedLine(Strict):
    """Something that a move said to do by hand."""

    id: Id
    text: StrictStr
    chore: Id
    battle: Id


class ExportedThing(Strict):
    """A marker, sticker or kind of piece, as the real table still shows it."""

    key: Annotated[KeyText, Field(pattern=r"^(track|sticker|cancelled|piece)\.[^/\s]+$")]
    shows: Any

    @model_validator(mode="after")
    def _fits_its_key(self) -> Self:
        _check_shape(self.key, self.shows)
        return self


class ExportedBlank(Strict):
    """Only version 1 has these."""

    key: KeyText
    text: Annotated[str, StringConstraints(max_length=limits.BLANK)]
    part: Id


class Heading(Strict):
    """An export without its lists."""

    format: Literal["loremark-campaign"]
    version: Literal[1, 2, 3]
    pack: ShortText
    language: Language = ENGLISH
    title: Title
    head: Unsigned
    pinned: NoteText
    is_set_up: StrictBool = True  # as an earlier version's table is taken to be


class Snapshot(Strict):
    """What a save code holds."""

    pack: ShortText
    language: Language = ENGLISH
    title: Title
    facts: dict[KeyText, Any]

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        for key, value in self.facts.items():
            _check_shape(key, value)
        return self
