"""The journal as a story: evenings, their moves, and the notes that belong among them."""

from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from campaigns.display import reasons
from campaigns.models import Campaign, Entry, Note
from campaigns.saves import Position
from scripts_engine.scope import Scope
from scripts_engine.state import AT
from scripts_engine.upgrades import current_value

PAGE = 50
LINES_ASIDE = 20


@dataclass
class Moment:
    entry: Entry
    part: str
    passages: list[reasons.Passage]
    rulings: list[str]
    notes: list[Note] = field(default_factory=list)


@dataclass
class Evening:
    number: int
    moments: list[Moment]
    notes: list[Note]


def evenings(position: Position, entries: list[Entry]) -> list[Evening]:
    """A run of the present line. A note goes with the last entry at or before its moment."""
    campaign = position.campaign
    moments = [moment(position, entry) for entry in entries]
    following = (
        campaign.line.filter(number__gt=entries[-1].number)
        .values_list("made_at", flat=True)
        .first()
    )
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
    scope = Scope(position.pack, position.state)
    passages, rulings = reasons.passages(scope, entry), reasons.ruling_titles(scope, entry)
    return Moment(entry, part_label(position, entry.part), passages, rulings)


def part_label(position: Position, name: str) -> str:
    parts: dict[Any, Any] = position.pack.parts
    part = parts.get(current_value(position.pack, AT, name))
    return part.label if part else ""


def page_of(campaign: Campaign, number: int) -> int:
    return campaign.line.filter(number__lt=number).count() // PAGE + 1


def lines_aside(campaign: Campaign) -> list[Entry]:
    """The last entry of each line that an undo, rewind or repair left, latest first."""
    aside = campaign.entries.filter(live=False)
    parents = aside.filter(parent__isnull=False).values("parent")
    return list(aside.exclude(number__in=parents).order_by("-number")[:LINES_ASIDE])
