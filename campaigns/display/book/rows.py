"""A scenario or a section as one row of a list, with why it stands as it does."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns.models import Entry
from campaigns.saves.position import Position
from scripts_engine import State, name_key, stored_text
from scripts_engine.book import (
    Book,
    BookPassage,
    BookReader,
    Cause,
    Condition,
    DueSection,
    LaterDate,
    ScenarioStatus,
    Status,
)
from scripts_engine.facts import IN_PLAY, Date, ScenarioRecord, SectionRecord

RowStatus = Literal[Status, "playing", "due", "later", "read", "unread"]


@dataclass(frozen=True)
class BookRow:
    kind: str
    number: str
    name: str  # "scenario 4", in the game's own word
    heading: str  # the same, with a capital
    title: str
    status: RowStatus
    url: str  # of its page in the Book
    because: str = ""
    entry: int | None = None  # the step that `because` tells of
    when: str = ""  # for a date on the calendar

    @property
    def status_word(self) -> str:
        return {
            "locked": _("Locked"),
            "open": pgettext("state", "Open"),
            "playing": _("In play"),
            "waiting": _("Waiting"),
            "closed": _("Closed"),
            "done": pgettext("state", "Done"),
            "due": _("Ready to read"),
            "later": _("Coming up"),
            "read": _("Read"),
            "unread": _("Not read"),
        }[self.status]


def is_in_play(state: State, scenario_number: str) -> bool:
    return name_key(stored_text(state.get(IN_PLAY))) == name_key(scenario_number)


def passage_url(campaign_id: int, kind: str, number: str) -> str:
    return reverse("book-passage", args=[campaign_id], query={"kind": kind, "number": number})


Standing = ScenarioStatus | DueSection | LaterDate


class BookRows:
    """Makes rows. One query finds the moves that are behind all of those that it is given."""

    def __init__(self, position: Position, book: Book, shown: Iterable[Standing]) -> None:
        self.position = position
        self.reader = BookReader(position.scene.scope, book)
        uids = {Cause.parse(move).move_id for move in map(_move_of, shown) if move}
        entries = position.campaign.live_branch.filter(uid__in=uids).order_by()
        light = entries.only("campaign", "number", "uid", "kind", "move", "answers", "readings")
        self.moves = {entry.uid: entry for entry in light}

    def of(self, standing: Standing) -> BookRow:
        """Returns the row of a passage that was given at the start, with its reason."""
        if isinstance(standing, ScenarioStatus):
            return self._scenario(standing)
        if isinstance(standing, DueSection):
            return self._due(standing)
        return self._later(standing)

    def plain(
        self,
        passage: BookPassage,
        status: RowStatus,
        because: str = "",
        entry: int | None = None,
        when: str = "",
    ) -> BookRow:
        """Returns a passage's row, with the status and the reason that are given."""
        kind, number = passage.kind, passage.number
        return BookRow(
            kind=kind,
            number=number,
            name=self.reader.name(kind, number),
            heading=self.reader.heading(kind, number),
            title="" if status == "later" else passage.title,
            status=status,
            url=passage_url(self.position.campaign.pk, kind, number),
            because=because,
            entry=entry,
            when=when,
        )

    def _scenario(self, standing: ScenarioStatus) -> BookRow:
        scenario = standing.scenario
        if is_in_play(self.position.state, scenario.number):
            return self.plain(scenario, "playing")
        if standing.status == "waiting" and scenario.needs:
            return self.plain(scenario, "waiting", *self._decided(scenario.needs))
        if standing.status == "open" and (step := self._played_since_unlocking(standing.record)):
            return self.plain(scenario, "open", _why_still_open(standing.record), step)
        return self.plain(scenario, standing.status, *self._caused_by(standing.record.move))

    def _played_since_unlocking(self, record: ScenarioRecord) -> int | None:
        """Returns the step that ended a play of a scenario which no other passage unlocked."""
        entry = self.moves.get(Cause.parse(record.move).move_id)
        if not (entry and record.outcomes) or entry.move in ("play", "finish", "read"):
            return None
        last_change = self.position.origins[record.key_of(record.number)].entry
        return last_change if last_change > entry.number else None

    def _due(self, due: DueSection) -> BookRow:
        if not due.dates:
            assert due.section.due
            return self.plain(due.section, "due", *self._decided(due.section.due))
        date = due.dates[0]
        because, entry = self._caused_by(date.move)
        if date.counter:
            because = _("**%(counter)s** has reached %(number)s") % self._parts_of(date)
        elif not date.source and self._has_reached_one_section_only():
            because = _("your story begins there")
        return self.plain(due.section, "due", because, entry)

    def _has_reached_one_section_only(self) -> bool:
        scope = self.reader.scope
        records = [*ScenarioRecord.all_in(scope), *SectionRecord.all_in(scope)]
        return len(records) == 1 and not records[0].outcomes

    def _later(self, later: LaterDate) -> BookRow:
        parts = self._parts_of(later.date)
        parts["section"] = self.reader.name("section", later.section.number)
        when = _("Read %(section)s when **%(counter)s** reaches **%(number)s**.") % parts
        return self.plain(later.section, "later", *self._caused_by(later.date.move), when)

    def _parts_of(self, date: Date) -> dict[str, str]:
        return {"counter": self.reader.label(date.counter), "number": str(date.at)}

    def _caused_by(self, move: str) -> tuple[str, int | None]:
        """Returns the reason behind a record's or a date's `move`, and that move's step.

        A campaign that was resumed from a save code no longer has the move.
        """
        cause = Cause.parse(move)
        entry = self.moves.get(cause.move_id)
        return (self.reason(entry, cause), entry.number) if entry else ("", None)

    def reason(self, entry: Entry, cause: Cause) -> str:
        """Returns what was done in a step, with the If that the line was inside."""
        done = self._what_was_done(entry)
        if cause.reading is None or not 0 <= cause.reading < len(entry.readings):
            return done
        parts = {"done": done, "condition": entry.readings[cause.reading]["because"]}
        return _("%(done)s, and this was true then: %(condition)s") % parts

    def _what_was_done(self, entry: Entry) -> str:
        if entry.kind == Entry.Kind.SETUP:
            return _("it is unlocked from the start")
        scenario, section, outcome = (
            "".join(entry.answers.get(name, [])) for name in ("scenario", "section", "outcome-id")
        )
        ended = {"Won": _("you won **%(scenario)s**"), "Lost": _("you lost **%(scenario)s**")}
        reasons = {
            "play": _("you began **%(scenario)s**"),
            "finish": ended.get(outcome, _("you played **%(scenario)s**")),
            "read": _("you read **%(section)s**"),
            "draw": _("you drew its card"),
            "unlock": _("you unlocked it"),
        }
        names = {
            "scenario": self.reader.name("scenario", scenario),
            "section": self.reader.name("section", section),
        }
        return reasons.get(entry.move, _("you entered it by hand")) % names

    def _decided(self, condition: Condition) -> tuple[str, int | None]:
        """Returns why it holds or does not, and the last step that changed a fact that decides."""
        reader = BookReader(self.position.scene.scope, self.reader.book)
        for test in condition.deciding(self.reader):
            test.holds(reader)
        origins = self.position.origins
        steps = [origins[key].entry for key in reader.scope.asked if key in origins]
        return condition.because(self.reader), max(steps, default=None)


def _why_still_open(record: ScenarioRecord) -> str:
    if record.outcomes == ["Lost"]:
        return _("you lost it and can try again")
    return _("you played it and it stayed open")


def _move_of(standing: Standing) -> str:
    if isinstance(standing, ScenarioStatus):
        return standing.record.move
    if isinstance(standing, LaterDate):
        return standing.date.move
    return standing.dates[0].move if standing.dates else ""
