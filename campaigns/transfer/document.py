"""Reads an export's bytes, and checks their shape. A file is refused at its first fault."""

import re
from collections.abc import Iterator
from typing import Any, TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import BaseModel, ValidationError

from campaigns import limits
from campaigns.forms.problems import first_problem
from campaigns.hosting import backups
from campaigns.saves.physical_table import MAX_LINES, PhysicalTable
from campaigns.stored import StoredLine, parse_json
from campaigns.transfer import slicing, version_1
from campaigns.transfer.export_format import (
    FORMAT,
    VERSION,
    ExportedBlank,
    ExportedEntry,
    ExportedLine,
    ExportedNote,
    ExportedPhoto,
    ExportedThing,
    Heading,
    from_lines,
)
from scripts_engine import Refused
from scripts_engine.book import MAX_PASSAGES, Book, as_json

UNREADABLE = gettext_noop("That file is not a Loremark export: its text cannot be read.")
TOO_LONG = gettext_noop("That export holds more than a campaign can.")

Model = TypeVar("Model", bound=BaseModel)


class Document:
    """An export whose shape is right. Its entries are kept as text, and built when asked for."""

    def __init__(self, content: bytes) -> None:
        fields = _fields(content)
        _check_format(fields)
        self._journal = _items(fields, "journal", limits.ENTRIES_A_CAMPAIGN)
        notes = _items(fields, "notes", 2 * limits.NOTES_A_CAMPAIGN)  # with those made of blanks
        is_first = _parsed(fields.get("version", "null")) == 1
        blanks = _items(fields, "blanks", limits.NOTES_A_CAMPAIGN) if is_first else []
        self.to_enter = list(_words(fields, "to_enter"))
        self.pack_zip = _file(fields, "pack_zip") if "pack_zip" in fields else b""
        self.photos = _photos(fields) if "photos" in fields else []
        self.physical_table = _physical_table(fields)
        self.book = _book(fields) if "book" in fields else None
        self.heading = _validated(Heading, {name: _parsed(each) for name, each in fields.items()})
        self.physical_table.is_set_up = self.heading.is_set_up
        self._upgrade = version_1.Upgrade() if self.heading.version == 1 else None
        self.parents = {}
        for number in range(1, len(self._journal) + 1):
            self.parents[number] = self.entry(number).parent
        if self.heading.head not in self.parents:
            raise damaged("head", _("The current step is not in the history."))
        self.notes = [self._note(index, text) for index, text in enumerate(notes)]
        self.notes += version_1.notes_of(_blanks(blanks), self.entry(self.heading.head))

    def entry(self, number: int) -> ExportedEntry:
        place = f"journal.{number - 1}"
        entry = _validated(ExportedEntry, _parsed(self._journal[number - 1]), place)
        if entry.number != number:
            raise damaged(place, _("The steps must be numbered in order, from 1."))
        if self._upgrade:
            self._upgrade.entry(entry)
        if not entry.uid:
            raise damaged(f"{place}.uid", _("A value is missing."))
        return entry

    def _note(self, index: int, text: str) -> ExportedNote:
        note = _validated(ExportedNote, _parsed(text), f"notes.{index}")
        if self._upgrade:
            self._upgrade.note(note)
        if not note.entry:
            raise damaged(f"notes.{index}.entry", _("A value is missing."))
        return note


def damaged(place: str, problem: str) -> Refused:
    """Returns the refusal of an export. `place` is a path in the file, and `problem` a sentence."""
    message = _("That export is damaged, at %(place)s. %(problem)s")
    return Refused(message % {"place": place[:80], "problem": problem})


