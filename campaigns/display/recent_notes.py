"""The group's latest notes, each saying what it was about unless it is about the present."""

from dataclasses import dataclass

from django.utils.translation import gettext

from campaigns.display import history
from campaigns.models import BREAK, Entry, Note
from campaigns.saves.moments import Moments
from campaigns.saves.position import Position
from scripts_engine import AT, BATTLE, STOP, stored_text
from scripts_engine.expressions import escape_bold, plain

MAX_ENTRIES_SEARCHED = 400


@dataclass(frozen=True)
class RecentNote:
    note: Note
    about: str  # a sentence, or nothing for a note on the game as it stands
    is_present: bool  # it is from this battle, and from the line that is being played


def on_entries(position: Position, entries: list[Entry]) -> list[RecentNote]:
    """Returns the notes on a stretch that ends at the head, latest first."""
    by_uid = {entry.uid: entry for entry in entries}
    began, ended = entries[0].made_at, entries[-1].made_at + BREAK
    moments = Moments(position)
    found = []
    for shown in reversed(history.notes_with_moves(position.campaign)):
        if home := by_uid.get(shown.note.entry_uid):
            found.append(_on_its_move(moments, shown.note, home, entries))
        elif home := by_uid.get(shown.stand_in):
            is_present = _is_of_this_battle(moments, home)
            found.append(RecentNote(shown.note, _about_its_evening(shown), is_present))
        elif shown.is_aside and began <= shown.note.moment < ended:
            found.append(RecentNote(shown.note, _about_undone(shown), is_present=False))
    return found


def lines_for_next_time(position: Position) -> list[RecentNote]:
    """Returns the notes on the whole evening, written since the last move, oldest first."""
    head = position.head
    since = position.campaign.live_branch.filter(number__gte=head.news, evening=head.evening)
    entries = list(since.reverse()[:MAX_ENTRIES_SEARCHED])[::-1] or [head]
    notes = reversed(on_entries(position, entries))
    return [each for each in notes if each.note.whole_evening and each.is_present]


def _on_its_move(moments: Moments, note: Note, home: Entry, entries: list[Entry]) -> RecentNote:
    is_present = _is_of_this_battle(moments, home)
    has_changed = moments.has_changed_since(home.number, home.made_at)
    if note.whole_evening and not has_changed:
        return RecentNote(note, "", is_present)
    later = [entry for entry in entries if entry.number > home.number]
    endings = [entry for entry in later if BATTLE in entry.changes]
    before = gettext("Written in %(part)s, before this step: “%(step)s”")
    if endings and BATTLE not in home.changes:
        wording, step = before, endings[0]
    elif later and note.whole_evening and home.kind == Entry.Kind.MARK:  # such as who is next
        wording, step = before, next((each for each in later if each.kind != home.kind), later[-1])
    else:
        wording, step = gettext("Written in %(part)s, at this step: “%(step)s”"), home
    position = moments.position
    part = history.part_label(position.pack, step.part or stored_text(position.state[AT]))
    about = wording % {"part": part, "step": escape_bold(plain(step.summary))}
    return RecentNote(note, about, is_present)


def _is_of_this_battle(moments: Moments, entry: Entry) -> bool:
    """Returns whether an entry belongs to the present battle.

    The move that ended the last battle counts until the game leaves the stop that it led to.
    """
    start, arrival = moments.battle_start, moments.position.origins[STOP].entry
    return entry.number > start or entry.number == start >= arrival


def _about_undone(shown: history.ShownNote) -> str:
    wording = gettext("Written at a step that has since been set aside: “%(step)s”")
    return wording % {"step": escape_bold(plain(shown.summary or ""))}


def _about_its_evening(shown: history.ShownNote) -> str:
    wording = gettext("Written about the whole evening, before “%(step)s” was taken back")
    return wording % {"step": escape_bold(plain(shown.summary or ""))}
