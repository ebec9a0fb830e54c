"""The journal as a story: evenings, their moves, and the notes that belong among them."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import groupby, takewhile

from django.db.models import Count, OuterRef, Q, Subquery

from campaigns.display import reasons, unheard
from campaigns.models import BREAK, Campaign, Entry, Note
from campaigns.saves import summaries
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
    summary: str
    is_aside: bool
    stand_in: str = ""  # for an evening's note whose move was set aside, another move's uid


@dataclass
class Moment:
    entry: Entry
    part: str
    passages: list[reasons.ToldPassage]
    rulings: list[str]
    notes: list[ShownNote] = field(default_factory=list)


@dataclass
class Evening:
    number: int | None  # None for a day that has only corrections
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
    for shown in notes_with_moves(position.campaign):
        home = moments.get(shown.note.entry_uid) or moments.get(shown.stand_in)
        if not home and shown.is_aside and with_strays:
            home = _just_before(shown.note, list(moments.values()))
            if not home:
                elsewhen.append(shown)
        if home:
            home.notes.append(shown)
    unplayed = _without_play(position.campaign)
    evenings = []
    for stored, group in groupby(_folded(moments.values()), lambda each: each.entry.evening):
        run = list(group)
        number = stored - sum(each < stored for each in unplayed)
        has_play = any(each.entry.kind != Entry.Kind.CORRECTION for each in run)
        evenings.append(_evening(number if has_play or stored not in unplayed else None, run))
    return Story(evenings, elsewhen)


def _without_play(campaign: Campaign) -> set[int]:
    """Returns each `Entry.evening` of the present line that has nothing but corrections."""
    is_correction = Q(kind=Entry.Kind.CORRECTION)
    corrected = campaign.line.without_marks().filter(is_correction).values("evening")
    evenings = campaign.line.filter(evening__in=corrected).order_by().values("evening")
    counted = evenings.annotate(plays=Count("pk", filter=~is_correction))
    return set(counted.filter(plays=0).values_list("evening", flat=True))


def run_of_marks(campaign: Campaign, entry: Entry) -> list[Entry]:
    """Returns the marks that the chronicle may fold into one line with this one, in order."""

    def is_in_the_run(other: Entry) -> bool:
        return other.kind == Entry.Kind.MARK and other.evening == entry.evening

    if not (entry.live and is_in_the_run(entry)):
        return []
    before = campaign.line.filter(number__lt=entry.number).reverse()[:PAGE]
    after = campaign.line.filter(number__gt=entry.number)[:PAGE]
    earlier = list(takewhile(is_in_the_run, before))
    return [*reversed(earlier), entry, *takewhile(is_in_the_run, after)]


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
        last.summary = "; ".join(summaries.of_marks(each.entry for each in run))
        last.author = listed(list(dict.fromkeys(each.entry.author for each in run)))
        yield replace(run[-1], entry=last)


def notes_with_moves(campaign: Campaign) -> list[ShownNote]:
    plays = campaign.entries.filter(uid=OuterRef("entry_uid")).order_by("-live", "-number")[:1]
    notes = campaign.notes.annotate(
        number=Subquery(plays.values("number")),
        summary=Subquery(plays.values("summary")),
        live=Subquery(plays.values("live")),
    )
    shown = []
    for note in notes:
        stand_in = _same_evening(campaign, note) if note.whole_evening and not note.live else ""
        is_aside = not (note.live or stand_in)
        shown.append(ShownNote(note, note.number, note.summary, is_aside, stand_in))
    return shown


def _same_evening(campaign: Campaign, note: Note) -> str:
    """Returns the uid of a move of the present line on a note's evening, if one is left."""
    near = campaign.line.filter(made_at__gt=note.moment - BREAK, made_at__lt=note.moment + BREAK)
    uids = near.values_list("uid", flat=True)
    return uids.filter(made_at__lte=note.moment).last() or uids.first() or ""


def _just_before(note: Note, moments: list[Moment]) -> Moment | None:
    """The last of these that came before a note's move, on the same evening."""
    for each in reversed(moments):
        if each.entry.made_at <= note.moment < each.entry.made_at + BREAK:
            return each
    return None


def _evening(number: int | None, moments: list[Moment]) -> Evening:
    evening = Evening(number, moments, [])
    for each in moments:
        evening.notes += [shown for shown in each.notes if shown.note.whole_evening]
        each.notes = [shown for shown in each.notes if not shown.note.whole_evening]
    return evening


def _moment(position: Position, entry: Entry) -> Moment:
    scope = position.scene.scope
    heard = unheard.as_heard(position, entry)
    passages = reasons.passages(scope, heard)
    rulings = reasons.ruling_titles(scope, heard)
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
