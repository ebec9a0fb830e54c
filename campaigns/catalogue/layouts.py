"""A layout, or game file: a group's own fields and book, with nothing from play.

docs/formats.md has the file.
"""

import json
import re
from collections import Counter
from collections.abc import Collection
from functools import cache
from typing import Final, Literal, Self

from django.conf import settings
from django.utils.translation import gettext as _
from pydantic import Field, JsonValue, ValidationError, model_validator

from campaigns import limits
from campaigns.catalogue import library
from campaigns.stored import parse_json
from scripts_engine import Refused, name_key, tidy
from scripts_engine.book import NO_BOOK, Book, as_json, faults_in
from scripts_engine.expressions import Scope, escape_bold, plain
from scripts_engine.facts import (
    FIELD_ID,
    MAX_FIELDS,
    MAX_LABEL,
    FieldDefinition,
    ItemList,
    ListItem,
    check_sources,
    check_sources_exist,
    definitions,
    is_added_item,
)

FORMAT: Final = "loremark-layout"
VERSION: Final = 2

_FORMAT_KEY = re.compile(r'"format"\s*:\s*"loremark-layout"')
_LISTS = ("fields", "scenarios", "sections")  # written with an item on each line


class LayoutField(FieldDefinition):
    """A field, with the id by which the book's lines name it."""

    id: str = ""

    @model_validator(mode="after")
    def _has_a_plain_id(self) -> Self:
        if self.id and not FIELD_ID.fullmatch(self.id):
            raise ValueError(_("An id has up to 50 letters, digits and dashes, and no spaces."))
        return self

    @property
    def definition(self) -> FieldDefinition:
        return FieldDefinition(**self.model_dump(exclude={"id"}))


class Layout(Book):
    """A Loremark game file."""

    format: Literal["loremark-layout"]
    version: Literal[1, 2]
    title: str = Field("", max_length=limits.TITLE)
    # Only a shipped starter has these two, for its button.
    blurb: str = ""
    icon: str = ""
    fields: list[LayoutField] = Field([], max_length=MAX_FIELDS, fail_fast=True)

    @model_validator(mode="after")
    def _makes_a_game(self) -> Self:
        if not self.fields and self.is_blank:
            raise ValueError(_("It has no fields, scenarios or sections."))
        for field_id, times in Counter(field.id for field in self.fields).items():
            if field_id and times > 1:
                raise ValueError(_("Two fields have the id “%(id)s”.") % {"id": field_id})
        self._check_sources()
        return self

    def _check_sources(self) -> None:
        by_name = {
            f"_{field.id}" if field.id else str(index): field
            for index, field in enumerate(self.fields)
        }
        try:
            for field in self.fields:
                check_sources_exist(field, by_name)
            check_sources(by_name)
        except Refused as refusal:
            raise ValueError(plain(str(refusal))) from None

    @property
    def book(self) -> Book:
        return Book.model_construct(**{name: getattr(self, name) for name in Book.model_fields})


def blank() -> Layout:
    return Layout.model_construct(format=FORMAT, version=VERSION)


def from_scope(scope: Scope, title: str, book: Book = NO_BOOK) -> Layout:
    """Returns a campaign's own fields and book as a layout, to start another from."""
    mentions = set(book.mentions())
    fields = []
    for name, field in definitions(scope.state).items():
        field_id = name.removeprefix("_")
        in_book = {name_key(each.item) for each in mentions if each[:2] == ("field", field_id)}
        changes = {"id": field_id, "order": 0, **_starting_items(scope, name, field, in_book)}
        fields.append(LayoutField.model_construct(**dict(field)).model_copy(update=changes))
    if not fields and book.is_blank:
        raise Refused(_("This campaign has no fields or book of its own yet."))
    parts = {name: getattr(book, name) for name in Book.model_fields}
    return Layout(format=FORMAT, version=VERSION, title=title, fields=fields, **parts)


