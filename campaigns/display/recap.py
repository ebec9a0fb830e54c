"""The recap: how the table was left, how to set it again, and the last evening's story."""

from dataclasses import dataclass

from django.utils import timezone

from campaigns.display import as_left, board_svg, history, ledger, recent_notes, todo
from campaigns.display.book.now import in_brief
from campaigns.display.shelf import Standing
from campaigns.models import Entry
from campaigns.saves import setting_again
from campaigns.saves.moments import Moments
from campaigns.saves.physical_table import PhysicalTable
from campaigns.saves.position import Position
from scripts_engine import UP_NEXT, Key

MAX_MOMENTS = 12


@dataclass(frozen=True)
class ChecklistGroup:
    heading: str
    text: str
    lines: list[todo.ToDoLine]


def context(position: Position) -> dict[str, object]:
    """Returns the template context of the recap: how the game was left, and the story so far."""
    return _as_it_was_left(position) | _setting_it_again(position) | _story(position)


def _as_it_was_left(position: Position) -> dict[str, object]:
    moments = Moments(position)
    return {
        "standing": Standing.of(position.scene),
        "book_in_brief": in_brief(position),
        "days_ago": max(0, (timezone.now() - position.campaign.played_at).days),
        "question": position.scene.question,
        "photos": as_left.album(moments).present,
        "counts": as_left.counts_as_left(moments),
        "next_to_act": as_left.next_to_act(position),
        "spaces": [space for space in ledger.printed_spaces(moments) if space.filled_cells],
    }


def _setting_it_again(position: Position) -> dict[str, object]:
    """Returns the checklist, the reminders and the boards for setting the table again."""
    scene, table = position.scene, PhysicalTable.of(position.campaign.physical_table)
    groups = []
    for group in setting_again.checklist(position):
        lines = [todo.line_for(step.id, step.task, table) for step in group.steps]
        groups.append(ChecklistGroup(group.heading, group.text, lines))
    ticked = setting_again.ticked_notes(scene)
    return {
        "checklist": groups,
        "reminders": [note for note in scene.resume_notes if note not in ticked],
        "drawings": [each for each in board_svg.boards(scene) if each.drawn],
    }


def _story(position: Position) -> dict[str, object]:
    """Returns the end of the last evening's story, and its notes."""
    entries = _last_evening(position.campaign.latest(recent_notes.MAX_ENTRIES_SEARCHED))
    numbers = (entries[0].number, entries[-1].number)
    story = history.story(position, position.campaign.live_branch.filter(number__range=numbers))
    notes = recent_notes.on_entries(position, entries)
    return {
        "moments": story.moments[-MAX_MOMENTS:],
        "notes": [each for each in notes if each.is_present],
        "earlier_notes": [each for each in notes if not each.is_present],
    }


def _last_evening(recent: list[Entry]) -> list[Entry]:
    """Returns the entries since the last evening of play began. A correction is no play."""
    played = [entry for entry in recent if _is_play(entry)] or recent
    return [entry for entry in recent if entry.evening >= played[-1].evening]


def _is_play(entry: Entry) -> bool:
    """Returns whether an entry counts as play. Packing up, maybe next morning, does not."""
    is_mark = entry.kind == Entry.Kind.MARK
    is_packing_up = is_mark and Key.parse(entry.move).family in (UP_NEXT, "blank")
    return not is_packing_up and entry.kind != Entry.Kind.CORRECTION
