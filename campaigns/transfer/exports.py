"""A campaign as one JSON file. docs/formats.md describes the file."""

from campaigns.catalogue import games
from campaigns.models import Campaign, Note, Photo
from campaigns.saves import books, records
from campaigns.saves.physical_table import PhysicalTable
from campaigns.transfer import pack_zips
from campaigns.transfer.export_format import FORMAT, VERSION, in_lines
from scripts_engine.book import as_json


def export(campaign: Campaign) -> bytes:
    """Returns a campaign's export. It needs no pack, so it always works."""
    game = games.find(campaign.owner_id, campaign.pack)
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "pack": game.id if game else campaign.pack,
        "language": campaign.language,
        "title": campaign.title,
        "head": campaign.head,
        "pinned": campaign.pinned,
        "to_enter": campaign.to_enter,
        "notes": [_exported_note(note) for note in campaign.notes.all()],
        **_things_to_do(PhysicalTable.of(campaign.physical_table)),
    }
    if taken := [_exported_photo(photo) for photo in campaign.photos.all()]:
        fields["photos"] = taken
    if campaign.book_revision:
        fields |= _book(campaign)
    if game and not game.is_shipped:
        fields["pack_zip"] = in_lines(pack_zips.zip_of(game))
    entries = campaign.entries.filter(number__lte=campaign.entry_count).order_by("number")
    # Each entry is written as it is read, so that only the text is ever held whole.
    written = b",".join(records.compact(records.record(entry)) for entry in entries.iterator())
    return b'%b,"journal":[%b]}\n' % (records.compact(fields).removesuffix(b"}"), written)


def _book(campaign: Campaign) -> dict[str, object]:
    book = books.whole(campaign)
    return {
        "book": as_json(book.model_copy(update={"scenarios": [], "sections": []})),
        "scenarios": [as_json(scenario) for scenario in book.scenarios],
        "sections": [as_json(section) for section in book.sections],
    }


def _things_to_do(table: PhysicalTable) -> dict[str, object]:
    # Sorted, since PostgreSQL keeps an object's keys in an order of its own.
    return {
        "real_table": [{"key": key, "shows": table.shows[key]} for key in sorted(table.shows)],
        "to_do": [dict(sorted(line.items())) for line in table.lines],
        "ticks": table.ticks,
        "is_set_up": table.is_set_up,
    }


def _exported_note(note: Note) -> dict[str, object]:
    return {
        "entry": note.entry_uid,
        "moment": note.moment.isoformat(),
        "whole_evening": note.whole_evening,
        "author": note.author,
        "text": note.text,
    }


def _exported_photo(photo: Photo) -> dict[str, object]:
    return {
        "entry": photo.entry_uid,
        "battle": photo.battle,
        "taken_at": photo.taken_at.isoformat(),
        "author": photo.author,
        "jpeg": in_lines(bytes(photo.jpeg)),
    }
