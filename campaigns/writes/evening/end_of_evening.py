"""Ends an evening. Who is next and each typed figure are marks, and the line is a note."""

from dataclasses import dataclass

from django.db.models import F

from campaigns.models import Campaign, Guest
from campaigns.saves.moments import Moments, up_next
from campaigns.saves.position import Position
from campaigns.writes.evening import notes
from campaigns.writes.game import journal, marks
from scripts_engine import UP_NEXT, Move, tidy


@dataclass(frozen=True)
class PackUp:
    """What the group says as they pack up. Any of it may be empty."""

    actor: str
    line: str
    figures: dict[str, str]  # what they typed in the sheet's blanks, by key


def pack_up(
    campaign: Campaign, revision: int, said: PackUp, author: str, guest: Guest | None
) -> None:
    """Stores what the group said as they packed up, in one transaction. A repeat adds nothing."""
    with journal.locked(campaign) as campaign:
        position = Position.load_locked(campaign)
        for key, typed in said.figures.items():
            position = _type_figure(position, revision, key, typed, author)
        if said.actor and said.actor != up_next(position):
            position = _say_afresh(position, revision, UP_NEXT, said.actor, author)
        head = position.head
        if said.line and not campaign.notes.filter(entry_uid=head.uid, text=said.line).exists():
            notes.add_note(campaign, head, said.line, author, guest, whole_evening=True)
        journal.notify_devices(campaign, pack_ups=F("pack_ups") + 1)


def _type_figure(position: Position, revision: int, key: str, typed: str, author: str) -> Position:
    """Marks a blank. An old figure that is typed again gets a new date."""
    if typed and Moments(position).is_old(key):
        return _say_afresh(position, revision, key, tidy(typed), author)
    return marks.mark_on(position, revision, Move(key, {"to": [typed]}), author)


def _say_afresh(position: Position, revision: int, key: str, value: str, author: str) -> Position:
    """Marks a fact. If it holds this value it is cleared first, or the mark would not be kept."""
    seen = None
    if position.state.get(key) == value:
        position = marks.mark_on(position, revision, Move(key, {"to": []}), author)
        seen = ""
    return marks.mark_on(position, revision, Move(key, {"to": [value]}), author, seen)
