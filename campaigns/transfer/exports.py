"""A campaign as one JSON file, and back. docs/formats.md describes the file."""

import codecs
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from pydantic import ValidationError

from campaigns import library, limits
from campaigns.hosting import backups
from campaigns.models import Blank, Campaign, Entry, Note
from campaigns.position import Position, Save
from campaigns.transfer.export_format import FORMAT, VERSION, Document, StoredEntry, StoredReading
from campaigns.writes import journal
from scripts_engine import Change, Outcome, PackError, Reading, Refused, State, Tested, when_absent
from scripts_engine.pack import Pack
from scripts_engine.saves import check_declared, check_playable, current_key, current_value, upgrade
from scripts_engine.scene import Scene

# The fields of an entry that do not come from its outcome.
_AS_THEY_ARE = ("number", "made_at", "author", "kind", "move", "answers", "reason", "repaired")


def export(campaign: Campaign) -> bytes:
    """Needs no pack, so that a campaign can always be taken elsewhere."""
    entries = campaign.entries.filter(number__lte=campaign.entry_count).order_by("number")
    notes = campaign.notes.values("moment", "whole_evening", "author", "text")
    document = {
        "format": FORMAT,
        "version": VERSION,
        "pack": campaign.pack,
        "title": campaign.title,
        "head": campaign.head,
        "pinned": campaign.pinned,
        "to_enter": campaign.to_enter,
        "blanks": list(campaign.blanks.order_by("key").values("key", "text", "part")),
        "notes": [{**note, "moment": note["moment"].isoformat()} for note in notes],
        "journal": [_exported(entry) for entry in entries.values().iterator()],
    }
    # ASCII comes through any console or editor unharmed.
    return json.dumps(document, separators=(",", ":")).encode() + b"\n"


def _exported(entry: Any) -> dict[str, Any]:
    """Without what the earlier entries imply. Keys are put in order, which PostgreSQL forgets."""

    def tested(key: str, value: Any, origin: list[Any] | None) -> dict[str, Any]:
        source = origin[1] if origin and origin[0] == entry["number"] else None
        return {"key": key, "value": value, "source": source}

    return {name: entry[name] for name in StoredEntry.model_fields} | {
        "made_at": entry["made_at"].isoformat(),
        "answers": dict(sorted(entry["answers"].items())),
        "readings": [
            {name: reading[name] for name in StoredReading.model_fields}
            | {"tested": [tested(**each) for each in reading["tested"]]}
            for reading in entry["readings"]
        ],
        "changes": {
            key: {"after": change["after"], "source": change["source"]}
            for key, change in sorted(entry["changes"].items())
        },
    }


def import_file(owner: User, content: bytes) -> Campaign:
    """Always makes a new campaign. Raises `Refused`, having stored nothing."""
    document = _document(content)
    pack = installed(document.pack)
    campaign = Campaign(
        owner=owner,
        pack=document.pack,
        title=document.title,
        head=document.head,
        entry_count=len(document.journal),
        pinned=document.pinned,
        to_enter=document.to_enter,
    )
    entries = sorted(_entries(pack, document.journal, campaign), key=lambda entry: entry.number)
    save = _save_at_head(entries, campaign.head)
    check_playable(pack, upgrade(pack, save.stored))
    campaign.played_at = min(timezone.now(), max(entry.made_at for entry in entries))
    campaign.score = journal.final_score(Position(campaign, save))
    with transaction.atomic():
        campaign.save()
        Entry.objects.bulk_create(entries, batch_size=500)
        save.write(campaign, save.stored)
        Note.objects.bulk_create(Note(campaign=campaign, **dict(n)) for n in document.notes)
        Blank.objects.bulk_create(Blank(campaign=campaign, **dict(b)) for b in document.blanks)
    return campaign


def installed(pack_id: str) -> Pack:
    if not (game := library.find(pack_id)):
        raise Refused(f"Its game, “{pack_id}”, is not installed here. Add that pack first.")
    if not game.pack:
        raise Refused(f"Its game's pack has a fault. {game.faults[0]}")
    return game.pack


