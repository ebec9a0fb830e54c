"""A layout: a campaign's own fields, with none of their values. docs/formats.md has the file."""

import json
import re
from functools import cache
from typing import Final, Literal

from django.conf import settings
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from campaigns import limits
from campaigns.catalogue import library
from scripts_engine import Refused, State
from scripts_engine.facts import MAX_FIELDS, FieldDefinition, definitions

FORMAT: Final = "loremark-layout"
VERSION: Final = 1

_SAYS_SO = re.compile(r'"format"\s*:\s*"loremark-layout"')


class Layout(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    format: Literal["loremark-layout"]
    version: Literal[1]
    title: str = Field("", max_length=limits.TITLE)
    # Only a shipped starter has these two, for its button.
    blurb: str = ""
    icon: str = ""
    fields: list[FieldDefinition] = Field(min_length=1, max_length=MAX_FIELDS, fail_fast=True)


def of(state: State, title: str) -> Layout:
    fields = [each.model_copy(update={"order": 0}) for each in definitions(state).values()]
    if not fields:
        raise Refused("This campaign has no fields of its own yet.")
    return Layout(format=FORMAT, version=VERSION, title=title, fields=fields)


def as_file(layout: Layout) -> bytes:
    return layout.model_dump_json(indent=1, exclude_defaults=True).encode()


def is_file(content: bytes) -> bool:
    """An export that quotes these words has its quotation marks escaped."""
    start = content[: limits.LAYOUT_BYTES].decode(json.detect_encoding(content), "ignore")
    return bool(_SAYS_SO.search(start))


def from_file(content: bytes) -> Layout:
    if len(content) > limits.LAYOUT_BYTES:
        raise Refused(f"A layout is at most {limits.LAYOUT_BYTES // 1000} kB.")
    try:
        return Layout.model_validate_json(content.decode(json.detect_encoding(content)))
    except UnicodeDecodeError:
        raise Refused("That file's text cannot be read. Save it as UTF-8.") from None
    except ValidationError as error:
        first = error.errors(include_url=False, include_input=False)[0]
        place = ".".join(map(str, first["loc"]))[:80] or "its start"
        raise Refused(
            f"That is not a layout that opens here, at {place}. {first['msg']}."
        ) from None


@cache
def starters() -> dict[str, Layout]:
    folder = settings.ASSETS_DIR / "fixtures" / "packs" / library.ANY_GAME / "layouts"
    return {path.stem: from_file(path.read_bytes()) for path in sorted(folder.glob("*.json"))}
