"""The recap: how the table was left, how to set it again, and the last evening's story."""

from typing import Any

from campaigns.display import chronicle, drawing, packing, slip
from campaigns.models import Entry
from campaigns.saves.position import Position
from scripts_engine import UP_NEXT

MOMENTS = 12
ENTRIES = 400  # looked through for the start of the last evening


def context(position: Position) -> dict[str, Any]:
    return _as_it_was_left(position) | _setting_it_again(position) | _story(position)


def _as_it_was_left(position: Position) -> dict[str, Any]:
    counts = packing.counts(position.scene)
    return {
        "photos": packing.album(position).present,
        "counts": counts if any(count.is_touched for count in counts) else [],
        "next_to_act": packing.next_to_act(position),
        "spaces": position.scene.filled_in,
    }


def _setting_it_again(position: Position) -> dict[str, Any]:
    """A battle's first set-up folds away where the pack says how to go on from the middle."""
    scene = position.scene
    has_a_checklist = any(note.style == "checklist" for note in scene.resume_notes)
    on_the_slip = "checklist" if has_a_checklist else "setup"
    return {
        "tasks": slip.from_the_box(scene.scope),
        "steps": [note for note in scene.resume_notes if note.style == on_the_slip],
        "reminders": [note for note in scene.resume_notes if note.style != on_the_slip],
        "drawings": [each for each in drawing.boards(scene) if each.drawn],
    }


def _story(position: Position) -> dict[str, Any]:
    """The moves that read something, and the last move, with all the evening's notes."""
    entries = _last_evening(position.campaign.latest(ENTRIES))
    moments = []
    notes = []
    for evening in chronicle.story(position, entries).evenings:
        moments += evening.moments
        notes += evening.notes
    for moment in moments:
        notes += moment.notes
    telling = [moment for moment in moments if moment.passages or moment is moments[-1]]
    return {"moments": telling[-MOMENTS:], "notes": notes}


def _last_evening(recent: list[Entry]) -> list[Entry]:
    """The entries of the evening that was last played. A later correction makes no evening."""
    played = [entry for entry in recent if _is_play(entry)] or recent
    return [entry for entry in recent if entry.evening >= played[-1].evening]


def _is_play(entry: Entry) -> bool:
    """A group may pack up the next morning."""
    is_packing_up = entry.kind == Entry.Kind.MARK and entry.move == UP_NEXT
    return not is_packing_up and entry.kind != Entry.Kind.CORRECTION
