"""Who is next to act, as the group said when it packed up."""

from campaigns.saves.position import Position
from scripts_engine import UP_NEXT


def up_next(position: Position) -> str:
    """Nobody, once play has gone on: by a move, or by anything on a later evening."""
    actor = position.state.get(UP_NEXT)
    if not actor:
        return ""
    said, head = position.origins[UP_NEXT].entry, position.head
    line = position.campaign.line
    if line.without_marks().filter(number__gt=said).exists():
        return ""
    return actor if line.filter(number=said, evening=head.evening).exists() else ""
