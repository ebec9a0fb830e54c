"""Tells the journal as a story of evenings, for History, the printed story and the recap."""

from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Count, F, Max, Min, OuterRef, Q, Subquery

from campaigns.display import reasons, unheard
from campaigns.models import BREAK, Campaign, Entry, EntryQuerySet, Note
from campaigns.saves.position import Position
from scripts_engine import AT, BATTLE, STOP, Key, stored_number
from scripts_engine.facts import ItemList, Track
from scripts_engine.pack import Pack
from scripts_engine.saves import current_key, current_value

HIGHLIGHTS = 2  # steps that sum up a folded evening
IS_CORRECTION = Q(kind=Entry.Kind.CORRECTION)
IS_NEWS = Q(news=F("number"))
IS_LIST_MARK = Q(kind=Entry.Kind.MARK, move__startswith="list.")
# The entries that `_is_story` has to look at: the table's news, and changes to lists.
MAY_BE_STORY = (IS_NEWS & ~IS_CORRECTION) | IS_LIST_MARK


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
    """One entry, with what it read and the notes on it."""

    entry: Entry
    part: str
    passages: list[reasons.ToldPassage]
    rulings: list[str]
    is_story: bool  # or else it is a counter tap, an edit or a routine move
    is_milestone: bool  # it ended a battle, a part or the game
    notes: list[ShownNote] = field(default_factory=list)


@dataclass
class Evening:
    """An evening, or as much of it as was asked for."""

    number: int | None  # None for a day that has only corrections
    began: datetime
    entry_numbers: range
    entry_count: int
    moments: list[Moment] = field(default_factory=list)
    notes: list[ShownNote] = field(default_factory=list)  # on the whole evening

    @property
    def last_entry(self) -> int:
        return self.entry_numbers[-1]

    @property
    def highlights(self) -> list[Moment]:
        """Returns the last few milestones, or else the last step of the story."""
        story = [moment for moment in self.moments if moment.is_story]
        milestones = [moment for moment in story if moment.is_milestone]
        return milestones[-HIGHLIGHTS:] or story[-1:]


@dataclass(frozen=True)
class Story:
    evenings: list[Evening]
    stray_notes: list[ShownNote]  # on moves that were set aside, made on none of these evenings

    @property
    def moments(self) -> list[Moment]:
        return [moment for evening in self.evenings for moment in evening.moments]

    @property
    def hidden_count(self) -> int:
        return sum(evening.entry_count - len(evening.moments) for evening in self.evenings)


def story(
    position: Position, entries: EntryQuerySet, *, every_tap: bool = False, with_strays: bool = True
) -> Story:
    """Returns consecutive entries of one line as evenings, oldest first.

    Counter taps and edits are left out, unless they have a note or `every_tap` is set.
    """
    notes = notes_with_moves(position.campaign)
    noted = {shown.stand_in or shown.note.entry_uid for shown in notes}
    wanted = entries if every_tap else entries.filter(MAY_BE_STORY | Q(uid__in=noted))
    moments = [_moment(position, entry) for entry in wanted.order_by("number")]
    homeless = _attach_notes(notes, moments, with_strays=with_strays)
    evenings = _evenings(position.campaign, entries)
    for moment in moments:
        # Another device may have undone the entry since it was fetched.
        if not (evening := evenings.get(moment.entry.evening)):
            continue
        evening.notes += [shown for shown in moment.notes if shown.note.whole_evening]
        moment.notes = [shown for shown in moment.notes if not shown.note.whole_evening]
        if every_tap or moment.is_story or moment.notes:
            evening.moments.append(moment)
    return Story(list(evenings.values()), homeless)


def step(position: Position, entry: Entry) -> Moment:
    """Returns one entry's moment, with its own notes and those on its evening that it holds."""
    moment = _moment(position, entry)
    _attach_notes(notes_with_moves(position.campaign), [moment], with_strays=False)
    return moment


def _moment(position: Position, entry: Entry) -> Moment:
    scope = position.scene.scope
    heard = unheard.as_heard(position, entry)
    is_milestone = AT in heard.changes or BATTLE in heard.changes
    return Moment(
        entry=entry,
        part=part_label(position.pack, entry.part),
        passages=reasons.passages(scope, heard),
        rulings=reasons.ruling_titles(scope, heard),
        is_story=_is_story(position, entry),
        is_milestone=is_milestone or bool(entry.ending and STOP in heard.changes),
    )


