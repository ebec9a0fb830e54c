"""Reads a version 1 export as today's.

It had no `uid`, and told moves apart by their times. It kept the blanks apart from the facts.
"""

import hashlib
import string
from bisect import bisect_right
from datetime import UTC, datetime, timedelta
from operator import attrgetter

from campaigns import limits
from campaigns.models import UID_LENGTH
from campaigns.transfer.export_format import ExportedBlank, ExportedEntry, ExportedNote

SHEET = "The save sheet"  # the author of what was typed in its blanks
INSTANT = timedelta(microseconds=1)


class Upgrade:
    """Fills in a file's uids. It must be given the entries in order, and then the notes."""

    def __init__(self) -> None:
        self.times: list[datetime] = []
        self.in_order: list[datetime] = []

    def entry(self, entry: ExportedEntry) -> None:
        """Gives an entry a uid from its time.

        A replay kept its time, and no two entries on one line had the same.
        """
        if entry.number > len(self.times):
            after = self.times[entry.parent - 1] + INSTANT if entry.parent else entry.made_at
            self.times.append(max(entry.made_at, after))
        entry.made_at = self.times[entry.number - 1]
        entry.uid = uid_at(entry.made_at)

    def note(self, note: ExportedNote) -> None:
        """Attaches a note to the last entry at or before its time."""
        self.in_order = self.in_order or sorted(self.times)
        index = max(0, bisect_right(self.in_order, note.moment) - 1)
        note.entry = uid_at(self.in_order[index])


def uid_at(made_at: datetime) -> str:
    """Returns the uid for an entry made at this time, just as the migration does."""
    digest = hashlib.sha256(made_at.astimezone(UTC).isoformat().encode()).digest()
    return "".join(string.ascii_lowercase[byte % 26] for byte in digest[:UID_LENGTH])


def notes_of(blanks: list[ExportedBlank], head: ExportedEntry) -> list[ExportedNote]:
    return [
        ExportedNote(
            entry=head.uid, moment=head.made_at, whole_evening=True, author=SHEET, text=text
        )
        for text in _blanks_in_words(blanks)
    ]


def _blanks_in_words(blanks: list[ExportedBlank]) -> list[str]:
    """Returns a note for each part, of what was typed in its spaces. It needs no pack."""
    notes: list[str] = []
    last_part = None
    for blank in sorted(blanks, key=attrgetter("part", "key")):
        space = ", ".join(_in_words(name) for name in blank.key.split(".") if name)
        line = f"\n{space}: {blank.text}"
        if blank.part != last_part or len(notes[-1] + line) > limits.NOTE:
            notes.append(f"Typed on the save sheet in {_in_words(blank.part)}:")
        notes[-1] += line
        last_part = blank.part
    return notes


def _in_words(name: str) -> str:
    return name.replace("-", " ").capitalize()
