"""What the group writes down: notes in the chronicle, the pinned note, and the sheet's blanks."""

from campaigns import limits
from campaigns.models import Blank, Campaign, Entry, Guest, Note
from campaigns.writes import journal
from scripts_engine import Refused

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
            raise Refused(f"A campaign holds {limits.NOTES_A_CAMPAIGN:,} notes. Delete one first.")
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
    """An empty text deletes the note. `seen` is the text that the editor started from."""
    with journal.locked(note.campaign):
        unchanged = Note.objects.filter(pk=note.pk, text__in=[seen, text])
        if not (unchanged.update(text=text) if text else unchanged.delete()[0]):
            raise journal.Stale
        journal.notify_devices(note.campaign)


def table_notes(campaign: Campaign) -> dict[str, str]:
    return {PINNED: campaign.pinned} | dict(campaign.blanks.values_list("key", "text"))


def write_table_notes(campaign: Campaign, part: str, edits: dict[str, tuple[str, str]]) -> None:
    """Stores each (seen, typed) pair, unless someone has changed one of the same spaces since."""
    with journal.locked(campaign) as campaign:
        present = table_notes(campaign)
        if any(present.get(key, "") not in pair for key, pair in edits.items()):
            raise journal.Stale
        typed = {key: text for key, (_, text) in edits.items()}
        journal.notify_devices(campaign, pinned=typed.pop(PINNED, campaign.pinned))
        campaign.blanks.filter(key__in=typed).delete()
        Blank.objects.bulk_create(
            Blank(campaign=campaign, key=key, text=text, part=part)
            for key, text in typed.items()
            if text
        )
