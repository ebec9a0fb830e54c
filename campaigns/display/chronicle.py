"""The journal as a story: evenings, their moves, and the notes that belong among them."""

from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import groupby

from campaigns.display import reasons
from campaigns.models import Campaign, Entry, Note
from campaigns.position import Position
from scripts_engine import AT
from scripts_engine.pack import Pack
from scripts_engine.saves import current_value

PAGE = 50
LINES_ASIDE = 20


@dataclass
class Moment:
    entry: Entry
    part: str
    passages: list[reasons.ToldPassage]
    rulings: list[str]
    notes: list[Note] = field(default_factory=list)


@dataclass
class Evening:
    number: int
    moments: list[Moment]
    notes: list[Note]


def evenings(position: Position, entries: list[Entry]) -> list[Evening]:
    """A run of the present line. A note goes with the last entry at or before its moment."""
    if not entries:
        return []
    campaign, moments = position.campaign, [moment(position, entry) for entry in entries]
    later = campaign.line.filter(number__gt=entries[-1].number)
    following = later.values_list("made_at", flat=True).first()
    notes = campaign.notes.all()
    notes = notes.filter(moment__gte=entries[0].made_at) if entries[0].parent else notes
    times = [entry.made_at for entry in entries]
    for note in notes.filter(moment__lt=following) if following else notes:
        moments[max(0, bisect_right(times, note.moment) - 1)].notes.append(note)
    return [_evening(n, list(group)) for n, group in groupby(moments, lambda m: m.entry.evening)]


def _evening(number: int, moments: list[Moment]) -> Evening:
    notes = [note for each in moments for note in each.notes if note.whole_evening]
    for each in moments:
        each.notes = [note for note in each.notes if not note.whole_evening]
    return Evening(number, moments, notes)


def moment(position: Position, entry: Entry) -> Moment:
    scope = position.scene.scope
    passages, rulings = reasons.passages(scope, entry), reasons.ruling_titles(scope, entry)
    return Moment(entry, part_label(position.pack, entry.part), passages, rulings)


def part_label(pack: Pack, name: str) -> str:
    part = pack.parts.get(current_value(pack, AT, name))
    return part.label if part else ""


def page_of(campaign: Campaign, number: int) -> int:
    return campaign.line.filter(number__lt=number).count() // PAGE + 1


def entry_of(note: Note) -> int:
    """The number of the entry that a note is shown with."""
    earlier = note.campaign.line.filter(made_at__lte=note.moment)
    return earlier.values_list("number", flat=True).last() or 1


def lines_aside(campaign: Campaign) -> list[Entry]:
    """The last entry of each line that an undo, rewind or repair left, latest first."""
    aside = campaign.entries.filter(live=False)
    parents = aside.filter(parent__isnull=False).values("parent")
    return list(aside.exclude(number__in=parents).order_by("-number")[:LINES_ASIDE])