def _fields(content: bytes) -> dict[str, str | list[str]]:
    if content.startswith(backups.HEADER):
        raise Refused(
            _(
                "That file is a backup of all campaigns. Restore it with this command: "
                "loremark restore FILE"
            )
        )
    if len(content) > limits.FILE_BYTES:
        problem = _("That file is over the limit of %(limit)s MB.")
        raise Refused(problem % {"limit": limits.FILE_BYTES // 10**6})
    if re.fullmatch(rb"(\xef\xbb\xbf)?\s*", content):
        raise Refused(_("That file is empty."))
    try:
        return slicing.split_fields(content)
    except slicing.InvalidJson as broken:
        problem = _(
            "That file is not a Loremark export, or is cut short or broken at line %(line)s."
        )
        raise Refused(problem % {"line": broken.line}) from None
    except slicing.TooManyItems:
        raise Refused(_(TOO_LONG)) from None
    except (RecursionError, ValueError):
        raise Refused(_(UNREADABLE)) from None


def _check_format(fields: dict[str, str | list[str]]) -> None:
    if _parsed(fields.get("format", "null")) != FORMAT:
        raise Refused(_("That file is not a Loremark export."))
    version = _parsed(fields.get("version", "null"))
    if isinstance(version, int) and version > VERSION:
        raise Refused(_("That file comes from a newer Loremark. Upgrade Loremark, and try again."))


def _items(fields: dict[str, str | list[str]], name: str, limit: int) -> list[str]:
    """Takes a list out of the fields."""
    items = fields.pop(name, None)
    if not isinstance(items, list):
        raise damaged(name, _("The value must be a list."))
    if len(items) > limit:
        raise Refused(_(TOO_LONG))
    return items


def _words(fields: dict[str, str | list[str]], name: str) -> Iterator[str]:
    for index, item in enumerate(_items(fields, name, limits.ENTRIES_A_CAMPAIGN)):
        if not isinstance(words := _parsed(item), str):
            raise damaged(f"{name}.{index}", _("The value must be text."))
        yield words


def _file(fields: dict[str, str | list[str]], name: str) -> bytes:
    try:
        return from_lines(list(_words(fields, name)))
    except ValueError:
        raise damaged(name, _("The value must be in Base64.")) from None


def _book(fields: dict[str, str | list[str]]) -> Book:
    """Takes the group's own book out of the fields."""
    settings = _validated(Book, _parsed(fields.pop("book")), "book")
    passages = {
        name: [_parsed(item) for item in _items(fields, name, MAX_PASSAGES)]
        for name in ("scenarios", "sections")
    }
    return _validated(Book, as_json(settings) | passages)


def _photos(fields: dict[str, str | list[str]]) -> list[ExportedPhoto]:
    items = _items(fields, "photos", limits.PHOTOS_A_CAMPAIGN)
    return [_validated(ExportedPhoto, _parsed(item), f"photos.{n}") for n, item in enumerate(items)]


def _physical_table(fields: dict[str, str | list[str]]) -> PhysicalTable:
    """Takes the things to do out of the fields. An export before version 3 has none."""
    table = PhysicalTable()
    if "real_table" in fields:
        for index, item in enumerate(_items(fields, "real_table", limits.ENTRIES_A_CAMPAIGN)):
            thing = _validated(ExportedThing, _parsed(item), f"real_table.{index}")
            table.shows[thing.key] = thing.shows
    if "to_do" in fields:
        for index, item in enumerate(_items(fields, "to_do", MAX_LINES)):
            line = _validated(ExportedLine, _parsed(item), f"to_do.{index}")
            table.lines.append(
                StoredLine(id=line.id, text=line.text, chore=line.chore, battle=line.battle)
            )
    if "ticks" in fields:
        table.ticks = list(_words(fields, "ticks"))
    return table


def _blanks(items: list[str]) -> list[ExportedBlank]:
    blanks: dict[str, ExportedBlank] = {}
    for index, item in enumerate(items):
        blank = _validated(ExportedBlank, _parsed(item), f"blanks.{index}")
        if blanks.setdefault(blank.key, blank) is not blank:
            raise damaged(f"blanks.{index}", _("The same blank appears twice."))
    return list(blanks.values())


def _parsed(text: str | list[str]) -> Any:
    if isinstance(text, list):
        return []  # a list where none belongs, so its items do not matter
    try:
        return parse_json(text)
    except (RecursionError, ValueError):
        raise Refused(_(UNREADABLE)) from None


def _validated(model: type[Model], data: object, place: str = "") -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        steps, problem = first_problem(error)
        raise damaged(".".join(filter(None, [place, *steps])), problem) from None