def _starting_items(
    scope: Scope, name: str, field: FieldDefinition, in_book: Collection[str]
) -> dict[str, object]:
    """Returns a list's `items` and `counts` as the group has since renamed and removed them.

    Only a checklist passes on the items that were added: in a log or an inventory they are play,
    and may be spoilers. So is the coming or going of any item that the book names. A list for each
    character changes only where all have it alike.
    """
    fact = field.fact()
    if not (field.items and isinstance(fact, ItemList)):
        return {}

    def is_in_book(item: ListItem) -> bool:
        return name_key(str(item.name)) in in_book

    versions = set()
    for key in fact.keys_for(name, scope.pack, scope.playing):
        starting = fact.starting_items(scope, key)
        kept = []
        for item in fact.present_items(scope, key):
            is_passed_on = field.kind == "checklist" and not is_in_book(item)
            if is_passed_on or not is_added_item(str(item.key)):
                kept.append(item)
        present = {item.key for item in kept}
        for index, item in enumerate(starting.values()):
            if item.key not in present and is_in_book(item):
                kept.insert(index, item)
        counts = [starting.get(item.key, item).value for item in kept if field.counts]
        versions.add((tuple(str(item.name) for item in kept), tuple(counts)))
    if len(versions) != 1:
        return {}
    [(names, numbers)] = versions
    return {"items": list(names), "counts": list(numbers)}


def as_file(layout: Layout) -> bytes:
    """Returns JSON, with a field or a passage on each line. Refuses what Import would refuse."""
    data = as_json(layout)
    heading = {key: data.pop(key) for key in ("format", "version")}
    heading |= {key: held for key, held in data.items() if key not in _LISTS}
    text = _compact(heading).removesuffix("}")
    for name in _LISTS:
        if items := getattr(layout, name):
            rows = ",\n".join(_compact(as_json(item)) for item in items)
            text += f',"{name}":[\n{rows}\n]'
    content = f"{text}}}\n".encode()
    _check_size(content)
    return content


def _compact(data: JsonValue) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def schema() -> str:
    """Returns the JSON Schema that is kept as docs/game-file.schema.json."""
    return json.dumps(Layout.model_json_schema(), ensure_ascii=False, indent=1) + "\n"


def is_file(content: bytes) -> bool:
    """Returns whether a file is a layout.

    An export that quotes these words has its quotation marks escaped.
    """
    start = content[: limits.LAYOUT_BYTES].decode(json.detect_encoding(content), "ignore")
    return bool(_FORMAT_KEY.search(start))


def _check_size(content: bytes) -> None:
    if len(content) > limits.LAYOUT_BYTES:
        limit = limits.LAYOUT_BYTES // 10**6
        raise Refused(_("A game file can be %(limit)s MB at most.") % {"limit": limit})


def from_file(content: bytes) -> Layout:
    _check_size(content)
    data = _parsed(content)
    version = data.get("version") if isinstance(data, dict) else None
    if isinstance(version, int) and version > VERSION:
        raise Refused(_("That file comes from a newer Loremark. Upgrade this one, and try again."))
    try:
        return Layout.model_validate(data)
    except ValidationError as error:
        fault = faults_in(error, _part_at_fault(data, error))
        raise Refused(_("That game file has a fault. %(fault)s") % {"fault": fault}) from None


def _parsed(content: bytes) -> JsonValue:
    try:
        data: JsonValue = parse_json(content)
    except json.JSONDecodeError as error:
        problem = _("That is not a game file, or it is cut short or broken at line %(line)s.")
        raise Refused(problem % {"line": error.lineno}) from None
    except (RecursionError, ValueError):
        raise Refused(_("That file’s text cannot be read. Save it as UTF-8.")) from None
    return data


def _part_at_fault(data: JsonValue, error: ValidationError) -> str:
    """Returns the name of the field, scenario or section that holds the first fault, if any."""
    match error.errors(include_url=False)[0]["loc"], data:
        case ("after_scenario", *_rest), _:
            return _("the lines for after every scenario")
        case (str(key), int(index), *_rest), dict(lists) if isinstance(items := lists[key], list):
            item = items[index]
        case _:
            return ""
    label, named, unnamed = {
        "fields": ("label", _("the field “%(name)s”"), _("item %(place)s of the fields")),
        "scenarios": ("number", _("scenario %(name)s"), _("item %(place)s of the scenarios")),
        "sections": ("number", _("section %(name)s"), _("item %(place)s of the sections")),
    }[key]
    given = item.get(label) if isinstance(item, dict) else None
    name = tidy(str(given)[:MAX_LABEL]) if isinstance(given, str | int | float) else ""
    return (named if name else unnamed) % {"name": escape_bold(name), "place": index + 1}


@cache
def starters() -> dict[str, Layout]:
    """Returns the layouts that ship with Loremark, by name."""
    folder = settings.ASSETS_DIR / "fixtures" / "packs" / library.ANY_GAME / "layouts"
    return {path.stem: from_file(path.read_bytes()) for path in sorted(folder.glob("*.json"))}
