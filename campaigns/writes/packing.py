"""Ends an evening: who is next is a mark, and the line for next time is the evening's note."""

from campaigns.models import Campaign, Guest
from campaigns.saves.position import Position
from campaigns.saves.up_next import up_next
from campaigns.writes import journal, marks, notes
from scripts_engine import UP_NEXT, Move


def pack_up(
    campaign: Campaign, revision: int, actor: str, line: str, author: str, guest: Guest | None
) -> None:
    """Stores both or neither. Sent twice, it stores them once."""
    with journal.locked(campaign) as campaign:
        position = Position.load_locked(campaign)
        if actor and actor != up_next(position):
            position = _say_who_is_next(position, revision, actor, author)
        head = position.head
        if line and not campaign.notes.filter(entry_uid=head.uid, text=line).exists():
            notes.add_note(campaign, head, line, author, guest, whole_evening=True)


def _say_who_is_next(position: Position, revision: int, actor: str, author: str) -> Position:
    if position.state.get(UP_NEXT) == actor:
        # As on an earlier evening. A mark that changed nothing would leave it out of date.
        position = marks.mark_on(position, revision, Move(UP_NEXT, {"to": []}), author)
    return marks.mark_on(position, revision, Move(UP_NEXT, {"to": [actor]}), author)