def _is_story(position: Position, entry: Entry) -> bool:
    """Returns whether an entry belongs in the story. A turn in which nothing was read does not."""
    if entry.kind == Entry.Kind.MARK:
        return _adds_to_a_record(position, entry)
    if entry.kind == Entry.Kind.CORRECTION or entry.news != entry.number:
        return False
    if entry.readings or entry.ending or AT in entry.changes or BATTLE in entry.changes:
        return True
    return not is_next_turn(position.pack, entry)


def _adds_to_a_record(position: Position, mark: Entry) -> bool:
    """Returns whether a mark added or ticked an item of a lasting list, such as a won scenario."""
    fact = position.scene.scope.declaration(Key.parse(current_key(position.pack, mark.move)))
    if not isinstance(fact, ItemList) or fact.lasts == "battle":
        return False
    return "add" in mark.answers or ("to" in mark.answers and not fact.counted)


def is_next_turn(pack: Pack, entry: Entry) -> bool:
    """Returns whether an entry moved a turn track forward."""
    for key, change in entry.changes.items():
        fact = pack.declaration(Key.parse(current_key(pack, key)))
        is_turns = isinstance(fact, Track) and fact.style == "turns"
        if is_turns and stored_number(change["after"]) > stored_number(change["before"]):
            return True
    return False


def _attach_notes(
    notes: list[ShownNote], moments: list[Moment], *, with_strays: bool
) -> list[ShownNote]:
    """Gives each note to its moment, and returns the strays that fit none.

    A stray is a note whose move has been set aside. It goes where that move was made.
    """
    by_uid = {moment.entry.uid: moment for moment in moments}
    homeless = []
    for shown in notes:
        home = by_uid.get(shown.note.entry_uid) or by_uid.get(shown.stand_in)
        if not home and shown.is_aside and with_strays:
            home = _just_before(shown.note, moments)
            if not home:
                homeless.append(shown)
        if home:
            home.notes.append(shown)
    return homeless


def _evenings(campaign: Campaign, entries: EntryQuerySet) -> dict[int, Evening]:
    """Returns the entries' evenings by `Entry.evening`, as yet without their moments."""
    unplayed = _without_play(campaign)
    by_evening = entries.order_by("evening").values("evening")
    rows = by_evening.annotate(
        began=Min("made_at"),
        first=Min("number"),
        last=Max("number"),
        count=Count("number"),
        plays=Count("number", filter=~IS_CORRECTION),
    )
    evenings = {}
    for row in rows:
        stored = row["evening"]
        is_played = row["plays"] or stored not in unplayed
        number = stored - sum(each < stored for each in unplayed) if is_played else None
        numbers = range(row["first"], row["last"] + 1)
        evenings[stored] = Evening(number, row["began"], numbers, row["count"])
    return evenings


def _without_play(campaign: Campaign) -> set[int]:
    """Returns each `Entry.evening` of the live branch that has nothing but corrections.

    It looks only at the play on either side of each correction, so a long journal costs no more.
    """
    plays = campaign.live_branch.exclude(IS_CORRECTION).values("evening")
    corrections = campaign.live_branch.filter(IS_CORRECTION).annotate(
        before=Subquery(plays.filter(number__lt=OuterRef("number")).reverse()[:1]),
        after=Subquery(plays.filter(number__gt=OuterRef("number"))[:1]),
    )
    rows = corrections.values_list("evening", "before", "after")
    return {evening for evening, before, after in rows if evening not in (before, after)}


def notes_with_moves(campaign: Campaign) -> list[ShownNote]:
    """Returns every note of a campaign with its move, oldest first."""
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
    """Returns the uid of a move of the live branch on a note's evening, if one is left."""
    near = campaign.live_branch.filter(
        made_at__gt=note.moment - BREAK, made_at__lt=note.moment + BREAK
    )
    uids = near.values_list("uid", flat=True)
    return uids.filter(made_at__lte=note.moment).last() or uids.first() or ""


def _just_before(note: Note, moments: list[Moment]) -> Moment | None:
    """Returns the last of these moments that came before a note's move, on the same evening."""
    for each in reversed(moments):
        if each.entry.made_at <= note.moment < each.entry.made_at + BREAK:
            return each
    return None


def part_label(pack: Pack, name: str) -> str:
    part = pack.parts.get(current_value(pack, AT, name))
    return part.label if part else ""


def entry_of(note: Note) -> int:
    """Returns the number of a note's move on the live branch, or else as it was last played."""
    plays = note.campaign.entries.filter(uid=note.entry_uid).order_by("live", "number")
    return plays.values_list("number", flat=True).last() or note.campaign.head