def parse_json(content: bytes) -> Any:
    """JSON that both databases can store. Raises `ValueError` or `RecursionError`."""
    data = json.loads(content)
    if re.search(rb"(?<!\\)(?:\\\\)*\\u0000", json.dumps(data, ensure_ascii=False).encode()):
        raise ValueError("a NUL character")
    return data


def _document(content: bytes) -> Document:
    if content.startswith(backups.HEADER):
        raise Refused("That is a backup of a whole shelf. Put it back with: loremark restore FILE")
    if len(content) > limits.FILE_BYTES:
        raise Refused(f"That file is over the limit of {limits.FILE_BYTES // 10**6} MB.")
    if not content.removeprefix(codecs.BOM_UTF8).strip():
        raise Refused("That file is empty.")
    try:
        data = parse_json(content)
    except json.JSONDecodeError as error:
        raise Refused(
            f"That file is not a Loremark export, or is cut short or broken at line {error.lineno}."
        ) from None
    except (RecursionError, ValueError):
        raise Refused("That file is not a Loremark export: its text cannot be read.") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise Refused("That file is not a Loremark export.")
    if isinstance(data.get("version"), int) and data["version"] > VERSION:
        raise Refused("That file comes from a newer Loremark. Upgrade this one, and try again.")
    try:
        return Document.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"]))[:80] or "its journal"
        raise Refused(f"That export is damaged, at {place}. {first['msg']}.") from None


def _entries(pack: Pack, stored: list[StoredEntry], campaign: Campaign) -> Iterator[Entry]:
    """Walks the tree depth first, so that each entry is drafted on its parent's facts."""
    children = defaultdict(list)
    for each in stored:
        children[each.parent].append(each)
    save, path, waiting = Save(), list[Entry](), children[None]
    while waiting:
        each = waiting.pop()
        while path and path[-1].number != each.parent:
            save.revert(path.pop())
        fields = {name: getattr(each, name) for name in _AS_THEY_ARE}
        parent, outcome = path[-1] if path else None, _outcome(pack, save, each)
        path.append(
            journal.draft(pack, save, parent, outcome, campaign=campaign, live=False, **fields)
        )
        _check_past(pack, upgrade(pack, save.stored))
        yield path[-1]
        waiting += children[each.number]


def _outcome(pack: Pack, save: Save, entry: StoredEntry) -> Outcome:
    """What an entry did to `save`, under the names that the pack has today."""
    before = upgrade(pack, save.stored) if entry.parent else {}
    changes = {}
    for old_key, change in entry.changes.items():
        key = current_key(pack, old_key)
        after = current_value(pack, key, change.after)
        changes[key] = Change(before.get(key, when_absent(key)), after, change.source)
    readings = [_reading(pack, reading) for reading in entry.readings]
    return Outcome({}, entry.told, changes, readings, entry.todo, entry.rulings, entry.turnings)


def _reading(pack: Pack, stored: StoredReading) -> Reading:
    tested = [
        Tested(current_key(pack, each.key), each.value, each.source) for each in stored.tested
    ]
    words = stored.model_dump(exclude={"tested", "turnings"})
    return Reading(**words, tested=tested, untaken=stored.turnings)


def _check_past(pack: Pack, state: State) -> None:
    """Undo leads here. The pack may have narrowed a range since, so showing it is enough."""
    with suppress(PackError, Refused):
        return check_declared(pack, state)
    try:
        Scene(pack, state).work_out()
    except PackError:
        raise Refused("Some of its earlier facts do not fit this game.") from None


def _save_at_head(entries: list[Entry], head: int) -> Save:
    number: int | None = head
    while number:
        entries[number - 1].live = True
        number = entries[number - 1].parent
    save = Save()
    for entry in entries:
        if entry.live:
            save.apply(entry)
    return save
