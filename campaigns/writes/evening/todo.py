"""Ticks on the things to do. They show on every phone, and are no steps for Undo."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from campaigns.models import Campaign
from campaigns.saves import setting_again
from campaigns.saves.physical_table import PhysicalTable, step_id
from campaigns.saves.position import Position
from campaigns.writes.game import journal, play
from scripts_engine import Move, Refused

CHANGED = gettext_noop("That item on the to-do list has changed or gone since this page was shown.")


def tick(campaign: Campaign, line_id: str, *, done: bool, tap: str = "") -> Position:
    """Ticks or unticks a to-do item.

    It needs no revision, since an item's id says all that its page showed of it.
    """
    with journal.locked(campaign, tap=tap) as campaign:
        position = Position.load_locked(campaign)
        table = PhysicalTable.of(campaign.physical_table)
        ticks = _ticks_for(position, table, line_id)
        kept = setting_again.without_lapsed(position, table.ticks)
        table.ticks = [each for each in kept if each not in ticks]
        if done:
            table.ticks += ticks
        _store(campaign, table)
        return position


def all_done(campaign: Campaign, revision: int, author: str, tap: str = "") -> Position:
    """Clears the list, and makes the move that the pack has for that, if it has one."""
    with journal.locked(campaign, revision, tap=tap, allow_newer_marks=True) as campaign:
        position = Position.load_locked(campaign)
        table = PhysicalTable.of(campaign.physical_table)
        table.clear_all(position.scene.scope)
        _store(campaign, table)
        for declared in position.scene.moves.values():
            if declared.rank == "done":
                return play.append_move(position, Move(declared.name), author)
        return position


def _ticks_for(position: Position, table: PhysicalTable, line_id: str) -> list[str]:
    """Returns the ids that a tap ticks. A step of the recap also ticks the items it settles."""
    if line_id in _line_ids(position, table):
        return [line_id]
    for group in setting_again.checklist(position):
        for step in group.steps:
            if step.id == line_id:
                return [line_id, *step.settles]
    raise Refused(_(CHANGED))


def _line_ids(position: Position, table: PhysicalTable) -> set[str]:
    ids = {change.id for change in table.pending_changes(position.scene.scope)}
    ids |= {line["id"] for line in table.lines_in(position.state)}
    for section in position.scene.pack_notes.for_set_up():
        ids |= {step_id(position.state, line.id) for line in section.lines}
    return ids


def _store(campaign: Campaign, table: PhysicalTable) -> None:
    campaign.physical_table = table.stored()
    campaign.updates += 1
    campaign.save(update_fields=["physical_table", "updates"])
