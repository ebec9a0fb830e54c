"""The kinds of text that a book holds. All of it was typed, and none of it is ever worked out."""

from typing import Annotated

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    JsonValue,
    PlainSerializer,
    WithJsonSchema,
)

from scripts_engine.arguments import MAX_LINE
from scripts_engine.facts import MAX_LABEL
from scripts_engine.spelling import tidy

MAX_NUMBER_LENGTH = 20
MAX_SPELLINGS = 10


def as_json(part: BaseModel) -> dict[str, JsonValue]:
    """Returns a book, or any part of one, as a game file has it."""
    return part.model_dump(mode="json", by_alias=True, exclude_defaults=True)


def _as_text(raw: object) -> object:
    return str(raw) if type(raw) is int else raw


def _as_tuple(raw: object) -> object:
    return tuple(raw) if isinstance(raw, list | tuple) else (raw,)


def _one_or_many(names: tuple[str, ...]) -> str | list[str]:
    return names[0] if len(names) == 1 else list(names)


_Tidy = Annotated[str, BeforeValidator(_as_text), AfterValidator(tidy)]

Number = Annotated[
    _Tidy,
    Field(min_length=1, max_length=MAX_NUMBER_LENGTH),
    WithJsonSchema({"type": ["string", "integer"]}),
]
FieldId = Annotated[str, Field(min_length=1, max_length=MAX_LABEL)]
Title = Annotated[_Tidy, Field(max_length=MAX_LINE)]
Label = Annotated[_Tidy, Field(max_length=MAX_LABEL)]
Sentence = Annotated[_Tidy, Field(min_length=1, max_length=MAX_LINE)]

# An item or a word, under its name and then any others that it has had. A rename can be undone,
# and the book cannot, so a line knows both.
Spellings = Annotated[
    tuple[Title, ...],
    BeforeValidator(_as_tuple),
    Field(min_length=1, max_length=MAX_SPELLINGS),
    PlainSerializer(_one_or_many),
    WithJsonSchema({"type": ["string", "array"], "items": {"type": "string"}}),
]
