"""The journal as a story: evenings, their moves, and the notes that belong among them."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import groupby

from django.db.models import OuterRef, Subquery

from campaigns.display import reasons
from campaigns.models import BREAK, Campaign, Entry, Note
from campaigns.saves.position import Position
from scripts_engine import AT, listed
from scripts_engine.pack import Pack
from scripts_engine.saves import current_value

PAGE = 50


@dataclass(frozen=True)
class ShownNote:
    """A note and its move, as last played. One whose move was set aside says so, with its date."""

    note: Note
    number: int | None
    told: str
    is_aside: bool


@dataclass
class Moment:
    entry: Entry
    part: str
    passages: list[reasons.ToldPassage]
    rulings: list[str]
    notes: list[ShownNote] = field(default_factory=list)


@dataclass
class Evening:
    number: int
    moments: list[Moment]
    notes: list[ShownNote]


@dataclass(frozen=True)
class Story:
    evenings: list[Evening]
    elsewhen: list[ShownNote]  # on moves that were set aside, and made on none of these evenings


def story(position: Position, entries: list[Entry], *, with_strays: bool = True) -> Story:
    """A run of one line, with its notes. A stray is a note whose move has been set aside."""
    moments = {entry.uid: _moment(position, entry) for entry in entries}
    elsewhen = []
    for shown in _notes(position.campaign):
        home = moments.get(shown.note.entry_uid)
        if not home and shown.is_aside and with_strays:
            home = _just_before(shown.note, list(moments.values()))
            if not home:
                elsewhen.append(shown)
        if home:
            home.notes.append(shown)
    by_evening = groupby(_folded(moments.values()), lambda each: each.entry.evening)
    return Story([_evening(number, list(group)) for number, group in by_evening], elsewhen)


def _folded(moments: Iterable[Moment]) -> Iterator[Moment]:
    """A run of marks is told as one line. A mark that has a note stands alone."""

    def evening_of_a_mark(each: Moment) -> int | None:
        is_bare_mark = each.entry.kind == Entry.Kind.MARK and not each.notes
        return each.entry.evening if is_bare_mark else None

    for evening, group in groupby(moments, evening_of_a_mark):
        run = list(group)
        if evening is None or len(run) == 1:
            yield from run
            continue
        last = copy(run[-1].entry)
        last.told = _told_as_one([each.entry for each in run])
        last.author = listed(list(dict.fromkeys(each.entry.author for each in run)))
        yield replace(run[-1], entry=last)


def _told_as_one(marks: list[Entry]) -> str:
    told: dict[str, str] = {}
    began: dict[str, str] = {}
    for mark in marks:
        if not mark.shift:
            told[mark.uid] = mark.told
            continue
        title, before, after = mark.shift
        first = began.setdefault(mark.move, before)
        told[mark.move] = f"**{title}**, {first} to {after}" if first else mark.told
    return "; ".join(told.values())


def _notes(campaign: Campaign) -> list[ShownNote]:
    plays = campaign.entries.filter(uid=OuterRef("entry_uid")).order_by("-live", "-number")[:1]
    notes = campaign.notes.annotate(
        number=Subquery(plays.values("number")),
        told=Subquery(plays.values("told")),
        live=Subquery(plays.values("live")),
    )
    return [ShownNote(note, note.number, note.told, not note.live) for note in notes]


def _just_before(note: Note, moments: list[Moment]) -> Moment | None:
    """The last of these that came before a note's move, on the same evening."""
    for each in reversed(moments):
        if each.entry.made_at <= note.moment < each.entry.made_at + BREAK:
            return each
    return None


def _evening(number: int, moments: list[Moment]) -> Evening:
    evening = Evening(number, moments, [])
    for each in moments:
        evening.notes += [shown for shown in each.notes if shown.note.whole_evening]
        each.notes = [shown for shown in each.notes if not shown.note.whole_evening]
    return evening


def _moment(position: Position, entry: Entry) -> Moment:
    scope = position.scene.scope
    passages = reasons.passages(scope, entry)
    rulings = reasons.ruling_titles(scope, entry)
    return Moment(entry, part_label(position.pack, entry.part), passages, rulings)


def part_label(pack: Pack, name: str) -> str:
    part = pack.parts.get(current_value(pack, AT, name))
    return part.label if part else ""


def page_of(campaign: Campaign, number: int) -> int:
    return campaign.line.filter(number__lt=number).count() // PAGE + 1


def entry_of(note: Note) -> int:
    """The number of a note's move: on the present line if it is there, or else as last played."""
    plays = note.campaign.entries.filter(uid=note.entry_uid).order_by("live", "number")
    return plays.values_list("number", flat=True).last() or note.campaign.head
