"""What the group writes down: notes in History, the pinned note, and the sheet's blanks."""

from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import ngettext

from campaigns import limits
from campaigns.models import Campaign, Entry, Guest, Note
from campaigns.saves.position import Position
from campaigns.writes.game import journal, marks
from scripts_engine import Move, Refused

PINNED = "pinned"


def add_note(
    campaign: Campaign,
    entry: Entry,
    text: str,
    author: str,
    guest: Guest | None,
    *,
    whole_evening: bool,
) -> None:
    with journal.locked(campaign):
        if campaign.notes.count() >= limits.NOTES_A_CAMPAIGN:
            message = ngettext(
                "A campaign can hold %(count)s note. Delete one first.",
                "A campaign can hold %(count)s notes. Delete one first.",
                limits.NOTES_A_CAMPAIGN,
            )
            raise Refused(message % {"count": intcomma(limits.NOTES_A_CAMPAIGN)})
        campaign.notes.create(
            entry_uid=entry.uid,
            moment=entry.made_at,
            whole_evening=whole_evening,
            author=author,
            guest=guest,
            text=text,
        )
        journal.notify_devices(campaign)


def edit_note(note: Note, seen: str, text: str) -> None:
    """Changes a note, or deletes it if the text is empty. `seen` is its text before the edit."""
    with journal.locked(note.campaign):
        unchanged = Note.objects.filter(pk=note.pk, text__in=[seen, text])
        if not (unchanged.update(text=text) if text else unchanged.delete()[0]):
            raise journal.Stale
        journal.notify_devices(note.campaign)


def table_notes(position: Position) -> dict[str, str]:
    """Returns the text of the pinned note and of each of the sheet's blanks, by key."""
    typed = {PINNED: position.campaign.pinned}
    for space in position.scene.spaces:
        typed |= {cell.key: cell.text for cell in space.cells}
    return typed


def write_table_notes(
    campaign: Campaign, revision: int, edits: dict[str, tuple[str, str]], author: str
) -> None:
    """Stores each (seen, typed) pair, unless someone has changed one of the same spaces since."""
    with journal.locked(campaign) as campaign:
        position = Position.load_locked(campaign)
        present = table_notes(position)
        if any(present.get(key, "") not in pair for key, pair in edits.items()):
            raise journal.Stale
        for key, (seen, typed) in edits.items():
            if key != PINNED:
                mark = Move(key, {"to": [typed]})
                position = marks.mark_on(position, revision, mark, author, seen)
        if PINNED in edits:
            journal.notify_devices(campaign, pinned=edits[PINNED][1])
